apiVersion: apps/v1
kind: Deployment
metadata:
  name: app
spec:
  replicas: 1
  selector:
    matchLabels:
      app: app
  template:
    metadata:
      labels:
        app: app
    spec:
      terminationGracePeriodSeconds: 0
      serviceAccountName: absent-account
      containers:
        - name: app
          image: busybox:1.37
          command: [sleep, infinity]
