//! The clusters that a scenario can ask for. They are alike on both backends.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The nodes of a cluster.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Layout {
    /// One node, `node-1`.
    #[default]
    Single,
    /// A tainted `control-plane`, `node-1` in `zone-a` and `node-2` in `zone-b`.
    Zones,
    /// One roomy node, `node-1`, on which no container ever starts.
    Simulated,
}

#[derive(Debug, Clone, Copy)]
pub struct NodePlan {
    pub name: &'static str,
    pub control_plane: bool,
    pub zone: Option<&'static str>,
}

impl Layout {
    pub fn nodes(self) -> &'static [NodePlan] {
        match self {
            Self::Single => &[NodePlan { name: "node-1", control_plane: true, zone: None }],
            Self::Simulated => &[NodePlan { name: "node-1", control_plane: false, zone: None }],
            Self::Zones => &[
                NodePlan { name: "control-plane", control_plane: true, zone: None },
                NodePlan { name: "node-1", control_plane: false, zone: Some("zone-a") },
                NodePlan { name: "node-2", control_plane: false, zone: Some("zone-b") },
            ],
        }
    }
}

impl std::fmt::Display for Layout {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}
