# As `kubectl get -o yaml` prints them, cut down to what matters.
apiVersion: v1
kind: List
items:
  - apiVersion: v1
    kind: Pod
    metadata:
      name: trainer
      namespace: lab
      uid: 00000000-0000-4000-8000-000000000001
      ownerReferences:
        - {apiVersion: apps/v1, kind: ReplicaSet, name: gone, controller: true, uid: 00000000-0000-4000-8000-000000000002}
    spec:
      nodeName: retired
      priority: 1000
      containers: [{name: trainer, image: "busybox:1.37"}]
    status: {phase: Running}
  - apiVersion: v1
    kind: Pod
    metadata: {name: notebook, namespace: lab}
    spec:
      tolerations: [{key: dedicated, operator: Exists}]
      containers: [{name: notebook, image: "busybox:1.37"}]
      volumes: [{name: home, persistentVolumeClaim: {claimName: home}}]
  - apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      name: home
      namespace: lab
      annotations: {pv.kubernetes.io/bind-completed: "yes", volume.kubernetes.io/selected-node: retired}
    spec: {volumeName: pvc-elsewhere, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
    status: {phase: Bound}
  - apiVersion: v1
    kind: Service
    metadata: {name: notebook, namespace: lab}
    spec: {clusterIP: 10.100.7.7, clusterIPs: [10.100.7.7], ports: [{port: 80}]}
  - apiVersion: storage.k8s.io/v1
    kind: StorageClass
    metadata:
      name: disk
      annotations: {storageclass.kubernetes.io/is-default-class: "true"}
    provisioner: disk.example.com
    volumeBindingMode: WaitForFirstConsumer
  - apiVersion: v1
    kind: Node
    metadata: {name: gpu-1, uid: 00000000-0000-4000-8000-000000000003}
    spec:
      taints: [{key: dedicated, value: gpu, effect: NoSchedule}]
    status:
      allocatable: {cpu: "4", memory: 16Gi, ephemeral-storage: 20Gi, pods: "58"}
      conditions: [{type: Ready, status: "True"}]
  - apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata: {name: policy}
    webhooks:
      - name: policy.example.com
        admissionReviewVersions: [v1]
        sideEffects: None
        clientConfig: {service: {namespace: policy, name: policy}}
        rules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [secrets]}]
  - apiVersion: v1
    kind: Secret
    metadata: {name: login, namespace: lab}
    stringData: {password: hunter2}
