title: A late-binding claim has no pod yet
why: >-
  The class binds late, so nothing is provisioned until a pod that uses the claim has a node.
  This is not a fault, and the provisioner has not been asked for anything.
fix: >-
  Create the pod. Do not wait for the claim to be Bound first, because it never will be.
steps:
  - apply: claims/data.yaml
  - stuck:
      pvc/data:
        fields: {status.phase: Pending}
        annotations: {volume.kubernetes.io/storage-provisioner: null}
        event: {reason: WaitForFirstConsumer}
  - apply: pods/consumer.yaml
  - healed:
      pvc/data:
        fields: {status.phase: Bound}
