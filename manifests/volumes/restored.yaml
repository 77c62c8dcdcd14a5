apiVersion: v1
kind: PersistentVolume
metadata:
  name: restored
spec:
  storageClassName: restored
  accessModes: [ReadWriteOnce]
  capacity:
    storage: 1Gi
  persistentVolumeReclaimPolicy: Retain
  hostPath:
    path: /var/volumes/restored
    type: DirectoryOrCreate
