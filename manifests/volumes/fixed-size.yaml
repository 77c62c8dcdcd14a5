apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  name: fixed-size
provisioner: fixed-size.example.com
allowVolumeExpansion: false
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: fixed-size
spec:
  storageClassName: fixed-size
  accessModes: [ReadWriteOnce]
  capacity:
    storage: 1Gi
  persistentVolumeReclaimPolicy: Retain
  csi:
    driver: fixed-size.example.com
    volumeHandle: fixed-size
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data
spec:
  storageClassName: fixed-size
  volumeName: fixed-size
  accessModes: [ReadWriteOnce]
  resources:
    requests:
      storage: 1Gi
