title: A running pod holds a deleted claim
why: >-
  The pvc-protection finalizer keeps a claim for as long as a pod uses it. The pod keeps running
  with its data, and no event tells of the pending deletion.
fix: >-
  Delete the pod, or scale down its owner. The deletion cannot be taken back, so copy the data out
  first if you still need it.
steps:
  - apply: [claims/data.yaml, pods/consumer.yaml]
  - wait:
      pod/app:
        fields: {status.phase: Running}
  - kubectl: delete pvc data --wait=false
  - stuck:
      pvc/data:
        deleting: true
        fields: {status.phase: Bound}
      pod/app:
        fields: {status.phase: Running}
  - kubectl: delete pod app
  - healed:
      pvc/data: {absent: true}
