//! kind's cluster configuration.

use std::path::Path;

use serde_json::{Value, json};

use super::{Kit, built};
use crate::cluster::host::NodeImage;
use crate::suite::layout::NodePlan;
use crate::suite::settings::Settings;

/// A published image keeps kind's network, DNS and provisioner. Patches name no `apiVersion`:
/// kind silently drops one whose version is not the one that it writes for that release.
pub fn cluster(kit: &Kit, nodes: &[NodePlan], settings: &Settings, folder: &Path) -> Value {
    // A node that just misses its first report would stay not ready for ten seconds.
    let mut patches = vec![json!({"kind": "KubeletConfiguration", "nodeStatusUpdateFrequency": "1s"})];
    let mut networking = json!({});
    if kit.origin == NodeImage::Built {
        patches.extend(built::kubeadm_patches(kit.version, nodes.len()));
        networking = json!({"disableDefaultCNI": true, "kubeProxyMode": "none"});
    }
    json!({
        "kind": "Cluster",
        "apiVersion": "kind.x-k8s.io/v1alpha4",
        "featureGates": settings.feature_gates,
        "networking": networking,
        "kubeadmConfigPatches": patches.iter().map(Value::to_string).collect::<Vec<_>>(),
        "nodes": nodes.iter().map(|plan| node(kit, plan, folder)).collect::<Vec<_>>(),
    })
}

fn node(kit: &Kit, plan: &NodePlan, folder: &Path) -> Value {
    let (role, kind) =
        if plan.control_plane { ("control-plane", "InitConfiguration") } else { ("worker", "JoinConfiguration") };
    // Containers are named after the run, and nodes must not be.
    let name = json!({"kind": kind, "nodeRegistration": {"name": plan.name}});
    let mut node = json!({"role": role, "image": kit.image, "kubeadmConfigPatches": [name.to_string()]});
    if let Some(zone) = plan.zone {
        node["labels"] = json!({"topology.kubernetes.io/zone": zone});
    }
    if plan.control_plane && kit.kubectl.is_none() {
        node["extraMounts"] = json!([{"hostPath": folder, "containerPath": folder, "readOnly": true}]);
    }
    node
}
