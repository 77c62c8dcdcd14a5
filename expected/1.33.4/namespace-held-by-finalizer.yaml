stuck:
  namespace/retired:
    phase: Terminating
    deleting: true
    conditions:
      NamespaceContentRemaining:
        status: "True"
        reason: SomeResourcesRemain
        message: "Some resources are remaining: configmaps. has 1 resource instances"
      NamespaceFinalizersRemaining:
        status: "True"
        reason: SomeFinalizersRemain
        message: "Some content in the namespace has finalizers remaining: example.com/cleanup in 1 resource instances"
  configmap/held -n retired:
    deleting: true
    finalizers:
      - example.com/cleanup
refused:
  kubectl -n retired create configmap extra:
    refusal: "error: failed to create configmap: configmaps \"extra\" is forbidden: unable to create new content in namespace retired because it is being terminated"
healed:
  namespace/retired:
    absent: true
