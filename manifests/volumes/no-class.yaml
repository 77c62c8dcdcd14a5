apiVersion: v1
kind: PersistentVolume
metadata:
  name: no-class
spec:
  storageClassName: ""
  accessModes: [ReadWriteOnce]
  capacity:
    storage: 1Gi
  persistentVolumeReclaimPolicy: Retain
  hostPath:
    path: /var/volumes/no-class
    type: DirectoryOrCreate
