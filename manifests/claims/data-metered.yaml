apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data
spec:
  storageClassName: metered
  accessModes: [ReadWriteOnce]
  resources:
    requests:
      storage: 1Gi
