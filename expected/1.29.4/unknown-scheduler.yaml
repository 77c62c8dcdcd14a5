stuck:
  pod/app:
    phase: Pending
    fields:
      spec.schedulerName: absent-scheduler
      status.conditions: null
    events: []
healed:
  pod/app:
    conditions:
      PodScheduled:
        status: "True"
