//! Faults of nodes. Whoever reports them, it is the real node controller that taints the node.

use k8s_openapi::api::core::v1::{Node, Pod};
use kube::Api;
use kube::api::ListParams;

use super::watch::Watch;
use super::{Cluster, Component, pod, stand_in};
use crate::error::Result;
use crate::suite::step::NodeFault;

/// Each fault, the condition that shows it, and the taint that follows.
const SIGNS: [(NodeFault, &str, &str); 4] = [
    (NodeFault::MemoryPressure, "MemoryPressure", "node.kubernetes.io/memory-pressure"),
    (NodeFault::DiskPressure, "DiskPressure", "node.kubernetes.io/disk-pressure"),
    (NodeFault::PidPressure, "PIDPressure", "node.kubernetes.io/pid-pressure"),
    (NodeFault::NotReady, "Ready", "node.kubernetes.io/not-ready"),
];

/// The conditions and statuses of a node that has `fault` and no other.
pub fn conditions(fault: NodeFault) -> [(&'static str, &'static str); 4] {
    SIGNS.map(|(shown, name, _)| (name, if (shown == fault) != (name == "Ready") { "True" } else { "False" }))
}

/// Whether `node` shows `fault` and no other, in both its conditions and its taints.
pub fn shows(node: &Node, fault: NodeFault) -> bool {
    let reported: Vec<_> = node.status.iter().flat_map(|status| status.conditions.iter().flatten()).collect();
    let taints: Vec<_> = node.spec.iter().flat_map(|spec| spec.taints.iter().flatten()).collect();
    conditions(fault)
        .iter()
        .all(|(name, status)| reported.iter().any(|found| found.type_ == *name && found.status == *status))
        && SIGNS.iter().all(|(shown, _, key)| taints.iter().any(|taint| taint.key == *key) == (*shown == fault))
}

impl Cluster {
    /// Gives a node `fault` in place of the one that it has, and waits until the control plane knows.
    pub async fn set_fault(&self, name: &str, fault: NodeFault) -> Result<()> {
        // Noted first, so that a change that is cut short is still undone.
        let before = self.faults.lock().expect("never poisoned").insert(name.to_owned(), fault).unwrap_or_default();
        let ceiling = if fault == NodeFault::PodCeiling { Some(self.count_pods(name).await?) } else { None };
        match self.real_nodes() {
            Some(nodes) => nodes.change_fault(name, before, fault, ceiling).await?,
            None => stand_in::node::report(&self.client, self.layout, name, fault, ceiling).await?,
        }
        let has_ceiling = |node: &Node| {
            let pods = node
                .status
                .as_ref()
                .and_then(|status| status.allocatable.as_ref()?.get("pods")?.0.parse::<usize>().ok());
            // The roomy node's thousand is spelt `1k`.
            if ceiling.is_some() { pods == ceiling } else { pods.is_none_or(|pods| pods >= super::room::MAX_PODS) }
        };
        let mut node = Watch::<Node>::named(Api::all(self.client.clone()), name).await?;
        node.until(|node| node.iter().any(|node| shows(node, fault) && has_ceiling(node))).await?;
        if ceiling.is_some() && self.runs_control_plane(name) {
            self.await_mirror_pods().await?;
        }
        if fault == NodeFault::None {
            self.faults.lock().expect("never poisoned").remove(name);
        }
        Ok(())
    }

    /// A kubelet may publish the control plane's pods only after 90 s, or when it restarts, so those are not looked up.
    async fn count_pods(&self, node: &str) -> Result<usize> {
        let pods = Api::<Pod>::all(self.client.clone()).list(&ListParams::default()).await?;
        let ordinary = pods.iter().filter(|found| pod::takes_room(found, node) && !pod::is_mirror(found)).count();
        Ok(ordinary + if self.runs_control_plane(node) { Component::CONTROL_PLANE.len() } else { 0 })
    }

    fn runs_control_plane(&self, node: &str) -> bool {
        self.has_kubelets() && self.layout.nodes().iter().any(|plan| plan.name == node && plan.control_plane)
    }

    pub(super) async fn lift_faults(&self) -> Result<()> {
        let faulty: Vec<_> = self.faults.lock().expect("never poisoned").keys().cloned().collect();
        for name in faulty {
            self.set_fault(&name, NodeFault::None).await?;
        }
        Ok(())
    }
}
