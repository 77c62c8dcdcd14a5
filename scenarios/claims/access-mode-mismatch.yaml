title: The only free volume has another access mode
why: >-
  The claim wants ReadWriteMany, and the free volume of its class offers only ReadWriteOnce. No
  message mentions access modes: the scheduler just finds no volume to bind, as it would if the size
  or the node were wrong.
fix: >-
  Compare the claim with the Available volumes of its class, and add one that matches. A claim's
  access modes cannot be edited, so asking for less takes a new claim.
steps:
  - apply: [volumes/exports-for-one-node.yaml, claims/data-many-nodes.yaml, pods/consumer.yaml]
  - stuck:
      pvc/data:
        fields: {status.phase: Pending}
        event: {reason: WaitForPodScheduled}
      pv/export-for-one-node:
        fields: {status.phase: Available}
      pod/app:
        event: {reason: FailedScheduling, message: available persistent volumes to bind}
  - apply: volumes/export-for-many-nodes.yaml
  - healed:
      pvc/data:
        fields: {status.phase: Bound}
