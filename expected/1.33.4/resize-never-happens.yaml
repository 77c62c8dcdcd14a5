stuck:
  pvc/data:
    phase: Bound
    fields:
      spec.resources.requests.storage: 2Gi
      status.capacity.storage: 1Gi
      status.conditions: null
    annotations:
      pv.kubernetes.io/bind-completed: "yes"
    finalizers:
      - kubernetes.io/pvc-protection
    events:
      - type: Normal
        reason: ExternalExpanding
        component: volume_expand
        message: waiting for an external controller to expand this PVC
