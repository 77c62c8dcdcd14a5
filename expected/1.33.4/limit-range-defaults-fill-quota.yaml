stuck:
  replicaset/app-xxxxxxxxxx:
    events:
      - type: Warning
        reason: FailedCreate
        component: replicaset-controller
        message: "Error creating: pods \"app-xxxxxxxxxx-xxxxx\" is forbidden: exceeded quota: team, requested: limits.memory=512Mi, used: limits.memory=512Mi, limited: limits.memory=768Mi"
healed:
  pod/app-xxxxxxxxxx-xxxxx:
    annotations:
      kubernetes.io/limit-ranger: "LimitRanger plugin set: memory request for container app; memory limit for container app"
    conditions:
      PodScheduled:
        status: "True"
  pod/app-xxxxxxxxxx-xxxxx (2):
    annotations:
      kubernetes.io/limit-ranger: "LimitRanger plugin set: memory request for container app; memory limit for container app"
    conditions:
      PodScheduled:
        status: "True"
