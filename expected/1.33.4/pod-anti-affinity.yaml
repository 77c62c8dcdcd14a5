stuck:
  pod/app-xxxxxxxxxx-xxxxx:
    phase: Pending
    conditions:
      PodScheduled:
        status: "False"
        reason: Unschedulable
        message: "0/3 nodes are available: 1 node(s) had untolerated taint {node-role.kubernetes.io/control-plane: }, 2 node(s) didn't match pod anti-affinity rules. preemption: 0/3 nodes are available: 1 Preemption is not helpful for scheduling, 2 No preemption victims found for incoming pod."
    events:
      - type: Warning
        reason: FailedScheduling
        component: default-scheduler
        message: "0/3 nodes are available: 1 node(s) had untolerated taint {node-role.kubernetes.io/control-plane: }, 2 node(s) didn't match pod anti-affinity rules. preemption: 0/3 nodes are available: 1 Preemption is not helpful for scheduling, 2 No preemption victims found for incoming pod."
healed:
  pod/app-xxxxxxxxxx-xxxxx:
    conditions:
      PodScheduled:
        status: "True"
  pod/app-xxxxxxxxxx-xxxxx (2):
    conditions:
      PodScheduled:
        status: "True"
  pod/app-xxxxxxxxxx-xxxxx (3):
    conditions:
      PodScheduled:
        status: "True"
