title: A ReadWriteOnce volume is attached to another node
why: >-
  ReadWriteOnce means one node at a time, and the scheduler does not check it. The second pod gets a
  node and then waits for a volume that the first pod keeps attached elsewhere.
fix: >-
  Delete the first pod, and the volume moves. For a Deployment, use the Recreate strategy, so that
  the old pod goes before the new one comes.
cluster: zones
# This volume can never be mounted, and the kubelet of 1.25 lets go of it only when its two-minute wait ends.
timeout: 3m
steps:
  - apply: volumes/attachable.yaml
  - wait:
      pvc/data:
        fields: {status.phase: Bound}
  - apply: pods/first-consumer-on-node-1.yaml
  - wait:
      pod/first:
        event: {reason: SuccessfulAttachVolume}
  - apply: pods/consumer-on-node-2.yaml
  - stuck:
      pod/app:
        fields: {status.phase: Pending}
        event: {reason: FailedAttachVolume}
  - kubectl: delete pod first
  - healed:
      pod/app:
        event: {reason: SuccessfulAttachVolume}
