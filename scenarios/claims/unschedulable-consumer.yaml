title: The claim's pod cannot be scheduled
why: >-
  A late-binding claim waits for its pod to get a node, and no node meets the pod's selector.
  The claim only shows the symptom: the cause is in the pod's events.
fix: >-
  Describe the pod and remove what keeps it off the nodes, here by labelling one.
  The claim needs no change.
exclusive: true
steps:
  - apply: [claims/data.yaml, pods/consumer-on-ssd.yaml]
  - stuck:
      pvc/data:
        fields: {status.phase: Pending}
        event: {reason: WaitForPodScheduled}
      pod/app:
        event: {reason: FailedScheduling, message: node affinity/selector}
  - kubectl: label node node-1 disk=ssd
  - healed:
      pvc/data:
        fields: {status.phase: Bound}
