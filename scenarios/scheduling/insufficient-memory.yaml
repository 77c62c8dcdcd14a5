title: Other pods have requested the node's memory
why: >-
  What is left of the node's allocatable memory after all requests is less than the pod asks for.
  Memory that is requested and unused counts in full.
fix: >-
  Free some by removing or shrinking other pods, or add a node. The waiting pod is then scheduled
  without any change to it.
exclusive: true
steps:
  - apply: pods/idle-holding-memory.yaml
  - wait:
      pod/idle:
        conditions: {PodScheduled: true}
  - apply: pods/needs-memory.yaml
  - stuck:
      pod/app:
        event: {reason: FailedScheduling, message: Insufficient memory}
  - kubectl: delete pod idle
  - healed:
      pod/app:
        conditions: {PodScheduled: true}
