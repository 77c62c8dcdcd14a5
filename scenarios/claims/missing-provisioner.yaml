title: The class names a provisioner that is not installed
why: >-
  Kubernetes has handed the claim to the class's provisioner, and nothing by that name is running.
  It cannot tell a missing driver from a slow one, so the event is Normal and repeats for ever.
  The class binds at once, which is why the claim has no selected node.
fix: >-
  Install the driver, or replace the class with one whose provisioner exists.
  A class's provisioner cannot be edited, so delete the class and the claim and create both again.
steps:
  - apply: [classes/fast-ebs.yaml, claims/data-fast.yaml]
  - stuck:
      pvc/data:
        fields: {status.phase: Pending}
        annotations:
          volume.kubernetes.io/storage-provisioner: ebs.csi.aws.com
          volume.kubernetes.io/selected-node: null
        event: {reason: ExternalProvisioning, message: ebs.csi.aws.com}
  - kubectl: delete pvc/data storageclass/fast
  - apply: [classes/fast-local.yaml, claims/data-fast.yaml, pods/consumer.yaml]
  - healed:
      pvc/data:
        fields: {status.phase: Bound}
