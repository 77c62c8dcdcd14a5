title: A pod with nodeName leaves its claim waiting
why: >-
  It is the scheduler that picks the node for a late-binding claim, and a pod with `nodeName` never
  meets the scheduler. The claim goes on waiting for a first consumer although its pod exists.
fix: >-
  Pin the pod with a node selector on `kubernetes.io/hostname` instead. It lands on the same node,
  but by way of the scheduler.
steps:
  - apply: [claims/data.yaml, pods/consumer-with-node-name.yaml]
  - stuck:
      pvc/data:
        fields: {status.phase: Pending}
        annotations: {volume.kubernetes.io/selected-node: null}
        event: {reason: WaitForFirstConsumer}
      pod/app:
        fields: {status.phase: Pending}
        events: []
  - kubectl: delete pod app
  - apply: pods/consumer-on-node-1.yaml
  - healed:
      pvc/data:
        fields: {status.phase: Bound}
