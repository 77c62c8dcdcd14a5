apiVersion: v1
kind: PersistentVolume
metadata:
  name: small
spec:
  storageClassName: small
  accessModes: [ReadWriteOnce]
  capacity:
    storage: 1Gi
  persistentVolumeReclaimPolicy: Retain
  hostPath:
    path: /var/volumes/small
    type: DirectoryOrCreate
