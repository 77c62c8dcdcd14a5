//! Questions about pods and their claims that several parts ask.

use k8s_openapi::api::core::v1::{PersistentVolumeClaim, Pod, PodCondition, PodSpec};
use kube::ResourceExt;

pub fn phase(pod: &Pod) -> &str {
    pod.status.as_ref().and_then(|status| status.phase.as_deref()).unwrap_or_default()
}

pub fn node(pod: &Pod) -> Option<&str> {
    pod.spec.as_ref()?.node_name.as_deref()
}

pub fn condition<'a>(pod: &'a Pod, name: &str) -> Option<&'a PodCondition> {
    pod.status.as_ref()?.conditions.as_ref()?.iter().find(|found| found.type_ == name)
}

pub fn is_ready(pod: &Pod) -> bool {
    condition(pod, "Ready").is_some_and(|ready| ready.status == "True")
}

/// Whether it is the kubelet's copy of a pod that it runs from a file.
pub fn is_mirror(pod: &Pod) -> bool {
    pod.annotations().contains_key("kubernetes.io/config.mirror")
}

/// What the scheduler has said of the pod, if it has not placed it.
pub fn verdict(pod: &Pod) -> &str {
    condition(pod, "PodScheduled").and_then(|found| found.message.as_deref()).unwrap_or_default()
}

/// Whether the pod counts against its node's room.
pub fn takes_room(pod: &Pod, node_name: &str) -> bool {
    node(pod) == Some(node_name) && !matches!(phase(pod), "Succeeded" | "Failed")
}

/// Whether the default scheduler has yet to say anything about a pod that is its own.
pub fn is_undecided(pod: &Pod) -> bool {
    let is_its_own = pod.spec.as_ref().is_some_and(|spec| spec.scheduler_name.as_deref() == Some("default-scheduler"));
    is_its_own && node(pod).is_none() && condition(pod, "PodScheduled").is_none()
}

/// The names of the pod's claims, those of generic ephemeral volumes included.
pub fn claims(pod: &Pod) -> Vec<String> {
    let volumes = pod.spec.iter().flat_map(|spec| spec.volumes.iter().flatten());
    volumes
        .filter_map(|volume| match &volume.persistent_volume_claim {
            Some(claim) => Some(claim.claim_name.clone()),
            None => volume.ephemeral.as_ref().map(|_| format!("{}-{}", pod.name_any(), volume.name)),
        })
        .collect()
}

pub fn is_bound(claim: &PersistentVolumeClaim) -> bool {
    claim.status.as_ref().is_some_and(|status| status.phase.as_deref() == Some("Bound"))
}

/// What must exist before a pod's containers can start.
#[derive(Default)]
pub struct Required<'a> {
    pub config_maps: Vec<&'a str>,
    pub secrets: Vec<&'a str>,
}

pub fn required(spec: &PodSpec) -> Required<'_> {
    fn add<'a>(names: &mut Vec<&'a str>, reference: Option<(&'a String, Option<bool>)>) {
        names.extend(reference.filter(|(_, optional)| *optional != Some(true)).map(|(name, _)| name.as_str()));
    }
    let Required { mut config_maps, mut secrets } = Required::default();
    for volume in spec.volumes.iter().flatten() {
        add(&mut config_maps, volume.config_map.as_ref().map(|found| (&found.name, found.optional)));
        add(&mut secrets, volume.secret.as_ref().and_then(|found| Some((found.secret_name.as_ref()?, found.optional))));
        for source in volume.projected.iter().flat_map(|projected| projected.sources.iter().flatten()) {
            add(&mut config_maps, source.config_map.as_ref().map(|found| (&found.name, found.optional)));
            add(&mut secrets, source.secret.as_ref().map(|found| (&found.name, found.optional)));
        }
    }
    for container in spec.init_containers.iter().flatten().chain(&spec.containers) {
        for source in container.env_from.iter().flatten() {
            add(&mut config_maps, source.config_map_ref.as_ref().map(|found| (&found.name, found.optional)));
            add(&mut secrets, source.secret_ref.as_ref().map(|found| (&found.name, found.optional)));
        }
        for source in container.env.iter().flatten().filter_map(|variable| variable.value_from.as_ref()) {
            add(&mut config_maps, source.config_map_key_ref.as_ref().map(|found| (&found.name, found.optional)));
            add(&mut secrets, source.secret_key_ref.as_ref().map(|found| (&found.name, found.optional)));
        }
    }
    Required { config_maps, secrets }
}
