title: Pending claims whose events are gone
why: >-
  Events can be deleted or rate-limited, but a claim keeps its class and two annotations. No
  provisioner annotation means that nobody has been asked for a volume yet. With it, the provisioner
  is the one to look at, and a selected node shows that the scheduler has done its part.
fix: >-
  Query the class, the provisioner and the selected node of all claims at once. For a claim that is
  still Pending, the controller also sends its event again within 15 seconds.
steps:
  - apply: claims/one-at-each-stage.yaml
  - wait:
      pvc/node-chosen:
        annotations: {volume.kubernetes.io/storage-provisioner: absent.example.com}
  - id: events-deleted
    kubectl: delete events --all --wait=false
  - stuck:
      pvc/no-pod:
        fields: {status.phase: Pending, spec.storageClassName: late}
        annotations:
          volume.kubernetes.io/storage-provisioner: null
          volume.kubernetes.io/selected-node: null
      pvc/no-driver:
        fields: {status.phase: Pending, spec.storageClassName: at-once}
        annotations:
          volume.kubernetes.io/storage-provisioner: absent.example.com
          volume.kubernetes.io/selected-node: null
      pvc/node-chosen:
        fields: {status.phase: Pending, spec.storageClassName: late}
        annotations:
          volume.kubernetes.io/storage-provisioner: absent.example.com
          volume.kubernetes.io/selected-node: node-1
