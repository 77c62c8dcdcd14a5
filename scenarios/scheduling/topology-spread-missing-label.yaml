title: No node has the label to spread over
why: >-
  With DoNotSchedule, a node that lacks the topology key is ruled out. On a cluster with no zones
  that is every node, so not even the first replica is scheduled.
fix: >-
  Label the nodes with the key, or spread over one that they have, such as `kubernetes.io/hostname`.
  The waiting pods are scheduled as soon as a node has the label.
exclusive: true
steps:
  - apply: workloads/spread.yaml
  - stuck:
      pods -l app=app:
        count: 2
        event: {reason: FailedScheduling, message: missing required label}
  - kubectl: label node node-1 topology.kubernetes.io/zone=zone-a
  - healed:
      pods -l app=app:
        count: 2
        conditions: {PodScheduled: true}
