apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data
spec:
  storageClassName: local-disks
  accessModes: [ReadWriteOnce]
  resources:
    requests:
      storage: 1Gi
