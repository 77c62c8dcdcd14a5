title: Neither the class nor the claim can be edited
why: >-
  A class cannot change its provisioner, and a claim cannot change its class, even while it is
  Pending and has no data. The API server refuses both edits.
fix: >-
  Delete the class and the claim, and create them again with the right values. A Pending claim has
  no volume, so nothing is lost.
steps:
  - apply: [classes/fast-ebs.yaml, claims/data-fast.yaml]
  - id: class-edit
    kubectl: patch storageclass fast -p '{"provisioner":"rancher.io/local-path"}'
    refused: provisioner
  - id: claim-edit
    kubectl: patch pvc data -p '{"spec":{"storageClassName":"standard"}}'
    refused: spec is immutable after creation
  - stuck:
      pvc/data:
        fields: {status.phase: Pending, spec.storageClassName: fast}
  - kubectl: delete pvc/data storageclass/fast
  - apply: [classes/fast-local.yaml, claims/data-fast.yaml, pods/consumer.yaml]
  - healed:
      pvc/data:
        fields: {status.phase: Bound}
