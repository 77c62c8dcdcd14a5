title: The node is full of pods of the same priority
why: >-
  Preemption removes only pods of a lower priority, and here there are none. The disruption budget
  on the running pod plays no part in the message.
fix: >-
  Give the pod a higher priority, and the scheduler removes the other one. It does so against the
  disruption budget, which it honours only where it has a choice.
exclusive: true
steps:
  - apply: [pods/idle-holding-cpu.yaml, policies/budget-for-idle.yaml]
  - wait:
      pdb/idle:
        fields: {status.currentHealthy: 1}
  - apply: pods/needs-cpu.yaml
  - stuck:
      pod/app:
        event: {reason: FailedScheduling, message: No preemption victims found}
      pdb/idle:
        fields: {status.disruptionsAllowed: 0}
  - kubectl: delete pod app
  - apply: pods/urgent.yaml
  - healed:
      pod/app:
        conditions: {PodScheduled: true}
      pod/idle: {absent: true}
