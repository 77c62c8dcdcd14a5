title: A retention policy deletes claims only at its own trigger
why: >-
  `whenScaled: Delete` removes the claims of the pods that a scale-down removes, and `whenDeleted:
  Delete` makes the StatefulSet the owner of its claims. Each acts alone: with only one of them set,
  the other trigger still leaves claims behind.
fix: >-
  Set both to Delete if no claim should outlive its pod. Claims that are already left over have to
  be deleted by hand.
versions: ">=1.27"
steps:
  - apply: workloads/retention-policies.yaml
  - wait:
      pods:
        count: 4
        conditions: {PodScheduled: true}
  - kubectl: scale statefulset on-scale on-delete --replicas=1
  - id: scaled-down
    stuck:
      pod/on-delete-1: {absent: true}
      pvc/data-on-scale-1: {absent: true}
      pvc/data-on-delete-1:
        deleting: false
        fields: {"metadata.ownerReferences[0].kind": StatefulSet}
  - kubectl: delete statefulset on-scale on-delete
  - id: deleted
    stuck:
      pods: {absent: true}
      pvc -l app=on-delete: {absent: true}
      pvc/data-on-scale-0:
        deleting: false
        fields: {metadata.ownerReferences: null}
