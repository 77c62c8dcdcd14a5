stuck:
  pod/app:
    waiting: ErrImagePull/ImagePullBackOff
    events:
      - type: Warning
        reason: Failed
        component: kubelet
        message: "Failed to pull image \"localhost:5000/private/app:1.0\": <unauthorised>"
wrong-password:
  pod/app:
    waiting: ErrImagePull/ImagePullBackOff
    events:
      - type: Warning
        reason: Failed
        component: kubelet
        message: "Failed to pull image \"localhost:5000/private/app:1.0\": <unauthorised>"
healed:
  pod/app:
    phase: Running
