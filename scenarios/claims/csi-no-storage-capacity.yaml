title: The driver promises to report free space, and reports none
why: >-
  With `storageCapacity: true` on the CSIDriver, the scheduler accepts only nodes for which a
  CSIStorageCapacity object shows enough room. There are no such objects, so every node looks full.
fix: >-
  Have the driver publish its capacity, or turn `storageCapacity` off. The scheduler then picks a
  node, and the claim goes to the provisioner.
steps:
  - apply: [classes/metered.yaml, claims/data-metered.yaml, pods/consumer.yaml]
  - stuck:
      pod/app:
        event: {reason: FailedScheduling, message: did not have enough free storage}
  - apply: classes/metered-capacity.yaml
  - healed:
      pvc/data:
        annotations: {volume.kubernetes.io/selected-node: node-1}
        event: {reason: ExternalProvisioning}
