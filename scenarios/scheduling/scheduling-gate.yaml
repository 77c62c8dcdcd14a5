title: A scheduling gate is never lifted
why: >-
  The scheduler does not look at a pod that has a gate, so there is no event, only a condition.
  Whatever added the gate was meant to remove it. 1.25 does not know the field and refuses the pod.
fix: >-
  Find the controller from the gate's name and see what it waits for. Removing the gate by hand
  releases the pod.
steps:
  - apply: pods/gated.yaml
    refused: unknown field "spec.schedulingGates"
    versions: "<1.26"
  - apply: pods/gated.yaml
    versions: ">=1.27"
  - stuck:
      pod/app:
        conditions:
          PodScheduled: {status: false, reason: SchedulingGated}
        events: []
    versions: ">=1.27"
  - kubectl: patch pod app -p '{"spec":{"schedulingGates":null}}'
    versions: ">=1.27"
  - healed:
      pod/app:
        conditions: {PodScheduled: true}
    versions: ">=1.27"
