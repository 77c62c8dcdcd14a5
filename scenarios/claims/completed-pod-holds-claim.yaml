title: A Completed pod holds a deleted claim
why: >-
  The pvc-protection finalizer stays for as long as a scheduled pod names the claim, even a pod that
  has finished. No event says so: only the "Used By" line of `kubectl describe pvc` does.
fix: >-
  Delete the finished pod, and the claim goes at once. There is no need to remove the finalizer by hand.
steps:
  - apply: [claims/data.yaml, pods/consumer-that-ends.yaml]
  - wait:
      pod/app:
        fields: {status.phase: Succeeded}
  - kubectl: delete pvc data --wait=false
  - stuck:
      pvc/data:
        deleting: true
        fields: {status.phase: Bound}
      pod/app:
        fields: {status.phase: Succeeded}
  - kubectl: delete pod app --wait=false
  - healed:
      pvc/data: {absent: true}
