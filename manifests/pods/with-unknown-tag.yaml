apiVersion: v1
kind: Pod
metadata:
  name: app
spec:
  terminationGracePeriodSeconds: 0
  containers:
    - name: app
      image: localhost:5000/app:2.0
      command: [sleep, infinity]
      imagePullPolicy: Always
