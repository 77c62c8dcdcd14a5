stuck:
  pvc/data:
    phase: Pending
    fields:
      spec.storageClassName: null
    finalizers:
      - kubernetes.io/pvc-protection
    events:
      - type: Normal
        reason: FailedBinding
        component: persistentvolume-controller
        message: no persistent volumes available for this claim and no storage class is set
healed:
  pvc/data:
    phase: Pending
    fields:
      spec.storageClassName: standard
    finalizers:
      - kubernetes.io/pvc-protection
    events:
      - type: Normal
        reason: WaitForFirstConsumer
        component: persistentvolume-controller
        message: waiting for first consumer to be created before binding
