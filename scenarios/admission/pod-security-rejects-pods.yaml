title: The namespace enforces a Pod Security level that the pods miss
why: >-
  Enforcement applies to pods only, so the Deployment is accepted and has none. The message is on
  the ReplicaSet, and lists every setting that is missing.
fix: >-
  Add the settings that the message lists to the security context. The rollout then creates pods
  that pass, and the namespace keeps its level.
steps:
  - apply: namespaces/restricted.yaml
  - stuck:
      replicasets -n restricted:
        event: {reason: FailedCreate, message: violates PodSecurity}
  - apply: namespaces/restricted-compliant.yaml
  - healed:
      pods -n restricted:
        count: 1
        conditions: {PodScheduled: true}
