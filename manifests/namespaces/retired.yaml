apiVersion: v1
kind: Namespace
metadata:
  name: retired
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: held
  namespace: retired
  finalizers: [example.com/cleanup]
