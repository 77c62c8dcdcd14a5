title: The provisioner is installed but not running
why: >-
  The scheduler has picked a node and Kubernetes has asked the provisioner for a volume, but the
  provisioner has no pod. The claim's selected-node annotation shows that scheduling is not the
  problem, and the pod has no events at all.
fix: >-
  Bring the provisioner back, here by scaling its Deployment up. It finds the waiting claim by itself.
exclusive: true
# The provisioner in older node images ignores SIGTERM, and takes its whole grace period.
timeout: 2m
steps:
  - kubectl: -n local-path-storage scale deployment local-path-provisioner --replicas=0
  - wait:
      pods -l app=local-path-provisioner -n local-path-storage: {absent: true}
  - apply: [claims/data.yaml, pods/consumer.yaml]
  - stuck:
      pvc/data:
        fields: {status.phase: Pending}
        annotations:
          volume.kubernetes.io/storage-provisioner: rancher.io/local-path
          volume.kubernetes.io/selected-node: node-1
        event: {reason: ExternalProvisioning, message: rancher.io/local-path}
      pod/app:
        fields: {status.phase: Pending}
        events: []
  - kubectl: -n local-path-storage scale deployment local-path-provisioner --replicas=1
  - healed:
      pvc/data:
        fields: {status.phase: Bound}
