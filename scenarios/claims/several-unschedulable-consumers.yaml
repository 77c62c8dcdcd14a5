title: Several pods share the claim, and none can be scheduled
why: >-
  A late-binding claim waits until one of its pods gets a node, and lists them all in no fixed
  order. Neither pod fits any node, and each says why in its own events.
fix: >-
  Make the pods schedulable, here by labelling a node. The first one to get a node decides where the
  volume goes.
exclusive: true
steps:
  - apply: [claims/data.yaml, pods/two-consumers-on-ssd.yaml]
  - stuck:
      pvc/data:
        fields: {status.phase: Pending}
        event: {reason: WaitForPodScheduled, message: "waiting for pods first,second"}
      pods:
        count: 2
        event: {reason: FailedScheduling, message: node affinity/selector}
  - kubectl: label node node-1 disk=ssd
  - healed:
      pvc/data:
        fields: {status.phase: Bound}
