//! Real faults of a kind node.

use super::Nodes;
use crate::error::Result;
use crate::suite::step::NodeFault;

const CONFIG: &str = "/var/lib/kubelet/config.yaml";

impl Nodes {
    pub async fn change_fault(&self, node: &str, from: NodeFault, to: NodeFault, ceiling: Option<usize>) -> Result<()> {
        // Undoing is idempotent, because the change that it undoes may have been cut short.
        let mut script = format!(
            "[ ! -e {CONFIG}.healthy ] || mv {CONFIG}.healthy {CONFIG}
             for file in /etc/cni/net.d/*.off; do [ ! -e $file ] || mv $file ${{file%.off}}; done\n"
        );
        // A soft threshold sets the condition at once, and its grace period keeps the kubelet
        // from evicting the cluster's own pods or deleting images.
        let threshold = |signal| format!("evictionSoft: {{{signal}: 1Pi}}\nevictionSoftGracePeriod: {{{signal}: 24h}}");
        let setting = match to {
            NodeFault::None => None,
            // With no pod network the runtime reports itself as not ready at once.
            // A runtime that has stopped is given 30 s first, and takes the kubelet's health with it.
            NodeFault::NotReady => {
                script += "for file in /etc/cni/net.d/*.conflist; do mv $file $file.off; done\n";
                None
            }
            NodeFault::DiskPressure => Some(threshold("nodefs.available")),
            NodeFault::MemoryPressure => Some(threshold("memory.available")),
            NodeFault::PidPressure => Some(threshold("pid.available")),
            NodeFault::PodCeiling => ceiling.map(|pods| format!("maxPods: {pods}")),
        };
        if let Some(setting) = setting {
            script += &format!("cp {CONFIG} {CONFIG}.healthy\necho '{setting}' >>{CONFIG}\n");
        }
        // A new kubelet also looks at the runtime now, not at its next five-second tick.
        if from != to || ceiling.is_some() {
            script += "systemctl restart kubelet";
        }
        self.shell(node, &script).await.map(drop)
    }
}
