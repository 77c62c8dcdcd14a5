refused:
  pvc/data:
    refusal: "PersistentVolumeClaim \"data\" is invalid: spec.accessModes: Unsupported value: \"ReadWriteOncePod\": supported values: \"ReadOnlyMany\", \"ReadWriteMany\", \"ReadWriteOnce\""
