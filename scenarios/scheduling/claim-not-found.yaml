title: The pod names a claim that does not exist
why: >-
  A pod is accepted whether or not its claims exist. The claim has to be in the pod's own namespace,
  under exactly that name.
fix: >-
  Create the claim. The waiting pod is scheduled without any change to it.
steps:
  - apply: pods/consumer.yaml
  - stuck:
      pod/app:
        event: {reason: FailedScheduling, message: 'persistentvolumeclaim "data" not found'}
  - apply: claims/data.yaml
  - healed:
      pod/app:
        conditions: {PodScheduled: true}
