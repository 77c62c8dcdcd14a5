title: The node's scratch space is spoken for
why: >-
  Requests for `ephemeral-storage` are added up like those for CPU and memory. They are counted
  against the node's own disk, and have nothing to do with claims or with how full that disk is.
fix: >-
  Lower the request, or move large files to a claim. Deleting files on the node does not help,
  because only requests are counted.
exclusive: true
steps:
  - apply: pods/idle-holding-storage.yaml
  - wait:
      pod/idle:
        conditions: {PodScheduled: true}
  - apply: pods/needs-storage.yaml
  - stuck:
      pod/app:
        event: {reason: FailedScheduling, message: Insufficient ephemeral-storage}
  - kubectl: delete pod app
  - apply: pods/needs-less-storage.yaml
  - healed:
      pod/app:
        conditions: {PodScheduled: true}
