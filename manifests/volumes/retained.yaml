apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  name: retained
provisioner: kubernetes.io/no-provisioner
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: retained
spec:
  storageClassName: retained
  accessModes: [ReadWriteOnce]
  capacity:
    storage: 1Gi
  persistentVolumeReclaimPolicy: Retain
  hostPath:
    path: /var/volumes/retained
    type: DirectoryOrCreate
