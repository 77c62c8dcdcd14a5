stuck:
  replicaset/app-xxxxxxxxxx:
    events:
      - type: Warning
        reason: FailedCreate
        component: replicaset-controller
        message: "Error creating: pods \"app-xxxxxxxxxx-xxxxx\" is forbidden: exceeded quota: team, requested: pods=1, used: pods=1, limited: pods=1"
refused:
  pod/app:
    refusal: "pods \"app\" is forbidden: exceeded quota: team, requested: pods=1, used: pods=1, limited: pods=1"
healed:
  pod/app-xxxxxxxxxx-xxxxx:
    conditions:
      PodScheduled:
        status: "True"
  pod/app-xxxxxxxxxx-xxxxx (2):
    conditions:
      PodScheduled:
        status: "True"
