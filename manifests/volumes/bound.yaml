apiVersion: v1
kind: PersistentVolume
metadata:
  name: bound
spec:
  storageClassName: bound
  accessModes: [ReadWriteOnce]
  capacity:
    storage: 1Gi
  persistentVolumeReclaimPolicy: Retain
  hostPath:
    path: /var/volumes/bound
    type: DirectoryOrCreate
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data
spec:
  storageClassName: bound
  accessModes: [ReadWriteOnce]
  resources:
    requests:
      storage: 1Gi
