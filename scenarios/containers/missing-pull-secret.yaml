title: The registry wants a password
why: >-
  The pod names a pull secret that does not exist, so the kubelet pulls without one and is turned
  away. A secret with the wrong password fails for the same cause.
fix: >-
  Create the secret in the pod's namespace, for exactly the registry's host and port. Creating the
  pod again spares you the back-off.
needs: [kubelet, registry]
steps:
  - apply: pods/from-private-registry.yaml
  - stuck:
      pod/app:
        waiting: ErrImagePull
        event: {reason: Failed, message: <unauthorised>}
  - kubectl: delete pod app
  - kubectl: >-
      create secret docker-registry registry
      --docker-server=localhost:5000 --docker-username=reader --docker-password=wrong
  - apply: pods/from-private-registry.yaml
  - id: wrong-password
    stuck:
      pod/app:
        waiting: ErrImagePull
        event: {reason: Failed, message: <unauthorised>}
  - kubectl: delete pod/app secret/registry
  - kubectl: >-
      create secret docker-registry registry
      --docker-server=localhost:5000 --docker-username=reader --docker-password=sesame
  - apply: pods/from-private-registry.yaml
  - healed:
      pod/app:
        fields: {status.phase: Running}
