title: A claim outlives its Deployment
why: >-
  A Deployment does not own the claims that its pods name. When it is deleted, the claim and its
  volume stay Bound with nothing using them, and no event says so.
fix: >-
  Delete the claim. With the reclaim policy Delete, the volume and its data go too.
steps:
  - apply: [claims/data.yaml, workloads/consumer.yaml]
  - wait:
      pods -l app=app:
        conditions: {PodScheduled: true}
  - kubectl: delete deployment app
  - stuck:
      pods: {absent: true}
      pvc/data:
        deleting: false
        fields: {status.phase: Bound}
      pv:
        fields: {status.phase: Bound, spec.persistentVolumeReclaimPolicy: Delete}
  - kubectl: delete pvc data
  - healed:
      pv: {absent: true}
