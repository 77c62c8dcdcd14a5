title: The pods' ServiceAccount does not exist
why: >-
  A pod is refused unless its ServiceAccount exists in the same namespace. The Deployment is
  accepted and has no pods, and the message is on its ReplicaSet.
fix: >-
  Create the ServiceAccount. The ReplicaSet retries with a growing back-off, and `kubectl rollout
  restart` skips the wait.
steps:
  - apply: workloads/as-absent-account.yaml
  - stuck:
      replicasets -l app=app:
        event: {reason: FailedCreate, message: error looking up service account}
  - kubectl: create serviceaccount absent-account
  - healed:
      pods -l app=app:
        count: 1
        conditions: {PodScheduled: true}
