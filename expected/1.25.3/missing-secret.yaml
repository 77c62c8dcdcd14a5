stuck:
  pod/app:
    waiting: CreateContainerConfigError
    events:
      - type: Warning
        reason: Failed
        component: kubelet
        message: "Error: secret \"credentials\" not found"
healed:
  pod/app:
    phase: Running
