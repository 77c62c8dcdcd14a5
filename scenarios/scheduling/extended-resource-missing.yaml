title: No node offers the device
why: >-
  The pod asks for an extended resource that no node advertises. The message is the same as when all
  such devices are in use, so look at the nodes' allocatable resources to tell the two apart.
fix: >-
  Get the device plugin running, so that the node advertises the resource. Here the node's status is
  patched to the same effect.
exclusive: true
steps:
  - apply: pods/needs-gpu.yaml
  - stuck:
      pod/app:
        event: {reason: FailedScheduling, message: Insufficient example.com/gpu}
  - kubectl: >-
      patch node node-1 --subresource=status
      -p '{"status":{"capacity":{"example.com/gpu":"1"},"allocatable":{"example.com/gpu":"1"}}}'
  - healed:
      pod/app:
        conditions: {PodScheduled: true}
