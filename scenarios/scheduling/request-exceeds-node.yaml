title: One container asks for more than any node has
why: >-
  The pod asks for `1000` CPUs where `1000m` was meant. A pod has to fit on one node, so it stays
  Pending on an empty cluster, and more nodes of the same size would not help.
fix: >-
  Check the unit, and lower the request to what one node can hold. `kubectl describe node` shows
  that under Allocatable.
steps:
  - apply: pods/needs-a-thousand-cpus.yaml
  - stuck:
      pod/app:
        event: {reason: FailedScheduling, message: Insufficient cpu}
  - kubectl: delete pod app
  - apply: pods/app.yaml
  - healed:
      pod/app:
        conditions: {PodScheduled: true}
