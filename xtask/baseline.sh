#!/usr/bin/env bash
# What a competent user writes today: create a kind cluster, reproduce the six core states with
# kubectl, one after another, and delete the cluster. It proves no hold and no fix.
#
# Usage: baseline.sh KIND_CONFIG, with kind and kubectl on PATH and KIND_EXPERIMENTAL_PROVIDER set.
set -euo pipefail
scratch=$(mktemp -d)
export KUBECONFIG=$scratch/kubeconfig KUBECACHEDIR=$scratch/cache KIND_CLUSTER_NAME=standstill-baseline-$$
default=storageclass.kubernetes.io/is-default-class
manifests=$(dirname "$0")/../manifests

finish() {
  # Killing first skips podman's ten-second wait for a clean shutdown.
  "$KIND_EXPERIMENTAL_PROVIDER" kill "$KIND_CLUSTER_NAME-control-plane" || true
  kind delete cluster --quiet
  rm -rf "$scratch"
}

poll() { # KUBECTL_ARGUMENTS...: asks once a second until there is an answer, and prints it
  for _ in {1..90}; do
    kubectl -n "$namespace" "$@" | grep . && return
    sleep 1
  done
  return 1
}

begin() { # NAMESPACE MANIFEST...
  namespace=$1
  shift
  kubectl create namespace "$namespace"
  for manifest; do
    # A pod is refused until its namespace has the default service account.
    [[ $manifest != pods/* ]] || poll get serviceaccount default --ignore-not-found -o name
    kubectl -n "$namespace" apply -f "$manifests/$manifest.yaml"
  done
}

end() { # [EVENT_REASON]
  [[ $# == 0 ]] || poll get events --field-selector "reason=$1" -o 'jsonpath={.items[*].message}'
  kubectl delete namespace "$namespace" --wait=false
}

trap finish EXIT
kind create cluster --quiet --config "$1"
kubectl wait --for=condition=Ready nodes --all --timeout=60s

kubectl annotate storageclass standard "$default-"
begin no-default-class claims/data
end FailedBinding
kubectl annotate storageclass standard "$default=true"

begin first-consumer claims/data
end WaitForFirstConsumer

begin unschedulable claims/data pods/consumer-on-ssd
end WaitForPodScheduled

begin missing-provisioner classes/fast-ebs claims/data-fast
end ExternalProvisioning

# A built image has no provisioner of its own, so there is nothing to scale down, and the last claim is static.
begin scaled-down claims/data pods/consumer
end ExternalProvisioning

begin completed-pod volumes/bound pods/consumer-that-ends
poll get pods --field-selector status.phase=Succeeded -o name
kubectl -n "$namespace" delete pvc data --wait=false
# No event marks this state, so look again after a second.
sleep 1
kubectl -n "$namespace" get pvc data --no-headers | grep Terminating
end
