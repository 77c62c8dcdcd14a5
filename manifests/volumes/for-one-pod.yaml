apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data
spec:
  storageClassName: for-one-pod
  volumeName: for-one-pod
  accessModes: [ReadWriteOncePod]
  resources:
    requests:
      storage: 1Gi
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: for-one-pod
spec:
  storageClassName: for-one-pod
  accessModes: [ReadWriteOncePod]
  capacity:
    storage: 1Gi
  persistentVolumeReclaimPolicy: Retain
  csi:
    driver: for-one-pod.example.com
    volumeHandle: for-one-pod
