stuck:
  pvc/data:
    phase: Pending
    finalizers:
      - kubernetes.io/pvc-protection
    events:
      - type: Warning
        reason: VolumeMismatch
        component: persistentvolume-controller
        message: "Cannot bind to requested volume \"small\": requested PV is too small"
healed:
  pvc/data:
    phase: Bound
    annotations:
      pv.kubernetes.io/bind-completed: "yes"
    finalizers:
      - kubernetes.io/pvc-protection
