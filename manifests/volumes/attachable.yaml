apiVersion: v1
kind: PersistentVolume
metadata:
  name: attachable
spec:
  storageClassName: attachable
  accessModes: [ReadWriteOnce]
  capacity:
    storage: 1Gi
  persistentVolumeReclaimPolicy: Retain
  csi:
    driver: disk.standstill.example
    volumeHandle: attachable
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data
spec:
  storageClassName: attachable
  accessModes: [ReadWriteOnce]
  resources:
    requests:
      storage: 1Gi
