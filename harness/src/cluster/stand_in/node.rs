//! Node objects with no machine behind them.

use futures::future::try_join_all;
use k8s_openapi::api::coordination::v1::Lease;
use k8s_openapi::api::core::v1::Node;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{MicroTime, Time};
use k8s_openapi::jiff::Timestamp;
use kube::api::{PartialObjectMeta, Patch, PatchParams, PostParams};
use kube::{Api, Client, ResourceExt};
use serde_json::{Value, json};

use crate::cluster::object::typed;
use crate::cluster::room::{FREE_ROOM, MAX_PODS, Room};
use crate::error::Result;
use crate::suite::layout::{Layout, NodePlan};
use crate::suite::step::NodeFault;

/// Enough that nothing but a mistake fails to fit.
const ROOMY: Room = Room { millicores: 64_000, memory: 256 << 30, storage: 1 << 40 };
const ROOMY_PODS: usize = 1000;

pub async fn register(client: &Client, layout: Layout) -> Result<()> {
    let nodes = Api::<Node>::all(client.clone());
    for plan in layout.nodes() {
        let node = node(plan, layout);
        nodes.create(&PostParams::default(), &node).await?;
        // Admission taints a new node as not ready, and the node controller would lift that only once it runs.
        // If it does run, it may write back the taints that it saw, so the node has its own from the start.
        let taints = json!({"spec": {"taints": node.spec.and_then(|spec| spec.taints)}});
        nodes.patch(plan.name, &PatchParams::default(), &Patch::Merge(taints)).await?;
    }
    Ok(())
}

fn node(plan: &NodePlan, layout: Layout) -> Node {
    let mut room = if layout == Layout::Simulated { ROOMY } else { FREE_ROOM }.quantities();
    room["pods"] = max_pods(layout).to_string().into();
    let taints = (plan.control_plane && layout == Layout::Zones)
        .then(|| json!([{"key": "node-role.kubernetes.io/control-plane", "effect": "NoSchedule"}]));
    let mut node: Node = typed(json!({
        "metadata": {
            "name": plan.name,
            "labels": {
                "kubernetes.io/hostname": plan.name,
                "kubernetes.io/os": "linux",
                "kubernetes.io/arch": "amd64",
                "beta.kubernetes.io/os": "linux",
                "beta.kubernetes.io/arch": "amd64",
            },
            "annotations": {"volumes.kubernetes.io/controller-managed-attach-detach": "true"},
        },
        "spec": {"taints": taints},
        "status": {"capacity": room, "allocatable": room, "conditions": conditions(NodeFault::None)},
    }));
    let role = plan.control_plane.then_some(("node-role.kubernetes.io/control-plane", ""));
    let zone = plan.zone.map(|zone| ("topology.kubernetes.io/zone", zone));
    node.labels_mut().extend(role.into_iter().chain(zone).map(|(key, value)| (key.into(), value.into())));
    node
}

fn max_pods(layout: Layout) -> usize {
    if layout == Layout::Simulated { ROOMY_PODS } else { MAX_PODS }
}

/// Statuses only: reasons and messages are the kubelet's to give.
fn conditions(fault: NodeFault) -> Vec<Value> {
    let now = Time(Timestamp::now());
    let condition =
        |(name, status)| json!({"type": name, "status": status, "lastHeartbeatTime": now, "lastTransitionTime": now});
    crate::cluster::fault::conditions(fault).map(condition).into()
}

/// Reports `fault` as a kubelet would. The real node controller then taints the node.
pub async fn report(
    client: &Client,
    layout: Layout,
    name: &str,
    fault: NodeFault,
    ceiling: Option<usize>,
) -> Result<()> {
    let pods = json!({"pods": ceiling.unwrap_or(max_pods(layout)).to_string()});
    let status = json!({"status": {"conditions": conditions(fault), "capacity": pods, "allocatable": pods}});
    Api::<Node>::all(client.clone()).patch_status(name, &PatchParams::default(), &Patch::Strategic(status)).await?;
    Ok(())
}

/// Renews every node's lease at the kubelet's pace, so that the node controller takes them for alive.
pub async fn heartbeat(client: Client) -> Result<()> {
    let (nodes, leases) = (Api::<Node>::all(client.clone()), Api::<Lease>::namespaced(client, "kube-node-lease"));
    let mut beat = tokio::time::interval(std::time::Duration::from_secs(10));
    beat.tick().await;
    loop {
        beat.tick().await;
        let renew = async |node: &PartialObjectMeta<Node>| {
            let spec = json!({"leaseDurationSeconds": 40, "renewTime": MicroTime(Timestamp::now())});
            let lease: Lease = typed(json!({"metadata": {"name": node.name_any()}, "spec": spec}));
            leases.patch(&node.name_any(), &PatchParams::apply("standstill").force(), &Patch::Apply(lease)).await
        };
        try_join_all(nodes.list_metadata(&Default::default()).await?.iter().map(renew).collect::<Vec<_>>()).await?;
    }
}
