title: The node has reached its pod ceiling
why: >-
  Each node takes a fixed number of pods, however small they are. The default is 110, and cloud
  networking often lowers it. System pods count too.
fix: >-
  Remove a pod, add a node, or raise the kubelet's `maxPods`. Smaller requests do not help.
exclusive: true
steps:
  - apply: pods/idle.yaml
  - wait:
      pod/idle:
        conditions: {PodScheduled: true}
  - node: {fault: pod-ceiling}
  - apply: pods/app.yaml
  - stuck:
      pod/app:
        event: {reason: FailedScheduling, message: Too many pods}
  - kubectl: delete pod idle
  - healed:
      pod/app:
        conditions: {PodScheduled: true}
