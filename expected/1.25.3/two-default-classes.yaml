refused:
  pvc/data:
    refusal: "persistentvolumeclaims \"data\" is forbidden: Internal error occurred: 2 default StorageClasses were found"
healed:
  pvc/data:
    phase: Bound
    fields:
      spec.storageClassName: standard
    annotations:
      pv.kubernetes.io/bind-completed: "yes"
      pv.kubernetes.io/bound-by-controller: "yes"
      volume.beta.kubernetes.io/storage-provisioner: rancher.io/local-path
      volume.kubernetes.io/selected-node: node-1
      volume.kubernetes.io/storage-provisioner: rancher.io/local-path
    finalizers:
      - kubernetes.io/pvc-protection
