stuck:
  pvc/data:
    phase: Pending
    fields:
      spec.storageClassName: archive
    annotations:
      volume.beta.kubernetes.io/storage-provisioner: archive.example.com
      volume.kubernetes.io/storage-provisioner: archive.example.com
    finalizers:
      - kubernetes.io/pvc-protection
    events:
      - type: Normal
        reason: ExternalProvisioning
        component: persistentvolume-controller
        message: Waiting for a volume to be created either by the external provisioner 'archive.example.com' or manually by the system administrator. If volume creation is delayed, please verify that the provisioner is running and correctly registered.
healed:
  pvc/data:
    phase: Bound
    fields:
      spec.storageClassName: standard
    annotations:
      pv.kubernetes.io/bind-completed: "yes"
      pv.kubernetes.io/bound-by-controller: "yes"
      volume.beta.kubernetes.io/storage-provisioner: rancher.io/local-path
      volume.kubernetes.io/selected-node: node-1
      volume.kubernetes.io/storage-provisioner: rancher.io/local-path
    finalizers:
      - kubernetes.io/pvc-protection
