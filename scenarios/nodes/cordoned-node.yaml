title: The node is cordoned
why: >-
  A cordon, or a drain that was never undone, marks the node unschedulable. It stays Ready and its
  pods keep running, but it takes no new ones.
fix: >-
  Uncordon the node once its maintenance is over. The waiting pod is scheduled without any change to
  it.
exclusive: true
steps:
  - kubectl: cordon node-1
  - wait:
      node/node-1:
        taints: ["node.kubernetes.io/unschedulable:NoSchedule"]
  - apply: pods/app.yaml
  - stuck:
      node/node-1:
        fields: {spec.unschedulable: true}
        conditions: {Ready: true}
      pod/app:
        event: {reason: FailedScheduling, message: unschedulable}
  - kubectl: uncordon node-1
  - healed:
      pod/app:
        conditions: {PodScheduled: true}
