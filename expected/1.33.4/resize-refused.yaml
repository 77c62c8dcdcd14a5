refused:
  "kubectl patch pvc data -p '{\"spec\":{\"resources\":{\"requests\":{\"storage\":\"2Gi\"}}}}'":
    refusal: "Error from server (Forbidden): persistentvolumeclaims \"data\" is forbidden: only dynamically provisioned pvc can be resized and the storageclass that provisions the pvc must support resize"
stuck:
  pvc/data:
    phase: Bound
    fields:
      spec.resources.requests.storage: 1Gi
    annotations:
      pv.kubernetes.io/bind-completed: "yes"
    finalizers:
      - kubernetes.io/pvc-protection
healed:
  pvc/data:
    phase: Bound
    fields:
      spec.resources.requests.storage: 2Gi
    annotations:
      pv.kubernetes.io/bind-completed: "yes"
    finalizers:
      - kubernetes.io/pvc-protection
