title: A finalizer holds a deleted pod
why: >-
  The pod carries a finalizer whose controller is gone, so nobody removes it. No event says so, and
  `--force` does not help, because it only skips the grace period.
fix: >-
  Bring the controller back, or do its clean-up yourself and then remove the finalizer. The pod goes
  at once.
steps:
  - apply: pods/with-finalizer.yaml
  - wait:
      pod/app:
        conditions: {PodScheduled: true}
  - kubectl: delete pod app --force --wait=false
  - stuck:
      pod/app:
        deleting: true
  - kubectl: patch pod app -p '{"metadata":{"finalizers":null}}'
  - healed:
      pod/app: {absent: true}
