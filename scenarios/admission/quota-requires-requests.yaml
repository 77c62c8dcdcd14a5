title: The quota covers CPU, and the pod states none
why: >-
  Once a quota covers a resource, every container must say how much of it it wants. The quota is
  empty and the pod is still refused, with the message on the ReplicaSet.
fix: >-
  State a request in every container, or add a LimitRange that gives a default. Init containers and
  injected sidecars count too.
steps:
  - apply: policies/cpu-quota.yaml
  - wait:
      quota/team:
        fields: {'status.used.requests\.cpu': 0}
  - apply: workloads/app.yaml
  - stuck:
      replicasets -l app=app:
        event: {reason: FailedCreate, message: must specify requests.cpu}
  - kubectl: set resources deployment app --requests=cpu=10m
  - healed:
      pods -l app=app:
        count: 1
        conditions: {PodScheduled: true}
