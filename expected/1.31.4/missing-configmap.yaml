stuck:
  pod/app:
    waiting: ContainerCreating
    events:
      - type: Warning
        reason: FailedMount
        component: kubelet
        message: "MountVolume.SetUp failed for volume \"settings\" : configmap \"settings\" not found"
healed:
  pod/app:
    phase: Running
