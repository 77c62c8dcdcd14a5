# Ten stuck states, in an order in which kubectl could not apply them.
apiVersion: example.com/v1
kind: Widget
metadata: {name: blue}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
---
apiVersion: monitoring.example.com/v1
kind: Monitor
metadata: {name: web}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 3
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web}}}
      containers: [{name: web, image: "busybox:1.37", envFrom: [{secretRef: {name: login}}]}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: worker, namespace: capped}
spec:
  selector: {matchLabels: {app: worker}}
  template:
    metadata: {labels: {app: worker}}
    spec:
      containers: [{name: worker, image: "busybox:1.37"}]
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: cpu, namespace: capped}
spec: {hard: {requests.cpu: "3"}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec:
  replicas: 3
  serviceName: db
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec:
      containers: [{name: db, image: "busybox:1.37"}]
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {storageClassName: gp3, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      priorityClassName: critical
      containers: [{name: agent, image: "busybox:1.37"}]
---
apiVersion: batch/v1
kind: Job
metadata: {generateName: migrate-}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: migrate, image: "busybox:1.37", envFrom: [{configMapRef: {name: schema}}]}]
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: backup}
spec:
  schedule: "* * * * *"
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          runtimeClassName: sandbox
          containers: [{name: backup, image: "busybox:1.37"}]
---
apiVersion: v1
kind: Pod
metadata: {name: batch}
spec:
  schedulerName: gang
  containers: [{name: batch, image: "busybox:1.37"}]
---
apiVersion: v1
kind: Pod
metadata: {name: first}
spec:
  containers: [{name: app, image: "busybox:1.37", ports: [{containerPort: 80, hostPort: 8080}]}]
---
apiVersion: v1
kind: Pod
metadata: {name: second}
spec:
  containers: [{name: app, image: "busybox:1.37", ports: [{containerPort: 80, hostPort: 8080}]}]
---
apiVersion: v1
kind: Pod
metadata:
  name: smoke-test
  annotations: {helm.sh/hook: test}
spec:
  schedulerName: never-applied
  containers: [{name: test, image: "busybox:1.37"}]
---
apiVersion: v1
kind: Secret
metadata:
  name: login
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: '{"stringData": {"password": "hunter2-old"}}'
stringData: {password: hunter2-new}
data: {token: aHVudGVyMg==}
