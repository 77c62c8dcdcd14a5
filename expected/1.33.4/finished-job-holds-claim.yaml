stuck:
  pvc/data:
    phase: Bound
    deleting: true
    annotations:
      pv.kubernetes.io/bind-completed: "yes"
      pv.kubernetes.io/bound-by-controller: "yes"
      volume.beta.kubernetes.io/storage-provisioner: rancher.io/local-path
      volume.kubernetes.io/selected-node: node-1
      volume.kubernetes.io/storage-provisioner: rancher.io/local-path
    finalizers:
      - kubernetes.io/pvc-protection
  pod/report-xxxxx:
    phase: Succeeded
healed:
  job/report:
    absent: true
  pvc/data:
    absent: true
