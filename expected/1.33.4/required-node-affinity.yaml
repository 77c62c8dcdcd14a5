stuck:
  pod/app:
    phase: Pending
    conditions:
      PodScheduled:
        status: "False"
        reason: Unschedulable
        message: "0/1 nodes are available: 1 node(s) didn't match Pod's node affinity/selector. preemption: 0/1 nodes are available: 1 Preemption is not helpful for scheduling."
    events:
      - type: Warning
        reason: FailedScheduling
        component: default-scheduler
        message: "0/1 nodes are available: 1 node(s) didn't match Pod's node affinity/selector. preemption: 0/1 nodes are available: 1 Preemption is not helpful for scheduling."
healed:
  pod/app:
    conditions:
      PodScheduled:
        status: "True"
