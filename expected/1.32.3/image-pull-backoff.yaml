stuck:
  pod/app:
    waiting: ErrImagePull/ImagePullBackOff
    events:
      - type: Warning
        reason: Failed
        component: kubelet
        message: "Failed to pull image \"localhost:5000/app:2.0\": <not found>"
backing-off:
  pod/app:
    events:
      - type: Normal
        reason: BackOff
        component: kubelet
        message: Back-off pulling image "localhost:5000/app:2.0"
healed:
  pod/app:
    phase: Running
