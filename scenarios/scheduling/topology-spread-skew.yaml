title: One zone can take no pod, so the other may take only one
why: >-
  A zone whose nodes are all cordoned still counts, with zero pods. With `maxSkew: 1` the healthy
  zone may have only one more than that, although it has room.
fix: >-
  Use `whenUnsatisfiable: ScheduleAnyway`, or bring the other zone back. With ScheduleAnyway the
  scheduler still prefers an even spread.
cluster: zones
exclusive: true
steps:
  - kubectl: cordon node-2
  - wait:
      node/node-2:
        taints: ["node.kubernetes.io/unschedulable:NoSchedule"]
  - apply: workloads/spread.yaml
  - stuck:
      pods -l app=app:
        count: 1
        event: {reason: FailedScheduling, message: topology spread constraints}
  - apply: workloads/spread-if-possible.yaml
  - healed:
      pods -l app=app:
        count: 2
        conditions: {PodScheduled: true}
