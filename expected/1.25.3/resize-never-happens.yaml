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
      - type: Warning
        reason: ExternalExpanding
        component: volume_expand
        message: "Ignoring the PVC: didn't find a plugin capable of expanding the volume; waiting for an external controller to process this PVC."
