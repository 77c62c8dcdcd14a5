title: A deleted volume is still bound
why: >-
  The pv-protection finalizer keeps a volume for as long as a claim is bound to it, whether or not a
  pod uses that claim. No event says so.
fix: >-
  Delete the claim that the volume names, and the volume goes. Removing the finalizer instead would
  leave that claim without its volume.
steps:
  - apply: volumes/bound.yaml
  - wait:
      pvc/data:
        fields: {status.phase: Bound}
  - kubectl: delete pv bound --wait=false
  - stuck:
      pv/bound:
        deleting: true
        fields: {status.phase: Bound}
  - kubectl: delete pvc data
  - healed:
      pv/bound: {absent: true}
