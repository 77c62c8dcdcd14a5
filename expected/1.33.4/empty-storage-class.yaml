stuck:
  pvc/data:
    phase: Pending
    finalizers:
      - kubernetes.io/pvc-protection
    events:
      - type: Normal
        reason: FailedBinding
        component: persistentvolume-controller
        message: no persistent volumes available for this claim and no storage class is set
healed:
  pvc/data:
    phase: Bound
    annotations:
      pv.kubernetes.io/bind-completed: "yes"
      pv.kubernetes.io/bound-by-controller: "yes"
    finalizers:
      - kubernetes.io/pvc-protection
