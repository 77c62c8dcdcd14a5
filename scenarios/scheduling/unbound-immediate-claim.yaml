title: The pod's claim should have bound at once, and has not
why: >-
  Under a class that binds immediately, the scheduler waits for the claim before it looks at any
  node. The pod only shows the symptom: the cause is in the claim's events.
fix: >-
  Describe the claim and fix what it reports, here by supplying a volume. The pod needs no change.
steps:
  - apply: [classes/local-disks.yaml, claims/data-local-disk.yaml, pods/consumer.yaml]
  - stuck:
      pod/app:
        event: {reason: FailedScheduling, message: unbound immediate PersistentVolumeClaims}
  - apply: volumes/local-disk.yaml
  - healed:
      pod/app:
        conditions: {PodScheduled: true}
