apiVersion: v1
kind: PersistentVolume
metadata:
  name: reserved
spec:
  storageClassName: reserved
  accessModes: [ReadWriteOnce]
  capacity:
    storage: 1Gi
  persistentVolumeReclaimPolicy: Retain
  hostPath:
    path: /var/volumes/reserved
    type: DirectoryOrCreate
  claimRef:
    namespace: earlier
    name: old-data
    uid: 00000000-0000-4000-8000-000000000001
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data
spec:
  storageClassName: reserved
  volumeName: reserved
  accessModes: [ReadWriteOnce]
  resources:
    requests:
      storage: 1Gi
