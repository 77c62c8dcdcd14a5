apiVersion: v1
kind: PersistentVolume
metadata:
  name: local-disk
spec:
  storageClassName: local-disks
  accessModes: [ReadWriteOnce]
  capacity:
    storage: 1Gi
  persistentVolumeReclaimPolicy: Retain
  hostPath:
    path: /var/volumes/local-disk
    type: DirectoryOrCreate
