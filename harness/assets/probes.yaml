apiVersion: v1
kind: Namespace
metadata:
  name: standstill
---
# Never has a pod. The controller manager proves that it is alive by noting each change to it.
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: probe
spec:
  replicas: 0
  selector:
    matchLabels: {app: probe}
  template:
    metadata:
      labels: {app: probe}
    spec:
      containers: [{name: probe, image: "busybox:1.37"}]
