stuck:
  pod/app-xxxxxxxxxx-xxxxx:
    phase: Pending
    conditions:
      PodScheduled:
        status: "False"
        reason: Unschedulable
        message: "0/1 nodes are available: 1 node(s) didn't have free ports for the requested pod ports. preemption: 0/1 nodes are available: 1 No preemption victims found for incoming pod."
    events:
      - type: Warning
        reason: FailedScheduling
        component: default-scheduler
        message: "0/1 nodes are available: 1 node(s) didn't have free ports for the requested pod ports. preemption: 0/1 nodes are available: 1 No preemption victims found for incoming pod."
healed:
  pod/app-xxxxxxxxxx-xxxxx:
    conditions:
      PodScheduled:
        status: "True"
  pod/app-xxxxxxxxxx-xxxxx (2):
    conditions:
      PodScheduled:
        status: "True"
