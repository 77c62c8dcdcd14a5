title: A generous limit became the request
why: >-
  A container with a limit and no request gets the limit as its request. The manifest asks for
  nothing, and the stored pod asks for more memory than any node has.
fix: >-
  State a request beside the limit. The scheduler looks only at the request.
steps:
  - apply: pods/limit-only.yaml
  - stuck:
      pod/app:
        fields: {"spec.containers[0].resources.requests.memory": 64Ti}
        event: {reason: FailedScheduling, message: Insufficient memory}
  - kubectl: delete pod app
  - apply: pods/limit-and-request.yaml
  - healed:
      pod/app:
        conditions: {PodScheduled: true}
