title: A restored claim is Lost
why: >-
  The claim came from a backup or an export with its bind-completed annotation, and its volume did
  not come along. The event speaks of lost data, but all that Kubernetes knows is that the volume
  object is missing.
fix: >-
  Restore the volume under the same name, and the claim binds again. For a new, empty volume, create
  the claim without the annotation and `volumeName`.
steps:
  - apply: claims/data-restored.yaml
  - stuck:
      pvc/data:
        fields: {status.phase: Lost}
        event: {reason: ClaimLost}
  - apply: volumes/restored.yaml
  - healed:
      pvc/data:
        fields: {status.phase: Bound}
