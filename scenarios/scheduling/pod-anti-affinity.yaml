title: There are more replicas than nodes to keep them apart
why: >-
  A required anti-affinity rule allows one replica on each node. Two workers take two, the control
  plane is tainted, and the third replica has nowhere to go.
fix: >-
  Make the rule preferred, or add a node. The old pods' rule also repels their replacements, so this
  rollout uses the Recreate strategy.
cluster: zones
steps:
  - apply: workloads/one-per-node.yaml
  - stuck:
      pods -l app=app:
        count: 1
        event: {reason: FailedScheduling, message: anti-affinity rules}
  - apply: workloads/one-per-node-if-possible.yaml
  - healed:
      pods -l app=app:
        count: 3
        conditions: {PodScheduled: true}
