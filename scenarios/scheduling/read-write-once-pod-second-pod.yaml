title: A second pod wants a ReadWriteOncePod claim
why: >-
  Only one pod in the whole cluster may use the claim, even on the same node. Read the pod's
  `PodScheduled` condition, because its events can lag behind. 1.25 does not know the access mode
  and refuses the claim.
fix: >-
  Delete the first pod. If pods on one node should share the volume, use ReadWriteOnce.
steps:
  - apply: volumes/for-one-pod.yaml
    refused: 'Unsupported value: "ReadWriteOncePod"'
    versions: "<1.27"
  - apply: volumes/for-one-pod.yaml
    versions: ">=1.27"
  - wait:
      pvc/data:
        fields: {status.phase: Bound}
    versions: ">=1.27"
  - apply: pods/first-consumer.yaml
    versions: ">=1.27"
  - wait:
      pod/first:
        conditions: {PodScheduled: true}
    versions: ">=1.27"
  - apply: pods/consumer.yaml
    versions: ">=1.27"
  - stuck:
      pod/app:
        event: {reason: FailedScheduling, message: ReadWriteOncePod access mode}
    versions: ">=1.27"
  - kubectl: delete pod first
    versions: ">=1.27"
  - healed:
      pod/app:
        conditions: {PodScheduled: true}
    versions: ">=1.27"
