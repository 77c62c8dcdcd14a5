stuck:
  replicaset/app-xxxxxxxxxx:
    events:
      - type: Warning
        reason: FailedCreate
        component: replicaset-controller
        message: "Error creating: Internal error occurred: failed calling webhook \"dead-admission-webhook.example.com\": failed to call webhook: Post \"https://127.0.0.1:1/?timeout=2s\": dial tcp 127.0.0.1:1: connect: connection refused"
healed:
  pod/app-xxxxxxxxxx-xxxxx:
    conditions:
      PodScheduled:
        status: "True"
