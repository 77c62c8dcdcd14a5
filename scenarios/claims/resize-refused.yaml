title: The class does not allow a claim to grow
why: >-
  A bound claim can grow only if its class has `allowVolumeExpansion: true`. The refusal also speaks
  of dynamic provisioning, but the class is all that is checked.
fix: >-
  If the driver can expand volumes, allow it on the class, which is one of the few fields that can
  be edited. The same patch is then accepted.
steps:
  - apply: volumes/fixed-size.yaml
  - wait:
      pvc/data:
        fields: {status.phase: Bound}
  - kubectl: patch pvc data -p '{"spec":{"resources":{"requests":{"storage":"2Gi"}}}}'
    refused: must support resize
  - stuck:
      pvc/data:
        fields: {spec.resources.requests.storage: 1Gi}
  - kubectl: patch storageclass fixed-size -p '{"allowVolumeExpansion":true}'
  - kubectl: patch pvc data -p '{"spec":{"resources":{"requests":{"storage":"2Gi"}}}}'
  - healed:
      pvc/data:
        fields: {spec.resources.requests.storage: 2Gi}
