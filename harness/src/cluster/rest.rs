//! Waits for the cluster's own parts to come to rest, so that none of them moves during a scenario.

use futures::future::try_join_all;
use k8s_openapi::api::apps::v1::{DaemonSet, Deployment, StatefulSet};
use k8s_openapi::api::core::v1::{Node, Pod};
use kube::{Api, ResourceExt};

use super::deadline::within;
use super::kinds::Kind;
use super::object::Object;
use super::stand_in::provisioner;
use super::watch::Watch;
use super::{Cluster, Component, fault, pod, purge};
use crate::error::Result;
use crate::suite::step::NodeFault;

impl Cluster {
    pub async fn await_rest(&self) -> Result<()> {
        self.or_blame(within(120, "the cluster's own pods", self.await_workloads())).await
    }

    /// Every workload has all of its pods ready, and no pod is on its way out.
    pub(super) async fn await_workloads(&self) -> Result<()> {
        let counts = [
            (Kind::of::<Deployment>(), "/spec/replicas", "/status/readyReplicas"),
            (Kind::of::<StatefulSet>(), "/spec/replicas", "/status/readyReplicas"),
            (Kind::of::<DaemonSet>(), "/status/desiredNumberScheduled", "/status/numberReady"),
        ];
        let workloads = counts.iter().map(async |(kind, wanted, ready)| {
            let is_at_rest = |workload: &Object| {
                let count = |path| workload.json.pointer(path).and_then(|count| count.as_i64()).unwrap_or(0);
                Some(count("/status/observedGeneration")) >= workload.metadata.generation
                    && count(ready) == count(wanted)
            };
            Watch::all(kind.api(&self.client, None)).await?.until(|all| all.iter().all(is_at_rest)).await
        });
        try_join_all(workloads).await?;
        let mut pods = Watch::<Pod>::all(Api::all(self.client.clone())).await?;
        let is_passing = |found: &Pod| {
            found.metadata.deletion_timestamp.is_some()
                || (provisioner::is_errand(&found.metadata) && matches!(pod::phase(found), "Pending" | "Running"))
        };
        pods.until(|pods| !pods.iter().any(is_passing)).await?;
        // A kubelet that restarts under a fault may refuse the pods that it ran. Their replacements leave them there.
        let own = Kind::of::<Pod>().api(&self.client, Some(provisioner::NAMESPACE));
        let is_refused = |found: &&Pod| {
            found.namespace().as_deref() == Some(provisioner::NAMESPACE) && pod::phase(found) == "Failed"
        };
        for refused in pods.iter().filter(is_refused) {
            purge::remove(&own, &refused.name_any()).await?;
        }
        Ok(())
    }

    pub(super) async fn await_nodes(&self) -> Result<()> {
        let mut nodes = Watch::<Node>::all(Api::all(self.client.clone())).await?;
        let count = self.layout.nodes().len();
        nodes.until(|nodes| nodes.iter().filter(|node| fault::shows(node, NodeFault::None)).count() == count).await
    }

    /// The scheduler counts the control plane's pods only once the kubelet has published them.
    pub(super) async fn await_mirror_pods(&self) -> Result<()> {
        let mut pods = Watch::all(Api::namespaced(self.client.clone(), "kube-system")).await?;
        pods.until(|pods| pods.iter().filter(|found| pod::is_mirror(found)).count() >= Component::CONTROL_PLANE.len())
            .await
    }
}
