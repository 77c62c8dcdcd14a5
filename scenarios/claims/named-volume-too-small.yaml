title: The claim names a volume that is too small
why: >-
  Naming a volume does not skip the checks: the claim asks for 5Gi and the volume has 1Gi. A claim
  that names a volume is never given another one.
fix: >-
  Create the claim again with a request that the volume can meet. The request of a claim that is not
  bound cannot be edited.
steps:
  - apply: [volumes/small.yaml, claims/data-above-small.yaml]
  - stuck:
      pvc/data:
        fields: {status.phase: Pending}
        event: {reason: VolumeMismatch, message: requested PV is too small}
  - kubectl: delete pvc data
  - apply: claims/data-within-small.yaml
  - healed:
      pvc/data:
        fields: {status.phase: Bound}
