title: Two classes are marked as the default
why: >-
  On 1.25 a claim that names no class is refused. Later versions silently give it the newest
  default, which here has no provisioner running.
fix: >-
  Leave only one class marked. A claim keeps the class that it was given, so create it again.
exclusive: true
steps:
  - apply: classes/second-default.yaml
  - apply: claims/data.yaml
    refused: 2 default StorageClasses were found
    versions: "<1.26"
  - apply: claims/data.yaml
    versions: ">=1.26"
  - stuck:
      pvc/data:
        fields: {status.phase: Pending, spec.storageClassName: archive}
    versions: ">=1.26"
  - kubectl: annotate storageclass archive storageclass.kubernetes.io/is-default-class-
  - kubectl: delete pvc data --ignore-not-found
  - apply: [claims/data.yaml, pods/consumer.yaml]
  - healed:
      pvc/data:
        fields: {status.phase: Bound, spec.storageClassName: standard}
