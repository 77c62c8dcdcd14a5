stuck:
  pod/app:
    phase: Pending
    events:
      - type: Warning
        reason: FailedAttachVolume
        component: attachdetach-controller
        message: Multi-Attach error for volume "attachable" Volume is already used by pod(s) first
healed:
  pod/app:
    events:
      - type: Normal
        reason: SuccessfulAttachVolume
        component: attachdetach-controller
        message: "AttachVolume.Attach succeeded for volume \"attachable\" "
