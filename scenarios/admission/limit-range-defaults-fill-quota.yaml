title: Default limits use up the quota
why: >-
  The containers state no resources, so a LimitRange gives each a default limit, and the quota
  counts that. The message shows amounts that are nowhere in the Deployment.
fix: >-
  Make the defaults smaller, or state limits in the containers. Pods that exist keep the defaults
  that they were given.
steps:
  - apply: policies/memory-quota.yaml
  - wait:
      quota/team:
        fields: {'status.used.limits\.memory': 0}
  - apply: [policies/large-defaults.yaml, workloads/two-replicas.yaml]
  - stuck:
      replicasets -l app=app:
        event: {reason: FailedCreate, message: "requested: limits.memory=512Mi"}
  - apply: policies/small-defaults.yaml
  - healed:
      pods -l app=app:
        count: 2
        conditions: {PodScheduled: true}
