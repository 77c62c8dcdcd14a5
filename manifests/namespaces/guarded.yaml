apiVersion: v1
kind: Namespace
metadata:
  name: guarded
---
apiVersion: v1
kind: Pod
metadata:
  name: app
  namespace: guarded
  labels:
    app: app
spec:
  terminationGracePeriodSeconds: 0
  containers:
    - name: app
      image: busybox:1.37
      command: [sleep, infinity]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: app
  namespace: guarded
spec:
  minAvailable: 1
  selector:
    matchLabels:
      app: app
