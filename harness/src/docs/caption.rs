//! The line under a block that says where its output came from.

use std::fmt;

use crate::cluster::Cluster;
use crate::version::Version;

const OPENING: &str = "<sub>Kubernetes ";
const ENDINGS: [&str; 3] =
    [" on kind.</sub>", " on kind; provisioner simulated.</sub>", "; nodes and provisioner simulated.</sub>"];

#[derive(Debug, Clone, Copy)]
pub struct Caption {
    version: Version,
    /// Whether the marker asks for this very version.
    pinned: bool,
    ending: &'static str,
}

impl Caption {
    pub fn new(cluster: &Cluster, version: Version, pinned: bool) -> Self {
        let [real, real_nodes, simulated] = ENDINGS;
        let ending = match (cluster.has_kubelets(), cluster.has_real_provisioner()) {
            (true, true) => real,
            (true, false) => real_nodes,
            (false, _) => simulated,
        };
        Self { version, pinned, ending }
    }

    /// Whether `line` may stay under output that has not changed: it still tells of a run that gave it.
    pub fn can_leave(self, line: &str) -> bool {
        let version = ENDINGS.iter().find_map(|ending| line.strip_circumfix(OPENING, ending)?.parse().ok());
        version.is_some_and(|version: Version| !self.pinned || version == self.version)
    }
}

impl fmt::Display for Caption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{OPENING}{}{}", self.version, self.ending)
    }
}
