stuck:
  pvc/data:
    phase: Lost
    annotations:
      pv.kubernetes.io/bind-completed: "yes"
    finalizers:
      - kubernetes.io/pvc-protection
    events:
      - type: Warning
        reason: ClaimLost
        component: persistentvolume-controller
        message: Bound claim has lost its PersistentVolume. Data on the volume is lost!
healed:
  pvc/data:
    phase: Bound
    annotations:
      pv.kubernetes.io/bind-completed: "yes"
    finalizers:
      - kubernetes.io/pvc-protection
