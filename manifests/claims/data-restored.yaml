apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data
  annotations:
    pv.kubernetes.io/bind-completed: "yes"
spec:
  storageClassName: restored
  volumeName: restored
  accessModes: [ReadWriteOnce]
  resources:
    requests:
      storage: 1Gi
