apiVersion: v1
kind: PersistentVolume
metadata:
  name: export-for-many-nodes
spec:
  storageClassName: exports
  accessModes: [ReadWriteMany]
  capacity:
    storage: 1Gi
  persistentVolumeReclaimPolicy: Retain
  hostPath:
    path: /var/volumes/export-for-many-nodes
    type: DirectoryOrCreate
