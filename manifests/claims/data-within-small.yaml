apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data
spec:
  storageClassName: small
  volumeName: small
  accessModes: [ReadWriteOnce]
  resources:
    requests:
      storage: 1Gi
