title: The class is for volumes made by hand, and there is none
why: >-
  `kubernetes.io/no-provisioner` means that someone creates the volumes. With no free volume of the
  class, Kubernetes still looks for a plugin of that name, and reports that it has none.
fix: >-
  Create a volume of the class that is large enough and has the right access mode. There is no
  plugin to install.
steps:
  - apply: [classes/local-disks.yaml, claims/data-local-disk.yaml]
  - stuck:
      pvc/data:
        fields: {status.phase: Pending}
        event: {reason: ProvisioningFailed, message: no volume plugin matched}
  - apply: volumes/local-disk.yaml
  - healed:
      pvc/data:
        fields: {status.phase: Bound}
