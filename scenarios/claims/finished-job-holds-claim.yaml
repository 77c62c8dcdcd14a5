title: A finished Job's pod holds a deleted claim
why: >-
  A Job keeps its Completed pod so that the logs can be read, and that pod still counts as a user of
  the claim. Nothing is running, and the claim stays Terminating.
fix: >-
  Set `ttlSecondsAfterFinished` on the Job, which also works after it has finished. The Job, its pod
  and the claim then go.
steps:
  - apply: [claims/data.yaml, workloads/job.yaml]
  - wait:
      job/report:
        conditions: {Complete: true}
  - kubectl: delete pvc data --wait=false
  - stuck:
      pvc/data:
        deleting: true
        fields: {status.phase: Bound}
      pods -l job-name=report:
        fields: {status.phase: Succeeded}
  - kubectl: patch job report -p '{"spec":{"ttlSecondsAfterFinished":0}}'
  - healed:
      job/report: {absent: true}
      pvc/data: {absent: true}
