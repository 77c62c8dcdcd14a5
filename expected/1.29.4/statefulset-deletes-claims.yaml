scaled-down:
  pod/on-delete-1:
    absent: true
  pvc/data-on-scale-1:
    absent: true
  pvc/data-on-delete-1:
    phase: Bound
    fields:
      "metadata.ownerReferences[0].kind": StatefulSet
    annotations:
      pv.kubernetes.io/bind-completed: "yes"
      pv.kubernetes.io/bound-by-controller: "yes"
      volume.beta.kubernetes.io/storage-provisioner: rancher.io/local-path
      volume.kubernetes.io/selected-node: node-1
      volume.kubernetes.io/storage-provisioner: rancher.io/local-path
    finalizers:
      - kubernetes.io/pvc-protection
deleted:
  pods:
    absent: true
  pvc -l app=on-delete:
    absent: true
  pvc/data-on-scale-0:
    phase: Bound
    fields:
      metadata.ownerReferences: null
    annotations:
      pv.kubernetes.io/bind-completed: "yes"
      pv.kubernetes.io/bound-by-controller: "yes"
      volume.beta.kubernetes.io/storage-provisioner: rancher.io/local-path
      volume.kubernetes.io/selected-node: node-1
      volume.kubernetes.io/storage-provisioner: rancher.io/local-path
    finalizers:
      - kubernetes.io/pvc-protection
