//! The free room on a node, which is the same on every host so that the scheduler's verdicts are too.

use std::collections::BTreeMap;

use k8s_openapi::api::core::v1::{Node, Pod};
use k8s_openapi::apimachinery::pkg::api::resource::Quantity;
use kube::api::{ListParams, PostParams};
use kube::{Api, Client, ResourceExt};
use serde_json::{Value, json};

use super::object::typed;
use super::{OWN_NAMESPACE, WORKLOAD_IMAGE, pod};
use crate::error::{Error, Result};

/// As much as a two-core engine has left beside kind's own pods.
pub const FREE_ROOM: Room = Room { millicores: 1000, memory: 1 << 30, storage: 10 << 30 };
/// The kubelet's default.
pub const MAX_PODS: usize = 110;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Room {
    pub millicores: i64,
    pub memory: i64,
    pub storage: i64,
}

impl Room {
    fn of(resources: Option<&BTreeMap<String, Quantity>>) -> Self {
        let amount = |name: &str| resources.and_then(|all| thousandths(&all.get(name)?.0)).unwrap_or_default();
        Self { millicores: amount("cpu"), memory: amount("memory") / 1000, storage: amount("ephemeral-storage") / 1000 }
    }

    fn minus(self, other: Self) -> Self {
        Self {
            millicores: self.millicores - other.millicores,
            memory: self.memory - other.memory,
            storage: self.storage - other.storage,
        }
    }

    pub fn quantities(self) -> Value {
        let bytes = |bytes: i64| if bytes % 1024 == 0 { format!("{}Ki", bytes / 1024) } else { bytes.to_string() };
        json!({"cpu": format!("{}m", self.millicores), "memory": bytes(self.memory), "ephemeral-storage": bytes(self.storage)})
    }
}

/// Reads a quantity in the API server's canonical spelling: a whole number and a suffix.
fn thousandths(quantity: &str) -> Option<i64> {
    let (number, suffix) = quantity.split_at(quantity.find(|c: char| !c.is_ascii_digit()).unwrap_or(quantity.len()));
    let power = |suffixes: [&str; 5]| (1..).zip(suffixes).find(|(_, known)| *known == suffix).map(|(power, _)| power);
    let unit = match suffix {
        "m" => 1,
        "" => 1000,
        _ if suffix.ends_with('i') => 1000 * 1024_i64.pow(power(["Ki", "Mi", "Gi", "Ti", "Pi"])?),
        _ => 1000 * 1000_i64.pow(power(["k", "M", "G", "T", "P"])?),
    };
    number.parse::<i64>().ok()?.checked_mul(unit)
}

/// A kind node is as large as its engine. An idle pod on each one requests all but `FREE_ROOM`.
pub async fn place_ballast(client: &Client) -> Result<()> {
    let pods = Api::<Pod>::all(client.clone()).list(&ListParams::default()).await?;
    for node in Api::<Node>::all(client.clone()).list(&ListParams::default()).await? {
        let name = node.name_any();
        let specs = pods.iter().filter(|found| pod::takes_room(found, &name)).filter_map(|found| found.spec.as_ref());
        let requests = specs
            .flat_map(|spec| &spec.containers)
            .map(|found| Room::of(found.resources.as_ref().and_then(|all| all.requests.as_ref())));
        let free =
            requests.fold(Room::of(node.status.as_ref().and_then(|status| status.allocatable.as_ref())), Room::minus);
        let ballast = free.minus(FREE_ROOM);
        if ballast.millicores.min(ballast.memory).min(ballast.storage) < 0 {
            return Err(Error::setup(format!(
                "{name} has {} free, and scenarios count on {}\n  = give the container engine more",
                free.quantities(),
                FREE_ROOM.quantities()
            )));
        }
        let ballast: Pod = typed(json!({
            "metadata": {"name": format!("ballast-{name}")},
            "spec": {
                "nodeName": name,
                "hostNetwork": true,
                "automountServiceAccountToken": false,
                "priorityClassName": "system-node-critical",
                "tolerations": [{"operator": "Exists"}],
                "containers": [{
                    "name": "ballast",
                    "image": WORKLOAD_IMAGE,
                    "command": ["sleep", "infinity"],
                    "resources": {"requests": ballast.quantities()},
                }],
            },
        }));
        Api::namespaced(client.clone(), OWN_NAMESPACE).create(&PostParams::default(), &ballast).await?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn canonical_quantities_are_read_exactly() {
        for (text, thousandths) in [("950m", 950), ("2", 2000), ("70Mi", 73_400_320_000), ("5k", 5_000_000)] {
            assert_eq!(super::thousandths(text), Some(thousandths), "{text}");
        }
    }
}
