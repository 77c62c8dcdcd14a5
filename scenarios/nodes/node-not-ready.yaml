title: The node is not ready
why: >-
  The kubelet reports that it cannot run pods, as when the container runtime or the pod network is
  down. The node controller then taints the node, and the scheduler speaks only of that taint.
fix: >-
  Read the message of the node's Ready condition, and repair what it names. The taint goes by
  itself, so do not remove or tolerate it.
exclusive: true
steps:
  - node: {fault: not-ready}
  - apply: pods/app.yaml
  - stuck:
      node/node-1:
        conditions: {Ready: false}
        taints: ["node.kubernetes.io/not-ready:NoSchedule"]
      pod/app:
        event: {reason: FailedScheduling, message: untolerated taint}
  - node: {fault: none}
  - healed:
      pod/app:
        conditions: {PodScheduled: true}
