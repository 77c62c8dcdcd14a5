title: The node is short of disk space
why: >-
  Free space on the node has fallen below the kubelet's eviction threshold. The condition becomes a
  taint, and the scheduler speaks only of that taint.
fix: >-
  Free space on the node, or give it a larger disk. The taint goes with the condition, which a
  kubelet keeps for five minutes by default.
exclusive: true
steps:
  - node: {fault: disk-pressure}
  - apply: pods/app.yaml
  - stuck:
      node/node-1:
        conditions: {DiskPressure: true}
        taints: ["node.kubernetes.io/disk-pressure:NoSchedule"]
      pod/app:
        event: {reason: FailedScheduling, message: untolerated taint}
  - node: {fault: none}
  - healed:
      pod/app:
        conditions: {PodScheduled: true}
