apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: urgent
value: 1000
---
apiVersion: v1
kind: Pod
metadata:
  name: app
spec:
  terminationGracePeriodSeconds: 0
  priorityClassName: urgent
  containers:
    - name: app
      image: busybox:1.37
      command: [sleep, infinity]
      resources:
        requests:
          cpu: 500m
