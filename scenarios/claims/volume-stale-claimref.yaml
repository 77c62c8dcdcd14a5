title: The named volume still points at an earlier claim
why: >-
  The volume's `claimRef` names a claim that is gone. Kubernetes never clears it, because the volume
  may hold someone else's data.
fix: >-
  If the data is meant for the new claim, remove the `claimRef` from the volume. The waiting claim
  then binds without any change to it.
steps:
  - apply: volumes/reserved.yaml
  - stuck:
      pvc/data:
        fields: {status.phase: Pending}
        event: {reason: FailedBinding, message: already bound to a different claim}
      pv/reserved:
        fields: {status.phase: Released}
  - kubectl: patch pv reserved -p '{"spec":{"claimRef":null}}'
  - healed:
      pvc/data:
        fields: {status.phase: Bound}
