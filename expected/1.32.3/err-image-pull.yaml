stuck:
  pod/app:
    waiting: ErrImagePull/ImagePullBackOff
    events:
      - type: Warning
        reason: Failed
        component: kubelet
        message: "Failed to pull image \"localhost:1/app:1.0\": <unreachable>"
healed:
  pod/app:
    phase: Running
