apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data
spec:
  storageClassName: retained
  accessModes: [ReadWriteOnce]
  resources:
    requests:
      storage: 1Gi
