title: The volume is in one zone, and the pod must run in another
why: >-
  The claim bound before any pod existed, to a volume that only zone-a can reach. The pod is pinned
  to zone-b, so no node suits both.
fix: >-
  Use a class with `volumeBindingMode: WaitForFirstConsumer`, which makes the volume where the pod
  goes. That takes a new claim. To keep the data, run the pod in the volume's zone instead.
cluster: zones
steps:
  - apply: volumes/in-zone-a.yaml
  - wait:
      pvc/data:
        fields: {status.phase: Bound}
  - apply: pods/consumer-in-zone-b.yaml
  - stuck:
      pod/app:
        event: {reason: FailedScheduling, message: "0/3 nodes are available"}
  - kubectl: delete pod/app pvc/data
  - apply: [claims/data.yaml, pods/consumer-in-zone-b.yaml]
  - healed:
      pod/app:
        conditions: {PodScheduled: true}
      pvc/data:
        annotations: {volume.kubernetes.io/selected-node: node-2}
