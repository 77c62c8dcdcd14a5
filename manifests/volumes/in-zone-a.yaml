apiVersion: v1
kind: PersistentVolume
metadata:
  name: in-zone-a
spec:
  storageClassName: zonal
  accessModes: [ReadWriteOnce]
  capacity:
    storage: 1Gi
  persistentVolumeReclaimPolicy: Retain
  hostPath:
    path: /var/volumes/in-zone-a
    type: DirectoryOrCreate
  nodeAffinity:
    required:
      nodeSelectorTerms:
        - matchExpressions:
            - {key: topology.kubernetes.io/zone, operator: In, values: [zone-a]}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data
spec:
  storageClassName: zonal
  accessModes: [ReadWriteOnce]
  resources:
    requests:
      storage: 1Gi
