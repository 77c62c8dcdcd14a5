//! The simulated node agent: it starts no container, and tells controllers what they wait to hear about pods.

use futures::future::join_all;
use k8s_openapi::api::core::v1::{ConfigMap, Node, PersistentVolume, PersistentVolumeClaim, Pod, PodSpec, Secret};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;
use k8s_openapi::jiff::Timestamp;
use kube::api::{DeleteParams, PartialObjectMeta, Patch, PatchParams, Preconditions};
use kube::{Api, Client, ResourceExt};
use serde_json::{Value, json};

use super::{Handled, unless_refused};
use crate::cluster::pod::{claims, is_ready, phase};
use crate::cluster::watch::Watch;
use crate::error::Result;

struct World {
    pods: Watch<Pod>,
    nodes: Watch<Node>,
    claims: Watch<PersistentVolumeClaim>,
    volumes: Watch<PersistentVolume>,
    config_maps: Watch<PartialObjectMeta<ConfigMap>>,
    secrets: Watch<PartialObjectMeta<Secret>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Duty {
    FinishDeletion,
    Run,
    Succeed,
}

pub async fn run(client: Client) -> Result<()> {
    let (pods, nodes, claims, volumes, config_maps, secrets) = tokio::try_join!(
        Watch::all(Api::all(client.clone())),
        Watch::all(Api::all(client.clone())),
        Watch::all(Api::all(client.clone())),
        Watch::all(Api::all(client.clone())),
        Watch::all(Api::all(client.clone())),
        Watch::all(Api::all(client.clone())),
    )?;
    let mut world = World { pods, nodes, claims, volumes, config_maps, secrets };
    let mut handled = Handled::default();
    loop {
        let duties: Vec<_> = world
            .pods
            .iter()
            .filter_map(|pod| Some((pod, world.duty(pod)?)))
            .filter(|(pod, _)| !handled.has(*pod))
            .collect();
        duties.iter().for_each(|(pod, _)| handled.add(*pod));
        let acts: Vec<_> = duties.into_iter().map(|(pod, duty)| act(&client, pod, duty)).collect();
        join_all(acts).await.into_iter().collect::<kube::Result<()>>()?;
        tokio::select! {
            changed = world.pods.next() => changed,
            changed = world.nodes.next() => changed,
            changed = world.claims.next() => changed,
            changed = world.volumes.next() => changed,
            changed = world.config_maps.next() => changed,
            changed = world.secrets.next() => changed,
        }?;
        world.pods.catch_up()?;
        world.claims.catch_up()?;
        world.volumes.catch_up()?;
        world.config_maps.catch_up()?;
    }
}

impl World {
    fn duty(&self, pod: &Pod) -> Option<Duty> {
        let spec = pod.spec.as_ref()?;
        let node = self.nodes.get("", spec.node_name.as_ref()?)?;
        if let Some(grace) = pod.metadata.deletion_grace_period_seconds {
            return (grace > 0).then_some(Duty::FinishDeletion);
        }
        let mut conditions = node.status.iter().flat_map(|status| status.conditions.iter().flatten());
        if conditions.any(|found| found.type_ == "Ready" && found.status != "True") {
            return None;
        }
        match phase(pod) {
            "Pending" if self.can_start(pod, spec) => Some(if ends_at_once(spec) { Duty::Succeed } else { Duty::Run }),
            // The node controller marks pods as not ready along with their node, and leaves the way back to the kubelet.
            "Running" if !is_ready(pod) => Some(Duty::Run),
            _ => None,
        }
    }

    fn can_start(&self, pod: &Pod, spec: &PodSpec) -> bool {
        let namespace = pod.namespace().unwrap_or_default();
        let is_mountable = |name: &String| {
            let claim = self.claims.get(&namespace, name).filter(|claim| crate::cluster::pod::is_bound(claim));
            let volume = claim.and_then(|claim| self.volumes.get("", claim.spec.as_ref()?.volume_name.as_ref()?));
            volume.is_some_and(|volume| volume.spec.as_ref().is_some_and(|spec| spec.csi.is_none()))
        };
        let required = crate::cluster::pod::required(spec);
        claims(pod).iter().all(is_mountable)
            && spec.volumes.iter().flatten().all(|volume| volume.csi.is_none())
            && required.config_maps.iter().all(|name| self.config_maps.get(&namespace, name).is_some())
            && required.secrets.iter().all(|name| self.secrets.get(&namespace, name).is_some())
    }
}

fn ends_at_once(spec: &PodSpec) -> bool {
    spec.restart_policy.as_deref() != Some("Always")
        && spec
            .containers
            .iter()
            .all(|container| container.command.as_ref().is_some_and(|command| command == &["true"]))
}

async fn act(client: &Client, pod: &Pod, duty: Duty) -> kube::Result<()> {
    let pods = Api::<Pod>::namespaced(client.clone(), &pod.namespace().unwrap_or_default());
    if duty == Duty::FinishDeletion {
        let same_pod = Preconditions { uid: pod.uid(), resource_version: None };
        return unless_refused(
            pods.delete(&pod.name_any(), &DeleteParams::default().grace_period(0).preconditions(same_pod)).await,
        );
    }
    let status = json!({"metadata": {"uid": pod.uid()}, "status": status(pod, duty == Duty::Run)});
    unless_refused(pods.patch_status(&pod.name_any(), &PatchParams::default(), &Patch::Strategic(status)).await)
}

fn status(pod: &Pod, running: bool) -> Value {
    let now = Time(Timestamp::now());
    let ready = if running { "True" } else { "False" };
    let conditions = [("PodScheduled", "True"), ("Initialized", "True"), ("ContainersReady", ready), ("Ready", ready)]
        .map(|(name, status)| json!({"type": name, "status": status, "lastTransitionTime": now}));
    let state = match running {
        true => json!({"running": {"startedAt": now}}),
        false => json!({"terminated": {"exitCode": 0, "reason": "Completed", "startedAt": now, "finishedAt": now}}),
    };
    let containers = pod.spec.iter().flat_map(|spec| &spec.containers).map(|container| {
        json!({"name": container.name, "image": container.image, "imageID": "", "ready": running, "restartCount": 0, "state": state})
    });
    json!({
        "phase": if running { "Running" } else { "Succeeded" },
        "startTime": now,
        "conditions": conditions,
        "containerStatuses": containers.collect::<Vec<_>>(),
    })
}
