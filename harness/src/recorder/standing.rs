//! Where one object stands: whether some component still owes it a move, and if none does, whether it is stuck.

use std::fmt;

use k8s_openapi::api::core::v1::Pod;
use kube::ResourceExt;
use serde::Serialize;

use super::world::{Item, View, World};
use crate::cluster::pod;
use crate::record::observe::{items, waiting_reasons};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Standing {
    /// A controller, the scheduler or the node has yet to act or to speak.
    Moving,
    /// Nothing is wrong that this cluster can show.
    Clear,
    /// With an obstacle where Kubernetes does not say why.
    Stuck(Option<Obstacle>),
}

/// What standstill itself can see to be in the way.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", content = "name", rename_all = "kebab-case")]
pub enum Obstacle {
    NoScheduler(String),
    NoNode(String),
    NodeNotReady(String),
    NoConfigMap(String),
    NoSecret(String),
    NoVolume(String),
    UnboundClaim(String),
    /// The scheduler has chosen a node, and keeps silent for ten minutes while it waits for the volume.
    Provisioning(String),
    CsiDriver(String),
    NoEligibleNode,
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoScheduler(name) => write!(f, "it is addressed to the scheduler `{name}`, which is not running"),
            Self::NoNode(name) => write!(f, "it is pinned to the node `{name}`, which does not exist"),
            Self::NodeNotReady(name) => write!(f, "its node `{name}` is not ready"),
            Self::NoConfigMap(name) => write!(f, "it needs the ConfigMap `{name}`, which does not exist"),
            Self::NoSecret(name) => write!(f, "it needs the Secret `{name}`, which does not exist"),
            Self::NoVolume(name) => write!(f, "it names the volume `{name}`, which does not exist"),
            Self::UnboundClaim(name) => write!(f, "it has a node, but its claim `{name}` is not bound"),
            Self::Provisioning(name) => write!(f, "the scheduler waits for a volume to be made for its claim `{name}`"),
            Self::CsiDriver(name) => write!(f, "it has a node, and needs the CSI driver `{name}` to mount a volume"),
            Self::NoEligibleNode => f.write_str("no node meets its selector and tolerations, so it makes no pod"),
        }
    }
}

impl View<'_> {
    pub fn standing(&self, item: Item) -> Standing {
        let moving_if = |is_moving| if is_moving { Standing::Moving } else { Standing::Clear };
        match (item.kind.name(), item.phase()) {
            _ if !has_reacted(self.world, item) => Standing::Moving,
            // A victim of preemption.
            _ if item.object.metadata.deletion_timestamp.is_some() => moving_if(item.object.finalizers().is_empty()),
            ("Pod", "Pending") if item.spec()["nodeName"].is_null() => self.unplaced(item, &item.object.to()),
            ("Pod", _) if self.world.has_kubelets => self.under_kubelet(item),
            ("Pod", "Pending") => self.start_obstacle(item, &item.object.to()).map_or(Standing::Moving, stuck_on),
            ("PersistentVolumeClaim", "Pending" | "Lost") => self.unbound(item),
            ("PersistentVolume", "Released" | "Failed") => Standing::Stuck(None),
            ("Deployment", _) if self.has_warning(item) && self.children(item, "ReplicaSet").next().is_none() => {
                Standing::Stuck(None)
            }
            ("ReplicaSet" | "ReplicationController" | "StatefulSet" | "DaemonSet" | "Job", _) => self.pod_maker(item),
            _ => Standing::Clear,
        }
    }

    pub fn moving(&self) -> impl Iterator<Item = Item<'_>> {
        self.items.iter().copied().filter(|item| self.standing(*item) == Standing::Moving)
    }

    fn unplaced(&self, item: Item, pod: &Pod) -> Standing {
        let condition = pod::condition(pod, "PodScheduled");
        let scheduler = item.spec()["schedulerName"].as_str().unwrap_or_default();
        let claims = pod::claims(pod);
        let claims =
            || claims.iter().filter_map(|name| self.world.get("PersistentVolumeClaim", item.namespace(), name));
        let is_provisioning = |claim: &Item| {
            claim.phase() == "Pending" && claim.object.annotations().contains_key("volume.kubernetes.io/selected-node")
        };
        // A controller makes a pod's claim at about the same time as the pod, and the scheduler may see it late.
        let is_outdated = |verdict: &str| {
            claims().any(|claim| {
                let named = format!("persistentvolumeclaim \"{}\"", claim.name());
                verdict.contains(&format!("{named} not found")) || verdict.contains(&format!("create the {named}"))
            })
        };
        match (condition.and_then(|found| found.reason.as_deref()), claims().find(is_provisioning)) {
            (Some("SchedulingGated"), _) => Standing::Stuck(None),
            _ if scheduler != "default-scheduler" => stuck_on(Obstacle::NoScheduler(scheduler.into())),
            (_, Some(claim)) if !self.has_warning(item) || condition.is_none() => {
                stuck_on(Obstacle::Provisioning(claim.name().into()))
            }
            (_, claim) if condition.and_then(|found| found.message.as_deref()).is_some_and(is_outdated) => {
                claim.map_or(Standing::Moving, |claim| stuck_on(Obstacle::Provisioning(claim.name().into())))
            }
            (Some(_), _) if self.has_warning(item) && item.status()["nominatedNodeName"].is_null() => {
                Standing::Stuck(None)
            }
            _ => Standing::Moving,
        }
    }

    fn under_kubelet(&self, item: Item) -> Standing {
        match (item.phase(), waiting_reason(item)) {
            ("Failed", _) => Standing::Stuck(None),
            (_, Some(_)) | ("Pending", _) if self.has_warning(item) => Standing::Stuck(None),
            ("Pending", _) => self.node_obstacle(item).map_or(Standing::Moving, stuck_on),
            _ => Standing::Clear,
        }
    }

    fn node_obstacle(&self, item: Item) -> Option<Obstacle> {
        let name = item.spec()["nodeName"].as_str()?;
        match self.world.get("Node", "", name) {
            None => Some(Obstacle::NoNode(name.into())),
            Some(node) => (!node.holds("Ready")).then(|| Obstacle::NodeNotReady(name.into())),
        }
    }

    /// Why no kubelet could start the pod. The simulated one then leaves it pending too, but says nothing.
    fn start_obstacle(&self, item: Item, pod: &Pod) -> Option<Obstacle> {
        let (world, namespace, spec) = (self.world, item.namespace(), pod.spec.as_ref()?);
        let required = pod::required(spec);
        let config_map = required.config_maps.into_iter().find(|name| world.config_maps.get(namespace, name).is_none());
        let secret = required.secrets.into_iter().find(|name| world.secrets.get(namespace, name).is_none());
        let mount = |name: String| {
            let claim = world.get("PersistentVolumeClaim", namespace, &name).filter(|claim| claim.phase() == "Bound");
            match claim.and_then(|claim| world.get("PersistentVolume", "", claim.spec()["volumeName"].as_str()?)) {
                Some(volume) => Some(Obstacle::CsiDriver(volume.spec()["csi"]["driver"].as_str()?.into())),
                None => Some(Obstacle::UnboundClaim(name)),
            }
        };
        let inline = spec.volumes.iter().flatten().find_map(|volume| volume.csi.as_ref());
        (self.node_obstacle(item))
            .or(config_map.map(|name| Obstacle::NoConfigMap(name.into())))
            .or(secret.map(|name| Obstacle::NoSecret(name.into())))
            .or_else(|| pod::claims(pod).into_iter().find_map(mount))
            .or(inline.map(|source| Obstacle::CsiDriver(source.driver.clone())))
    }

    fn unbound(&self, claim: Item) -> Standing {
        let volume = |name: &str| self.world.get("PersistentVolume", "", name);
        let is_provisioned = volume(&format!("pvc-{}", claim.object.uid().unwrap_or_default())).is_some();
        match claim.spec()["volumeName"].as_str() {
            _ if is_provisioned => Standing::Moving,
            _ if self.events(claim).next().is_some() => Standing::Stuck(None),
            Some(name) if claim.phase() == "Pending" && volume(name).is_none() => {
                stuck_on(Obstacle::NoVolume(name.into()))
            }
            _ => Standing::Moving,
        }
    }

    fn pod_maker(&self, item: Item) -> Standing {
        let (spec, status) = (item.spec(), item.status());
        let wanted = match item.kind.name() {
            "Job" if spec["suspend"] == true || item.holds("Complete") || item.holds("Failed") => Some(0),
            "Job" => [&spec["parallelism"], &spec["completions"]].iter().filter_map(|count| count.as_u64()).min(),
            "DaemonSet" if status["observedGeneration"].is_null() => Some(1),
            "DaemonSet" if status["desiredNumberScheduled"] == 0 => return stuck_on(Obstacle::NoEligibleNode),
            "DaemonSet" => status["desiredNumberScheduled"].as_u64(),
            _ => spec["replicas"].as_u64(),
        };
        let pods: Vec<_> = self.children(item, "Pod").collect();
        let waits_in_line = spec["podManagementPolicy"] == "OrderedReady" && pods.iter().any(|pod| !pod.holds("Ready"));
        match self.has_warning(item) {
            _ if pods.len() as u64 >= wanted.unwrap_or_default() || waits_in_line => Standing::Clear,
            true => Standing::Stuck(None),
            false => Standing::Moving,
        }
    }
}

fn stuck_on(obstacle: Obstacle) -> Standing {
    Standing::Stuck(Some(obstacle))
}

/// Whether the object's controller has made its first move, which the objects after it must not overtake.
pub fn has_reacted(world: &World, item: Item) -> bool {
    let (spec, status) = (item.spec(), item.status());
    let is_observed = status["observedGeneration"].as_i64() >= item.object.metadata.generation;
    let has_moved = match item.kind.name() {
        // Admission taints each new node.
        "Node" => {
            let is_tainted = items(&spec["taints"]).any(|taint| taint["key"] == "node.kubernetes.io/not-ready");
            return !(is_tainted && item.holds("Ready"));
        }
        // Admission ignores a quota that has no status.
        "ResourceQuota" => status["hard"] == spec["hard"],
        "PersistentVolume" => item.phase() != "Pending",
        "Deployment" => {
            let has_pods = status["replicas"].as_u64().unwrap_or(0) >= spec["replicas"].as_u64().unwrap_or(0);
            is_observed && (has_pods || spec["paused"] == true || item.holds("ReplicaFailure"))
        }
        "ReplicaSet" | "ReplicationController" | "StatefulSet" | "DaemonSet" => is_observed,
        "Job" => !status["startTime"].is_null() || spec["suspend"] == true,
        _ => true,
    };
    has_moved || world.has_warning(item)
}

/// Why a container has not started, other than that it is on its way.
pub fn waiting_reason(pod: Item<'_>) -> Option<&str> {
    waiting_reasons(&pod.object.json).find(|reason| !matches!(*reason, "ContainerCreating" | "PodInitializing"))
}
