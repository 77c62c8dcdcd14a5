apiVersion: v1
kind: Pod
metadata:
  name: app
spec:
  terminationGracePeriodSeconds: 0
  nodeSelector:
    topology.kubernetes.io/zone: zone-a
  containers:
    - name: app
      image: busybox:1.37
      command: [sleep, infinity]
      resources:
        requests:
          cpu: 500m
