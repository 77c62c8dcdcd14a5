apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  name: growing
provisioner: growing.example.com
allowVolumeExpansion: true
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: growing
spec:
  storageClassName: growing
  accessModes: [ReadWriteOnce]
  capacity:
    storage: 1Gi
  persistentVolumeReclaimPolicy: Retain
  csi:
    driver: growing.example.com
    volumeHandle: growing
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data
spec:
  storageClassName: growing
  volumeName: growing
  accessModes: [ReadWriteOnce]
  resources:
    requests:
      storage: 1Gi
