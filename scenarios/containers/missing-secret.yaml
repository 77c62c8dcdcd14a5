title: An environment variable's Secret does not exist
why: >-
  The kubelet cannot put the environment together, so the container is never created and has no
  logs. A Secret that is mounted would give FailedMount instead.
fix: >-
  Create the Secret in the pod's namespace, with the key that the pod names. The kubelet keeps
  trying, so the pod needs no change.
needs: [kubelet]
steps:
  - apply: pods/reads-password.yaml
  - stuck:
      pod/app:
        waiting: CreateContainerConfigError
        event: {reason: Failed, message: 'secret "credentials" not found'}
  - kubectl: create secret generic credentials --from-literal=password=example
  - healed:
      pod/app:
        fields: {status.phase: Running}
