title: A NoExecute taint evicts pods and keeps new ones off
why: >-
  PreferNoSchedule is only a preference, and a pod is still scheduled. NoExecute deletes the pods
  that are on the node and blocks new ones, with a message that does not tell it from NoSchedule.
fix: >-
  Remove the taint. Evicted pods come back only if a controller owns them.
exclusive: true
steps:
  - kubectl: taint node node-1 maintenance=soon:PreferNoSchedule
  - apply: pods/idle.yaml
  - wait:
      pod/idle:
        conditions: {PodScheduled: true}
  - kubectl: taint node node-1 maintenance=now:NoExecute
  - apply: pods/app.yaml
  - stuck:
      node/node-1:
        taints: ["maintenance=soon:PreferNoSchedule", "maintenance=now:NoExecute"]
      pod/idle: {absent: true}
      pod/app:
        event: {reason: FailedScheduling, message: untolerated taint}
  - kubectl: taint node node-1 maintenance:NoExecute-
  - healed:
      pod/app:
        conditions: {PodScheduled: true}
