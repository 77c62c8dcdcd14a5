title: The pod is addressed to a scheduler that is not running
why: >-
  Each scheduler looks only at the pods that name it, and nothing checks that the name exists. The
  pod is Pending with no event and no condition.
fix: >-
  Start that scheduler, or create the pod again without `schedulerName`. The field cannot be edited.
steps:
  - apply: pods/for-absent-scheduler.yaml
  - stuck:
      pod/app:
        fields: {status.phase: Pending, spec.schedulerName: absent-scheduler, status.conditions: null}
        events: []
  - kubectl: delete pod app
  - apply: pods/app.yaml
  - healed:
      pod/app:
        conditions: {PodScheduled: true}
