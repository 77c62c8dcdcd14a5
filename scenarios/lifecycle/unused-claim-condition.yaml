title: A bound claim says that nothing uses it
why: >-
  From 1.37 a Bound claim has the condition `Unused`, which follows its pods and deletes nothing. A
  Pending pod counts as a user. A finished pod does not, and yet it still holds up the deletion of
  the claim.
fix: >-
  Use the condition to find claims to review. To delete one, also delete the finished pods that name
  it.
versions: ">=1.37"
steps:
  - apply: [claims/data.yaml, pods/consumer.yaml]
  - wait:
      pod/app:
        conditions: {PodScheduled: true}
  - kubectl: delete pod app
  - stuck:
      pvc/data:
        deleting: false
        conditions:
          Unused: {status: true, reason: NoPodsUsingPVC}
  - apply: pods/consumer-on-ssd.yaml
  - id: pending-pod
    stuck:
      pvc/data:
        conditions:
          Unused: {status: false, reason: PodUsingPVC}
  - kubectl: delete pod app
  - apply: pods/consumer-that-ends.yaml
  - wait:
      pod/app:
        fields: {status.phase: Succeeded}
  - id: finished-pod
    stuck:
      pvc/data:
        conditions:
          Unused: {status: true, reason: NoPodsUsingPVC}
  - kubectl: delete pvc data --wait=false
  - id: held
    stuck:
      pvc/data:
        deleting: true
        fields: {status.phase: Bound}
  - kubectl: delete pod app
  - healed:
      pvc/data: {absent: true}
