stuck:
  pv/bound:
    phase: Bound
    deleting: true
    annotations:
      pv.kubernetes.io/bound-by-controller: "yes"
    finalizers:
      - kubernetes.io/pv-protection
healed:
  pv/bound:
    absent: true
