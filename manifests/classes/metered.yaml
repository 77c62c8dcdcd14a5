apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata:
  name: metered.example.com
spec:
  attachRequired: false
  storageCapacity: true
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  name: metered
provisioner: metered.example.com
volumeBindingMode: WaitForFirstConsumer
