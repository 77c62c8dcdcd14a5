stuck:
  pvc/data:
    phase: Pending
    finalizers:
      - kubernetes.io/pvc-protection
    events:
      - type: Warning
        reason: ProvisioningFailed
        component: persistentvolume-controller
        message: storageclass.storage.k8s.io "gp3" not found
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
