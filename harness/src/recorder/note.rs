//! The liberties that are taken with the input. Each is told to the user.

use indexmap::IndexMap;
use serde::Serialize;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Liberty {
    NamespaceCreated,
    Named,
    HookLeftOut,
    SecretRepeated,
    CronJobRunOnce,
    NodesReplaced,
    NodeCompleted,
    NodeLeftOut,
    ClassReplaced,
    MadeByCluster,
    OwnerDropped,
    DeletionDropped,
    Rescheduled,
    AddressDropped,
    ClaimUnbound,
    OwnWebhookLeftOut,
    CalloutLeftOut,
    CalloutConfined,
    HostPathMoved,
}

impl Liberty {
    pub fn text(self) -> &'static str {
        match self {
            Self::NamespaceCreated => "created, since the input only uses it",
            Self::Named => "named after its generateName",
            Self::HookLeftOut => "left out, as a Helm hook that no install or upgrade runs",
            Self::SecretRepeated => "given twice, and the last one counts",
            Self::CronJobRunOnce => "suspended, and run once as a Job",
            Self::NodesReplaced => "in place of the test cluster's node-1",
            Self::NodeCompleted => "made ready and roomy where its status does not say otherwise",
            Self::NodeLeftOut => "left out, since containers need a real node",
            Self::ClassReplaced => "in place of the test cluster's default class",
            Self::MadeByCluster => "left out, since the cluster makes its own",
            Self::OwnerDropped => "applied without its owner references, or it would be collected as garbage",
            Self::DeletionDropped => "exported while being deleted, and applied as a live object",
            Self::Rescheduled => "scheduled anew, since its node is not in the input",
            Self::AddressDropped => "given a cluster IP from the test cluster's range",
            Self::ClaimUnbound => "applied unbound, since its volume is not in the input",
            Self::OwnWebhookLeftOut => {
                "left out, since its server comes before it in the input and does not start here"
            }
            Self::CalloutLeftOut => "not applied as a webhook or aggregated API, which could be called beyond loopback",
            Self::CalloutConfined => "cut off from its server, so that nothing is called beyond loopback",
            Self::HostPathMoved => "given another hostPath, so that reclaiming it deletes nothing on this machine",
        }
    }
}

/// The objects that each liberty was taken with.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Notes(IndexMap<Liberty, Vec<String>>);

impl Notes {
    pub fn add(&mut self, liberty: Liberty, subject: String) {
        let subjects = self.0.entry(liberty).or_default();
        if !subjects.contains(&subject) {
            subjects.push(subject);
        }
    }

    pub fn merge(&mut self, other: &Self) {
        for (liberty, subjects) in other.iter() {
            subjects.iter().for_each(|subject| self.add(liberty, subject.clone()));
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (Liberty, &[String])> {
        self.0.iter().map(|(liberty, subjects)| (*liberty, subjects.as_slice()))
    }
}
