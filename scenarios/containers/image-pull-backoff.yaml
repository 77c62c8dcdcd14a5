title: The registry has no such tag
why: >-
  The registry answers, and does not have this tag. ImagePullBackOff only means that the kubelet is
  pausing between attempts: the cause is in the Failed event before it.
fix: >-
  Correct the tag, or push it. A new image name is tried at once, whatever the back-off of the old
  one.
needs: [kubelet, registry]
steps:
  - apply: pods/with-unknown-tag.yaml
  - stuck:
      pod/app:
        waiting: ImagePullBackOff
        event: {reason: Failed, message: <not found>}
  - id: backing-off
    stuck:
      pod/app:
        event: {reason: BackOff}
  - kubectl: set image pod/app app=localhost:5000/app:1.0
  - healed:
      pod/app:
        fields: {status.phase: Running}
