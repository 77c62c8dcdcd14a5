stuck:
  pod/app:
    phase: Pending
    conditions:
      PodScheduled:
        status: "False"
        reason: Unschedulable
        message: "0/1 nodes are available: 1 node(s) did not have enough free storage. preemption: 0/1 nodes are available: 1 Preemption is not helpful for scheduling."
    events:
      - type: Warning
        reason: FailedScheduling
        component: default-scheduler
        message: "0/1 nodes are available: 1 node(s) did not have enough free storage. preemption: 0/1 nodes are available: 1 Preemption is not helpful for scheduling."
healed:
  pvc/data:
    phase: Pending
    annotations:
      volume.beta.kubernetes.io/storage-provisioner: metered.example.com
      volume.kubernetes.io/selected-node: node-1
      volume.kubernetes.io/storage-provisioner: metered.example.com
    finalizers:
      - kubernetes.io/pvc-protection
    events:
      - type: Normal
        reason: ExternalProvisioning
        component: persistentvolume-controller
        message: Waiting for a volume to be created either by the external provisioner 'metered.example.com' or manually by the system administrator. If volume creation is delayed, please verify that the provisioner is running and correctly registered.
