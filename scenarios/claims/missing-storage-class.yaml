title: The claim names a class that does not exist
why: >-
  Nothing checks the name when a claim is created. Class names differ between clusters, so a
  manifest that works on one waits for ever on another.
fix: >-
  Create the class, and the same claim goes ahead. Or create the claim again with a name from
  `kubectl get storageclass`.
steps:
  - apply: claims/data-gp3.yaml
  - stuck:
      pvc/data:
        fields: {status.phase: Pending}
        event: {reason: ProvisioningFailed, message: not found}
  - apply: [classes/gp3.yaml, pods/consumer.yaml]
  - healed:
      pvc/data:
        fields: {status.phase: Bound}
