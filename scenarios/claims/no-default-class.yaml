title: No default StorageClass
why: >-
  The claim names no class and the cluster has no default, so nothing provisions it.
  It can bind only to an existing volume that has no class either.
fix: >-
  Mark one class as the default. From 1.26 the existing claim picks it up;
  on 1.25 it has to be created again.
exclusive: true
steps:
  - kubectl: annotate storageclass standard storageclass.kubernetes.io/is-default-class-
  - apply: claims/data.yaml
  - stuck:
      pvc/data:
        fields: {status.phase: Pending, spec.storageClassName: null}
        event: {reason: FailedBinding, message: no storage class is set}
  - kubectl: annotate storageclass standard storageclass.kubernetes.io/is-default-class=true
  - id: still-stuck
    versions: "<1.26"
    stuck:
      pvc/data:
        fields: {spec.storageClassName: null}
        event: {reason: FailedBinding}
  - kubectl: delete pvc data
    versions: "<1.26"
  - apply: claims/data.yaml
    versions: "<1.26"
  - healed:
      pvc/data:
        fields: {spec.storageClassName: standard}
        event: {reason: WaitForFirstConsumer}
