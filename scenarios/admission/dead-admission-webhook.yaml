title: An admission webhook does not answer
why: >-
  With `failurePolicy: Fail`, a webhook that cannot be reached refuses every pod that it covers. Its
  configuration belongs to no namespace, so it often outlives the uninstalled server. The message is
  on the ReplicaSet.
fix: >-
  Bring the webhook's server back. If it is gone for good, delete its configuration.
exclusive: true
steps:
  - apply: [policies/dead-webhook.yaml, workloads/app.yaml]
  - stuck:
      replicasets -l app=app:
        event: {reason: FailedCreate, message: failed calling webhook}
  - kubectl: delete mutatingwebhookconfiguration dead-admission-webhook
  - healed:
      pods -l app=app:
        count: 1
        conditions: {PodScheduled: true}
