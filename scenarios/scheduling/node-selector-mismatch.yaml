title: No node has the label that the pod selects
why: >-
  A node selector must match a label exactly, key and value. The message does not say which label is
  missing, nor whether a selector or an affinity rule asked for it.
fix: >-
  Compare the selector with `kubectl get nodes --show-labels`, and label a node. The waiting pod is
  scheduled without any change to it.
exclusive: true
steps:
  - apply: pods/on-ssd.yaml
  - stuck:
      pod/app:
        event: {reason: FailedScheduling, message: node affinity/selector}
  - kubectl: label node node-1 disk=ssd
  - healed:
      pod/app:
        conditions: {PodScheduled: true}
