title: A resize is accepted, and nothing carries it out
why: >-
  The class allows expansion, so the larger request is accepted and left to the driver's resizer.
  None is running: the claim stays Bound at its old capacity, with one event and no condition.
fix: >-
  Check that the driver supports expansion and that its resizer is running. If it cannot expand,
  copy the data to a larger claim.
steps:
  - apply: volumes/growing.yaml
  - wait:
      pvc/data:
        fields: {status.phase: Bound}
  - kubectl: patch pvc data -p '{"spec":{"resources":{"requests":{"storage":"2Gi"}}}}'
  - stuck:
      pvc/data:
        fields: {spec.resources.requests.storage: 2Gi, status.capacity.storage: 1Gi, status.conditions: null}
        event: {reason: ExternalExpanding}
