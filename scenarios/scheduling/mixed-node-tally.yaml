title: Each node is ruled out for its own reason
why: >-
  The message counts the nodes under the first check that each one failed. Here the control plane is
  tainted, one worker is in the wrong zone, and the other is full. Only the reason of a node that
  was meant to take the pod matters.
fix: >-
  Remove one cause, on a node that passes the other checks. Here that means freeing CPU in the right
  zone.
cluster: zones
exclusive: true
steps:
  - apply: pods/idle-in-zone-a.yaml
  - wait:
      pod/idle:
        conditions: {PodScheduled: true}
  - apply: pods/needs-cpu-in-zone-a.yaml
  - stuck:
      pod/app:
        event: {reason: FailedScheduling, message: "0/3 nodes are available: 1 Insufficient cpu"}
  - kubectl: delete pod idle
  - healed:
      pod/app:
        conditions: {PodScheduled: true}
