title: A StatefulSet leaves its claims behind
why: >-
  By default a StatefulSet never deletes a claim, neither when it is scaled down nor when it is
  deleted. A new StatefulSet of the same name gets the old data back.
fix: >-
  Delete the claims by label: they carry the labels of the StatefulSet's selector. From 1.27 a
  retention policy can do that for you.
steps:
  - apply: workloads/database.yaml
  - wait:
      pods -l app=db:
        count: 2
        conditions: {PodScheduled: true}
  - kubectl: scale statefulset db --replicas=1
  - id: scaled-down
    stuck:
      pod/db-1: {absent: true}
      pvc -l app=db:
        count: 2
        deleting: false
        fields: {status.phase: Bound}
  - kubectl: delete statefulset db
  - id: deleted
    stuck:
      pods: {absent: true}
      pvc -l app=db:
        count: 2
        deleting: false
        fields: {status.phase: Bound}
  - kubectl: delete pvc -l app=db
  - healed:
      pvc: {absent: true}
