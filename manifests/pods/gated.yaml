apiVersion: v1
kind: Pod
metadata:
  name: app
spec:
  terminationGracePeriodSeconds: 0
  schedulingGates:
    - name: example.com/wait-for-checks
  containers:
    - name: app
      image: busybox:1.37
      command: [sleep, infinity]
