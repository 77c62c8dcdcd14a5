apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data
spec:
  storageClassName: exports
  accessModes: [ReadWriteMany]
  resources:
    requests:
      storage: 1Gi
