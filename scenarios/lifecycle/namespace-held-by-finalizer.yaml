title: A finalizer holds a deleted namespace
why: >-
  One object in the namespace has a finalizer whose controller is gone. There is no event, but the
  namespace's conditions name the kind and the finalizer. Until it ends, nothing new can be created
  in it.
fix: >-
  Remove the finalizer from that object. Forcing the namespace's own finalizer off would leave the
  object behind.
steps:
  - apply: namespaces/retired.yaml
  - kubectl: delete namespace retired --wait=false
  - stuck:
      namespace/retired:
        fields: {status.phase: Terminating}
        conditions:
          NamespaceContentRemaining: {status: true, message: "remaining: configmaps. has 1 resource instances"}
          NamespaceFinalizersRemaining: {status: true, message: example.com/cleanup}
      configmap/held -n retired:
        deleting: true
  - kubectl: -n retired create configmap extra
    refused: because it is being terminated
  - kubectl: -n retired patch configmap held -p '{"metadata":{"finalizers":null}}'
  - healed:
      namespace/retired: {absent: true}
