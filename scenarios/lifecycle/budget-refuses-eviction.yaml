title: A disruption budget refuses every eviction
why: >-
  The budget wants one pod available and there is only one, so no disruption is ever allowed.
  `kubectl drain` makes this same request, and repeats it until its timeout. No event records the
  refusal.
fix: >-
  Add a replica, or lower `minAvailable`. The same eviction succeeds as soon as the budget shows an
  allowed disruption.
steps:
  - apply: namespaces/guarded.yaml
  - wait:
      pdb/app -n guarded:
        fields: {status.currentHealthy: 1}
  - kubectl: create --raw /api/v1/namespaces/guarded/pods/app/eviction -f manifests/namespaces/guarded-eviction.json
    refused: disruption budget
  - stuck:
      pdb/app -n guarded:
        fields: {status.disruptionsAllowed: 0}
        conditions: {DisruptionAllowed: false}
  - kubectl: -n guarded patch pdb app -p '{"spec":{"minAvailable":0}}'
  - wait:
      pdb/app -n guarded:
        fields: {status.disruptionsAllowed: 1}
  - kubectl: create --raw /api/v1/namespaces/guarded/pods/app/eviction -f manifests/namespaces/guarded-eviction.json
  - healed:
      pod/app -n guarded: {absent: true}
