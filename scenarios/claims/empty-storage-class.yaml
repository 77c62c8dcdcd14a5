title: The claim asks for no class at all
why: >-
  An empty `storageClassName` is not the same as a missing one: it opts out of the default class.
  The claim waits for an existing volume that has no class, although a default exists. A Helm value
  left blank is a common way to get here.
fix: >-
  Create a volume with no class that fits the claim. If you meant the default class, leave the field
  out and create the claim again.
steps:
  - apply: claims/data-no-class.yaml
  - stuck:
      pvc/data:
        fields: {status.phase: Pending}
        event: {reason: FailedBinding, message: no storage class is set}
  - apply: volumes/no-class.yaml
  - healed:
      pvc/data:
        fields: {status.phase: Bound}
