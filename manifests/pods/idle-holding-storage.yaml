apiVersion: v1
kind: Pod
metadata:
  name: idle
  labels:
    app: idle
spec:
  terminationGracePeriodSeconds: 0
  containers:
    - name: app
      image: busybox:1.37
      command: [sleep, infinity]
      resources:
        requests:
          ephemeral-storage: 8Gi
