title: Replicas go beyond the namespace's quota
why: >-
  A quota refuses a pod at creation, so there is no Pending pod to describe. The Deployment just
  stays short of replicas, and the message is on its ReplicaSet.
fix: >-
  Raise the quota, or free some of it. The ReplicaSet retries with a growing back-off, so after a
  long wait the pod can take minutes to appear.
steps:
  - apply: policies/one-pod.yaml
  - wait:
      quota/team:
        fields: {'status.used.pods': 0}
  - apply: workloads/two-replicas.yaml
  - stuck:
      replicasets -l app=app:
        event: {reason: FailedCreate, message: exceeded quota}
  - apply: pods/app.yaml
    refused: exceeded quota
  - kubectl: patch quota team -p '{"spec":{"hard":{"pods":2}}}'
  - healed:
      pods -l app=app:
        count: 2
        conditions: {PodScheduled: true}
