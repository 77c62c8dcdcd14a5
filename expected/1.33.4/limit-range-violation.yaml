stuck:
  replicaset/app-xxxxxxxxxx:
    events:
      - type: Warning
        reason: FailedCreate
        component: replicaset-controller
        message: "Error creating: pods \"app-xxxxxxxxxx-xxxxx\" is forbidden: maximum memory usage per Container is 32Mi, but limit is 128Mi"
healed:
  pod/app-xxxxxxxxxx-xxxxx:
    conditions:
      PodScheduled:
        status: "True"
