title: Two replicas want the same port of the node
why: >-
  Only one pod on a node can have a given `hostPort`, so there can be no more replicas than nodes.
  The scheduler goes by what pods declare, not by what is listening.
fix: >-
  Drop the `hostPort` and reach the pods through a Service. If each node needs the port, use a
  DaemonSet.
steps:
  - apply: workloads/host-port.yaml
  - stuck:
      pods -l app=app:
        count: 1
        event: {reason: FailedScheduling, message: free ports}
  - apply: workloads/container-port.yaml
  - healed:
      pods -l app=app:
        count: 2
        conditions: {PodScheduled: true}
