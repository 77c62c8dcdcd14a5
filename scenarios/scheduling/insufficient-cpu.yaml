title: Idle pods have requested the node's CPU
why: >-
  The scheduler adds up requests and never looks at usage. A pod that only sleeps has requested most
  of the CPU, so the node is idle and full at once.
fix: >-
  Lower the request, of this pod or of those that do not use theirs. `kubectl describe node` lists
  what each has requested.
exclusive: true
steps:
  - apply: pods/idle-holding-cpu.yaml
  - wait:
      pod/idle:
        conditions: {PodScheduled: true}
  - apply: pods/needs-cpu.yaml
  - stuck:
      pod/app:
        event: {reason: FailedScheduling, message: Insufficient cpu}
  - kubectl: delete pod app
  - apply: pods/needs-less-cpu.yaml
  - healed:
      pod/app:
        conditions: {PodScheduled: true}
