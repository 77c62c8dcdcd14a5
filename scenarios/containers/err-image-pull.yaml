title: The registry does not answer
why: >-
  It is the node that pulls, with its own network and DNS, and it cannot reach the registry. The
  status alternates between ErrImagePull and ImagePullBackOff, and only the end of the Failed event
  gives the cause.
fix: >-
  Make the registry reachable from the node, or use an image that the node can get. A pod's image
  can be changed in place.
needs: [kubelet]
steps:
  - apply: pods/from-dead-registry.yaml
  - stuck:
      pod/app:
        waiting: ErrImagePull
        event: {reason: Failed, message: <unreachable>}
  - kubectl: set image pod/app app=busybox:1.37
  - healed:
      pod/app:
        fields: {status.phase: Running}
