stuck:
  pod/app:
    phase: Pending
    conditions:
      PodScheduled:
        status: "False"
        reason: SchedulingGated
        message: Scheduling is blocked due to non-empty scheduling gates
    events: []
healed:
  pod/app:
    conditions:
      PodScheduled:
        status: "True"
