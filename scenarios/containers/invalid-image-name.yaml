title: The image reference is malformed
why: >-
  The API server takes any text for an image, and the kubelet cannot parse this one. No registry is
  ever asked. Templates that join a name and a tag are a common source.
fix: >-
  Correct the reference. A pod's image can be changed in place.
needs: [kubelet]
steps:
  - apply: pods/with-malformed-image.yaml
  - stuck:
      pod/app:
        waiting: InvalidImageName
        event: {reason: InspectFailed}
  - kubectl: set image pod/app app=busybox:1.37
  - healed:
      pod/app:
        fields: {status.phase: Running}
