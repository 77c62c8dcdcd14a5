stuck:
  pod/app:
    phase: Pending
    conditions:
      PodScheduled:
        status: "False"
        reason: Unschedulable
        message: "0/3 nodes are available: 1 node(s) didn't match Pod's node affinity/selector, 1 node(s) had untolerated taint {node-role.kubernetes.io/control-plane: }, 1 node(s) had volume node affinity conflict. preemption: 0/3 nodes are available: 3 Preemption is not helpful for scheduling."
    events:
      - type: Warning
        reason: FailedScheduling
        component: default-scheduler
        message: "0/3 nodes are available: 1 node(s) didn't match Pod's node affinity/selector, 1 node(s) had untolerated taint {node-role.kubernetes.io/control-plane: }, 1 node(s) had volume node affinity conflict. preemption: 0/3 nodes are available: 3 Preemption is not helpful for scheduling."
healed:
  pod/app:
    conditions:
      PodScheduled:
        status: "True"
  pvc/data:
    phase: Bound
    annotations:
      pv.kubernetes.io/bind-completed: "yes"
      pv.kubernetes.io/bound-by-controller: "yes"
      volume.beta.kubernetes.io/storage-provisioner: rancher.io/local-path
      volume.kubernetes.io/selected-node: node-2
      volume.kubernetes.io/storage-provisioner: rancher.io/local-path
    finalizers:
      - kubernetes.io/pvc-protection
