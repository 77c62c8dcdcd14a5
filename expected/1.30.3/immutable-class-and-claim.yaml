class-edit:
  "kubectl patch storageclass fast -p '{\"provisioner\":\"rancher.io/local-path\"}'":
    refusal: "The StorageClass \"fast\" is invalid: provisioner: Forbidden: updates to provisioner are forbidden."
claim-edit:
  "kubectl patch pvc data -p '{\"spec\":{\"storageClassName\":\"standard\"}}'":
    refusal: "The PersistentVolumeClaim \"data\" is invalid: spec: Forbidden: spec is immutable after creation except resources.requests and volumeAttributesClassName for bound claims\n  core.PersistentVolumeClaimSpec{\n  \t... // 2 identical fields\n  \tResources:        {Requests: {s\"storage\": {i: {...}, s: \"1Gi\", Format: \"BinarySI\"}}},\n  \tVolumeName:       \"\",\n- \tStorageClassName: &\"fast\",\n+ \tStorageClassName: &\"standard\",\n  \tVolumeMode:       &\"Filesystem\",\n  \tDataSource:       nil,\n  \t... // 2 identical fields\n  }"
stuck:
  pvc/data:
    phase: Pending
    fields:
      spec.storageClassName: fast
    annotations:
      volume.beta.kubernetes.io/storage-provisioner: ebs.csi.aws.com
      volume.kubernetes.io/storage-provisioner: ebs.csi.aws.com
    finalizers:
      - kubernetes.io/pvc-protection
    events:
      - type: Normal
        reason: ExternalProvisioning
        component: persistentvolume-controller
        message: Waiting for a volume to be created either by the external provisioner 'ebs.csi.aws.com' or manually by the system administrator. If volume creation is delayed, please verify that the provisioner is running and correctly registered.
healed:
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
