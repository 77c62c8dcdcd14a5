stuck:
  pod/app-xxxxxxxxxx-xxxxx:
    phase: Pending
    conditions:
      PodScheduled:
        status: "False"
        reason: Unschedulable
        message: "0/1 nodes are available: 1 node(s) didn't match pod topology spread constraints (missing required label). preemption: 0/1 nodes are available: 1 Preemption is not helpful for scheduling."
    events:
      - type: Warning
        reason: FailedScheduling
        component: default-scheduler
        message: "0/1 nodes are available: 1 node(s) didn't match pod topology spread constraints (missing required label). preemption: 0/1 nodes are available: 1 Preemption is not helpful for scheduling."
  pod/app-xxxxxxxxxx-xxxxx (2):
    phase: Pending
    conditions:
      PodScheduled:
        status: "False"
        reason: Unschedulable
        message: "0/1 nodes are available: 1 node(s) didn't match pod topology spread constraints (missing required label). preemption: 0/1 nodes are available: 1 Preemption is not helpful for scheduling."
    events:
      - type: Warning
        reason: FailedScheduling
        component: default-scheduler
        message: "0/1 nodes are available: 1 node(s) didn't match pod topology spread constraints (missing required label). preemption: 0/1 nodes are available: 1 Preemption is not helpful for scheduling."
healed:
  pod/app-xxxxxxxxxx-xxxxx:
    conditions:
      PodScheduled:
        status: "True"
  pod/app-xxxxxxxxxx-xxxxx (2):
    conditions:
      PodScheduled:
        status: "True"
