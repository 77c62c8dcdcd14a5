stuck:
  pod/app:
    phase: Pending
    conditions:
      PodScheduled:
        status: "False"
        reason: Unschedulable
        message: "0/1 nodes are available: pod has unbound immediate PersistentVolumeClaims. not found"
    events:
      - type: Warning
        reason: FailedScheduling
        component: default-scheduler
        message: "0/1 nodes are available: pod has unbound immediate PersistentVolumeClaims. not found"
healed:
  pod/app:
    conditions:
      PodScheduled:
        status: "True"
