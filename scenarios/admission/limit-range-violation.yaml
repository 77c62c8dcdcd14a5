title: A limit is above the namespace's maximum
why: >-
  A LimitRange checks pods and not Deployments, so the Deployment is accepted and its pod is
  refused. The message is on the ReplicaSet.
fix: >-
  Lower the limit to within the range. `kubectl describe limitrange` shows the bounds.
steps:
  - apply: [policies/memory-maximum.yaml, workloads/large-limit.yaml]
  - stuck:
      replicasets -l app=app:
        event: {reason: FailedCreate, message: maximum memory usage per Container}
  - kubectl: set resources deployment app --limits=memory=32Mi
  - healed:
      pods -l app=app:
        count: 1
        conditions: {PodScheduled: true}
