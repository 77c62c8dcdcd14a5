stuck:
  pvc/data:
    phase: Pending
    finalizers:
      - kubernetes.io/pvc-protection
    events:
      - type: Warning
        reason: FailedBinding
        component: persistentvolume-controller
        message: volume "reserved" already bound to a different claim.
  pv/reserved:
    phase: Released
    finalizers:
      - kubernetes.io/pv-protection
healed:
  pvc/data:
    phase: Bound
    annotations:
      pv.kubernetes.io/bind-completed: "yes"
    finalizers:
      - kubernetes.io/pvc-protection
