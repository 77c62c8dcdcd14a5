refused:
  kubectl create --raw /api/v1/namespaces/guarded/pods/app/eviction -f manifests/namespaces/guarded-eviction.json:
    refusal: "Error from server (TooManyRequests): Cannot evict pod as it would violate the pod's disruption budget."
stuck:
  pdb/app -n guarded:
    fields:
      status.disruptionsAllowed: 0
    conditions:
      DisruptionAllowed:
        status: "False"
        reason: InsufficientPods
healed:
  pod/app -n guarded:
    absent: true
