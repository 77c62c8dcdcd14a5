title: The node is short of memory
why: >-
  Available memory has fallen below the kubelet's eviction threshold, which goes by usage and not by
  requests. It is often said that only BestEffort pods are kept off. With the default admission
  plugins, the taint stops this pod with a request too.
fix: >-
  Find the pods that use much more than they request, and limit or move them. The taint goes with
  the condition.
exclusive: true
steps:
  - node: {fault: memory-pressure}
  - apply: pods/needs-little-memory.yaml
  - stuck:
      node/node-1:
        conditions: {MemoryPressure: true}
        taints: ["node.kubernetes.io/memory-pressure:NoSchedule"]
      pod/app:
        event: {reason: FailedScheduling, message: untolerated taint}
  - node: {fault: none}
  - healed:
      pod/app:
        conditions: {PodScheduled: true}
