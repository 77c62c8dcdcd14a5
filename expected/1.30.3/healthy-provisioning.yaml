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
    events:
      - type: Normal
        reason: WaitForFirstConsumer
        component: persistentvolume-controller
        message: waiting for first consumer to be created before binding
      - type: Normal
        reason: WaitForPodScheduled
        component: persistentvolume-controller
        message: waiting for pod app to be scheduled
      - type: Normal
        reason: ExternalProvisioning
        component: persistentvolume-controller
        message: Waiting for a volume to be created either by the external provisioner 'rancher.io/local-path' or manually by the system administrator. If volume creation is delayed, please verify that the provisioner is running and correctly registered.
