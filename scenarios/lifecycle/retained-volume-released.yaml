title: A retained volume cannot be claimed again
why: >-
  With the reclaim policy Retain, a volume whose claim is deleted becomes Released and keeps its
  `claimRef`. The reference holds the old claim's uid, so not even a new claim of the same name can
  bind.
fix: >-
  Once you know that the data may be reused, remove the `claimRef`. The volume becomes Available,
  and the waiting claim binds.
steps:
  - apply: [volumes/retained.yaml, claims/data-retained.yaml]
  - wait:
      pvc/data:
        fields: {status.phase: Bound}
  - kubectl: delete pvc data
  - apply: claims/data-retained.yaml
  - stuck:
      pv/retained:
        fields: {status.phase: Released, spec.claimRef.name: data}
      pvc/data:
        fields: {status.phase: Pending}
  - kubectl: patch pv retained -p '{"spec":{"claimRef":null}}'
  - healed:
      pvc/data:
        fields: {status.phase: Bound}
