stuck:
  pod/app:
    phase: Pending
    conditions:
      PodScheduled:
        status: "False"
        reason: Unschedulable
        message: "0/1 nodes are available: persistentvolumeclaim \"data\" not found. not found"
    events:
      - type: Warning
        reason: FailedScheduling
        component: default-scheduler
        message: "0/1 nodes are available: persistentvolumeclaim \"data\" not found. not found"
healed:
  pod/app:
    conditions:
      PodScheduled:
        status: "True"
