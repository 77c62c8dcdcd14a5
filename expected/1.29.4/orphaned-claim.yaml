stuck:
  pods:
    absent: true
  pvc/data:
    phase: Bound
    annotations:
      pv.kubernetes.io/bind-completed: "yes"
      pv.kubernetes.io/bound-by-controller: "yes"
      volume.beta.kubernetes.io/storage-provisioner: rancher.io/local-path
      volume.kubernetes.io/selected-node: node-1
      volume.kubernetes.io/storage-provisioner: rancher.io/local-path
    finalizers:
      - kubernetes.io/pvc-protection
  pv/pvc-00000000-0000-0000-0000-000000000000:
    phase: Bound
    fields:
      spec.persistentVolumeReclaimPolicy: Delete
    annotations:
      pv.kubernetes.io/provisioned-by: rancher.io/local-path
    finalizers:
      - kubernetes.io/pv-protection
healed:
  pv:
    absent: true
