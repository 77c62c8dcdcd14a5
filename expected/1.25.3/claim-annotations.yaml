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
        message: waiting for a volume to be created, either by external provisioner "absent.example.com" or manually created by system administrator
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
        message: waiting for a volume to be created, either by external provisioner "absent.example.com" or manually created by system administrator
