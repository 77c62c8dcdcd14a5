stuck:
  pvc/data:
    phase: Pending
    finalizers:
      - kubernetes.io/pvc-protection
    events:
      - type: Normal
        reason: WaitForFirstConsumer
        component: persistentvolume-controller
        message: waiting for first consumer to be created before binding
  pod/app:
    phase: Pending
    events: []
healed:
  pvc/data:
    phase: Bound
    annotations:
      pv.kubernetes.io/bind-completed: "yes"
      pv.kubernetes.io/bound-by-controller: "yes"
      volume.beta.kubernetes.io/storage-provisioner: rancher.io/local-path
      volume.kubernetes.io/selected-node: node-1
      volume.kubernetes.io/storage-provisioner: rancher.io/local-path
    finalizers:
      - kubernetes.io/pvc-protection
