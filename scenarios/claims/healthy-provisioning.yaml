title: A healthy claim passes each stage
why: >-
  Nothing is wrong. A late-binding claim waits for a pod, then for that pod to get a node, then for
  the provisioner, and reports each wait as a Normal event. Any of these events matters only if it
  is the last one and the claim is still Pending.
exclusive: true
steps:
  - apply: claims/data.yaml
  - wait:
      pvc/data:
        event: {reason: WaitForFirstConsumer}
  - apply: pods/consumer-on-ssd.yaml
  - wait:
      pvc/data:
        event: {reason: WaitForPodScheduled}
  - kubectl: label node node-1 disk=ssd
  - healed:
      pvc/data:
        fields: {status.phase: Bound}
        events:
          - reason: WaitForFirstConsumer
          - reason: WaitForPodScheduled
          - reason: ExternalProvisioning
