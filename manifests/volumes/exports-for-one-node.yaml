apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  name: exports
provisioner: kubernetes.io/no-provisioner
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: export-for-one-node
spec:
  storageClassName: exports
  accessModes: [ReadWriteOnce]
  capacity:
    storage: 1Gi
  persistentVolumeReclaimPolicy: Retain
  hostPath:
    path: /var/volumes/export-for-one-node
    type: DirectoryOrCreate
