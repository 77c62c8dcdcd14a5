apiVersion: storage.k8s.io/v1
kind: CSIStorageCapacity
metadata:
  name: metered
storageClassName: metered
capacity: 100Gi
nodeTopology: {}
