stuck:
  pod/app:
    waiting: InvalidImageName
    events:
      - type: Warning
        reason: InspectFailed
        component: kubelet
        message: "Failed to apply default image tag \"busybox::1.37\": couldn't parse image name \"busybox::1.37\": invalid reference format"
healed:
  pod/app:
    phase: Running
