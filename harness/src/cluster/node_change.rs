//! Changes to nodes, ordered before the scheduler's answer to them.
//!
//! Each component has its own copy of a node. When a change lets the scheduler place a pod, the kubelet may refuse
//! that pod by an older copy, and the controller manager may evict it for a taint that has gone.

use std::sync::atomic::Ordering;

use futures::future::try_join_all;
use k8s_openapi::api::core::v1::{Node, Pod};
use kube::api::{DeleteParams, ListParams, Patch, PatchParams, PostParams};
use kube::{Api, ResourceExt};
use serde_json::json;

use super::object::typed;
use super::watch::Watch;
use super::{Cluster, Machines, OWN_NAMESPACE, WORKLOAD_IMAGE, pod};
use crate::error::Result;

/// The controller manager puts this annotation back as soon as it sees a node without it.
pub const TTL: &str = "node.alpha.kubernetes.io/ttl";
/// On a node for as long as its kubelet is being asked.
const MARK: &str = "standstill.example/probe";

impl Cluster {
    /// Keeps the scheduler paused until the others have seen `change`. Only for a scenario that is alone.
    pub async fn changing_nodes<T>(&self, change: impl Future<Output = T>) -> Result<T> {
        self.is_scheduler_paused.store(true, Ordering::Relaxed);
        self.pause_scheduler(true).await?;
        let outcome = change.await;
        self.await_nodes_seen().await?;
        self.resume_scheduler().await.map(|()| outcome)
    }

    /// Does nothing unless a change is under way, or was cut short.
    pub(super) async fn resume_scheduler(&self) -> Result<()> {
        if self.is_scheduler_paused.load(Ordering::Relaxed) {
            self.pause_scheduler(false).await?;
            self.is_scheduler_paused.store(false, Ordering::Relaxed);
        }
        Ok(())
    }

    async fn pause_scheduler(&self, is_paused: bool) -> Result<()> {
        match &self.machines {
            Machines::Embedded(plane) => plane.pause_scheduler(is_paused),
            Machines::Kind(nodes) => nodes.pause_scheduler(is_paused).await?,
        }
        Ok(())
    }

    /// Returns when the controller manager and the kubelets have seen what was written to the nodes before.
    pub(super) async fn await_nodes_seen(&self) -> Result<()> {
        let nodes = Api::<Node>::all(self.client.clone()).list_metadata(&ListParams::default()).await?;
        let mut names: Vec<_> = nodes.iter().map(ResourceExt::name_any).collect();
        if self.has_kubelets() {
            names.retain(|name| self.layout.nodes().iter().any(|real| real.name == name));
        } else {
            // The controller manager has one watch for all of them.
            names.truncate(1);
        }
        try_join_all(names.iter().map(|name| self.await_seen(name))).await.map(drop)
    }

    async fn await_seen(&self, name: &str) -> Result<()> {
        let (nodes, params) = (Api::<Node>::all(self.client.clone()), PatchParams::default());
        let mark = self.has_kubelets().then(|| format!("{:08x}", fastrand::u32(..)));
        let question = json!({"metadata": {"annotations": {TTL: null}, "labels": {MARK: mark}}});
        match nodes.patch_metadata(name, &params, &Patch::Merge(question)).await {
            // The scenario's admission rules let nobody change the node.
            Err(kube::Error::Api(_)) => return Ok(()),
            asked => asked?,
        };
        let mut node = Watch::named(nodes.clone(), name).await?;
        node.until(|node| node.iter().all(|node| node.annotations().contains_key(TTL))).await?;
        if let Some(mark) = mark {
            while self.is_admitted_without(&mark, name).await? {}
            nodes.patch_metadata(name, &params, &Patch::Merge(json!({"metadata": {"labels": {MARK: null}}}))).await?;
        }
        Ok(())
    }

    /// Whether the kubelet takes a pod that may run only where `mark` is missing.
    async fn is_admitted_without(&self, mark: &str, node: &str) -> Result<bool> {
        let pods = Api::<Pod>::namespaced(self.client.clone(), OWN_NAMESPACE);
        let unmarked = json!({"matchExpressions": [{"key": MARK, "operator": "NotIn", "values": [mark]}]});
        let probe = typed(json!({
            "metadata": {"generateName": "probe-"},
            "spec": {
                "nodeName": node,
                "affinity": {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": [unmarked]}}},
                "tolerations": [{"operator": "Exists"}],
                "hostNetwork": true,
                "automountServiceAccountToken": false,
                "containers": [{"name": "probe", "image": WORKLOAD_IMAGE}],
            },
        }));
        let name = pods.create(&PostParams::default(), &probe).await?.name_any();
        let mut watch = Watch::named(pods.clone(), &name).await?;
        let is_refused = |probe: &Pod| pod::phase(probe) == "Failed";
        let is_answered = |probe: &Pod| is_refused(probe) || pod::condition(probe, "Initialized").is_some();
        watch.until(|watch| watch.iter().any(is_answered)).await?;
        pods.delete_opt(&name, &DeleteParams::default().grace_period(0)).await?;
        Ok(!watch.iter().any(is_refused))
    }
}
