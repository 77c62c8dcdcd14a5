title: The node is short of process ids
why: >-
  Free process ids have fallen below the kubelet's eviction threshold, usually because something
  leaks processes or threads. The condition becomes a taint, and the scheduler speaks only of that
  taint.
fix: >-
  Stop the workload that leaks, and cap pods with the kubelet's `podPidsLimit`. The taint goes with
  the condition.
exclusive: true
steps:
  - node: {fault: pid-pressure}
  - apply: pods/app.yaml
  - stuck:
      node/node-1:
        conditions: {PIDPressure: true}
        taints: ["node.kubernetes.io/pid-pressure:NoSchedule"]
      pod/app:
        event: {reason: FailedScheduling, message: untolerated taint}
  - node: {fault: none}
  - healed:
      pod/app:
        conditions: {PodScheduled: true}
