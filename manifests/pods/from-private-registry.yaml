apiVersion: v1
kind: Pod
metadata:
  name: app
spec:
  terminationGracePeriodSeconds: 0
  imagePullSecrets:
    - name: registry
  containers:
    - name: app
      image: localhost:5000/private/app:1.0
      command: [sleep, infinity]
      imagePullPolicy: Always
