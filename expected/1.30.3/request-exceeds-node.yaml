stuck:
  pod/app:
    phase: Pending
    conditions:
      PodScheduled:
        status: "False"
        reason: Unschedulable
        message: "0/1 nodes are available: 1 Insufficient cpu. preemption: 0/1 nodes are available: 1 No preemption victims found for incoming pod."
    events:
      - type: Warning
        reason: FailedScheduling
        component: default-scheduler
        message: "0/1 nodes are available: 1 Insufficient cpu. preemption: 0/1 nodes are available: 1 No preemption victims found for incoming pod."
healed:
  pod/app:
    conditions:
      PodScheduled:
        status: "True"
