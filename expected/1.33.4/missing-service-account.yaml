stuck:
  replicaset/app-xxxxxxxxxx:
    events:
      - type: Warning
        reason: FailedCreate
        component: replicaset-controller
        message: "Error creating: pods \"app-xxxxxxxxxx-\" is forbidden: error looking up service account demo/absent-account: serviceaccount \"absent-account\" not found"
healed:
  pod/app-xxxxxxxxxx-xxxxx:
    conditions:
      PodScheduled:
        status: "True"
