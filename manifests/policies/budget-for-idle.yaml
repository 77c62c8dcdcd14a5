apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: idle
spec:
  minAvailable: 1
  selector:
    matchLabels:
      app: idle
