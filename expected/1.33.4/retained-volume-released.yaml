stuck:
  pv/retained:
    phase: Released
    fields:
      spec.claimRef.name: data
    annotations:
      pv.kubernetes.io/bound-by-controller: "yes"
    finalizers:
      - kubernetes.io/pv-protection
  pvc/data:
    phase: Pending
    finalizers:
      - kubernetes.io/pvc-protection
    events:
      - type: Warning
        reason: ProvisioningFailed
        component: persistentvolume-controller
        message: "no volume plugin matched name: kubernetes.io/no-provisioner"
healed:
  pvc/data:
    phase: Bound
    annotations:
      pv.kubernetes.io/bind-completed: "yes"
      pv.kubernetes.io/bound-by-controller: "yes"
    finalizers:
      - kubernetes.io/pvc-protection
