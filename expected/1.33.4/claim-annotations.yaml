stuck:
  pvc/no-pod:
    phase: Pending
    fields:
      spec.storageClassName: late
    finalizers:
      - kubernetes.io/pvc-protection
    events:
      - type: Normal
        reason: WaitForFirstConsumer
        component: persistentvolume-controller
        message: waiting for first consumer to be created before binding
  pvc/no-driver:
    phase: Pending
    fields:
      spec.storageClassName: at-once
    annotations:
      volume.beta.kubernetes.io/storage-provisioner: absent.example.com
      volume.kubernetes.io/storage-provisioner: absent.example.com
    finalizers:
      - kubernetes.io/pvc-protection
    events:
      - type: Normal
        reason: ExternalProvisioning
        component: persistentvolume-controller
        message: Waiting for a volume to be created either by the external provisioner 'absent.example.com' or manually by the system administrator. If volume creation is delayed, please verify that the provisioner is running and correctly registered.
  pvc/node-chosen:
    phase: Pending
    fields:
      spec.storageClassName: late
    annotations:
      volume.beta.kubernetes.io/storage-provisioner: absent.example.com
      volume.kubernetes.io/selected-node: node-1
      volume.kubernetes.io/storage-provisioner: absent.example.com
    finalizers:
      - kubernetes.io/pvc-protection
    events:
      - type: Normal
        reason: ExternalProvisioning
        component: persistentvolume-controller
        message: Waiting for a volume to be created either by the external provisioner 'absent.example.com' or manually by the system administrator. If volume creation is delayed, please verify that the provisioner is running and correctly registered.
