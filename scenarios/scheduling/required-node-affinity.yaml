title: No node meets a required affinity rule
why: >-
  A required node affinity is as strict as a node selector, and gives the same message. `kubectl
  describe pod` does not show affinity, so read the pod as YAML.
fix: >-
  If the pod can run elsewhere, make the rule preferred. Affinity cannot be edited, so the pod has
  to be created again.
steps:
  - apply: pods/requires-nvme.yaml
  - stuck:
      pod/app:
        event: {reason: FailedScheduling, message: node affinity/selector}
  - kubectl: delete pod app
  - apply: pods/prefers-nvme.yaml
  - healed:
      pod/app:
        conditions: {PodScheduled: true}
