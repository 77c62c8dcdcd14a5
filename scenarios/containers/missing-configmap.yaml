title: A mounted ConfigMap does not exist
why: >-
  The pod is scheduled and stays in ContainerCreating, because the kubelet cannot set up its volume.
  The status gives no cause, and only the event does.
fix: >-
  Create the ConfigMap in the pod's namespace. The kubelet keeps trying, so the pod needs no change.
needs: [kubelet]
steps:
  - apply: pods/mounts-settings.yaml
  - stuck:
      pod/app:
        waiting: ContainerCreating
        event: {reason: FailedMount, message: 'configmap "settings" not found'}
  - kubectl: create configmap settings
  - healed:
      pod/app:
        fields: {status.phase: Running}
