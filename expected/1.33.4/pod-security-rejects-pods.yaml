stuck:
  replicaset/app-xxxxxxxxxx -n restricted:
    events:
      - type: Warning
        reason: FailedCreate
        component: replicaset-controller
        message: "Error creating: pods \"app-xxxxxxxxxx-xxxxx\" is forbidden: violates PodSecurity \"restricted:latest\": allowPrivilegeEscalation != false (container \"app\" must set securityContext.allowPrivilegeEscalation=false), unrestricted capabilities (container \"app\" must set securityContext.capabilities.drop=[\"ALL\"]), runAsNonRoot != true (pod or container \"app\" must set securityContext.runAsNonRoot=true), seccompProfile (pod or container \"app\" must set securityContext.seccompProfile.type to \"RuntimeDefault\" or \"Localhost\")"
healed:
  pod/app-xxxxxxxxxx-xxxxx -n restricted:
    conditions:
      PodScheduled:
        status: "True"
