title: A new pod names a claim that is being deleted
why: >-
  An older pod keeps the deleted claim in Terminating, and the scheduler places no new pod on such a
  claim. The claim still shows as Bound in its status.
fix: >-
  Delete the pod that holds the claim, so that the deletion can end, and create the claim again. The
  new claim has a new, empty volume.
steps:
  - apply: [claims/data.yaml, pods/first-consumer.yaml]
  - wait:
      pod/first:
        conditions: {PodScheduled: true}
  - kubectl: delete pvc data --wait=false
  - apply: pods/consumer.yaml
  - stuck:
      pod/app:
        event: {reason: FailedScheduling, message: is being deleted}
      pvc/data:
        deleting: true
        fields: {status.phase: Bound}
  - kubectl: delete pod first
  - wait:
      pvc/data: {absent: true}
  - apply: claims/data.yaml
  - healed:
      pod/app:
        conditions: {PodScheduled: true}
