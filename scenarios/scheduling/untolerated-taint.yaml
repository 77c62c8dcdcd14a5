title: The node has a taint that the pod does not tolerate
why: >-
  A NoSchedule taint keeps off every pod without a matching toleration. One with the right key but
  another value or effect does not match. On 1.34.3 the message no longer names the taint, so read
  it from the node.
fix: >-
  Add a toleration with the same key, value and effect. Tolerations can be added to a pod that
  exists.
exclusive: true
steps:
  - kubectl: taint node node-1 dedicated=gpu:NoSchedule
  - apply: pods/app.yaml
  - stuck:
      pod/app:
        event: {reason: FailedScheduling, message: untolerated taint}
  - kubectl: >-
      patch pod app --type=json -p '[{"op":"add","path":"/spec/tolerations/-","value":{"key":"dedicated","value":"cpu","effect":"NoSchedule"}},
      {"op":"add","path":"/spec/tolerations/-","value":{"key":"dedicated","value":"gpu","effect":"NoExecute"}}]'
  - id: wrong-tolerations
    stuck:
      pod/app:
        event: {reason: FailedScheduling, message: untolerated taint}
  - kubectl: >-
      patch pod app --type=json -p '[{"op":"add","path":"/spec/tolerations/-","value":{"key":"dedicated","value":"gpu","effect":"NoSchedule"}}]'
  - healed:
      pod/app:
        conditions: {PodScheduled: true}
