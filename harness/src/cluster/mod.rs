//! A running cluster. This is the only module that knows which backend is behind it.

pub mod access;
pub mod apply;
pub mod deadline;
pub mod doctor;
mod embedded;
mod fault;
mod guard;
pub mod host;
pub mod kind;
pub mod kinds;
mod node_change;
pub mod object;
mod packages;
pub mod pod;
mod probe;
pub mod process;
pub mod purge;
mod rest;
mod room;
pub mod scratch;
pub mod snapshot;
pub mod stand_in;
mod start;
pub mod watch;
pub mod yardstick;

use std::collections::HashMap;
use std::fmt;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

use kube::Client;
use tokio::task::JoinSet;

use self::access::Access;
use self::kinds::Kinds;
use crate::error::{Error, Result};
use crate::suite::layout::Layout;
use crate::suite::step::NodeFault;
use crate::text::tail;

/// Holds the probes, the ballast and the registry.
pub const OWN_NAMESPACE: &str = "standstill";
/// On every node before scenarios start.
pub const WORKLOAD_IMAGE: &str = "busybox:1.37";

/// Dropping it tears the cluster down.
pub struct Cluster {
    pub layout: Layout,
    pub client: Client,
    pub kinds: Kinds,
    pub access: Access,
    faults: Mutex<HashMap<String, NodeFault>>,
    is_scheduler_paused: AtomicBool,
    prober: tokio::sync::Mutex<probe::Prober>,
    stand_ins: tokio::sync::Mutex<JoinSet<Result<()>>>,
    // These three are dropped in this order: each lives in the next.
    machines: Machines,
    _folder: tempfile::TempDir,
    _scratch: Arc<scratch::Scratch>,
}

enum Machines {
    Embedded(embedded::ControlPlane),
    Kind(kind::Nodes),
}

impl Machines {
    async fn death(&self) -> Error {
        match self {
            Self::Embedded(plane) => plane.death().await,
            Self::Kind(nodes) => nodes.death().await,
        }
    }
}

impl Cluster {
    fn real_nodes(&self) -> Option<&kind::Nodes> {
        match &self.machines {
            Machines::Kind(nodes) if self.layout != Layout::Simulated => Some(nodes),
            _ => None,
        }
    }

    pub fn has_kubelets(&self) -> bool {
        self.real_nodes().is_some()
    }

    pub fn has_real_provisioner(&self) -> bool {
        self.real_nodes().is_some_and(kind::Nodes::is_published)
    }

    /// Runs `work`, unless a part of the cluster dies first. Then that is the error.
    pub async fn supervise<T>(&self, work: impl Future<Output = Result<T>>) -> Result<T> {
        let stand_in_failure = async {
            match self.stand_ins.lock().await.join_next().await {
                Some(Ok(Err(error))) => Error::setup(format!("a stand-in failed: {error}")),
                Some(Err(panic)) => Error::setup(format!("a stand-in failed: {panic}")),
                _ => std::future::pending().await,
            }
        };
        let error = tokio::select! {
            biased;
            death = self.machines.death() => return Err(death),
            result = work => match result {
                Err(error @ Error::Setup(_)) => error,
                other => return other,
            },
            error = stand_in_failure => error,
        };
        // A refused connection is noticed a moment before the death that caused it.
        Err(tokio::time::timeout(std::time::Duration::from_secs(2), self.machines.death()).await.unwrap_or(error))
    }

    async fn log(&self, component: Component) -> String {
        match &self.machines {
            Machines::Embedded(plane) => plane.log(component),
            Machines::Kind(nodes) => nodes.log(component).await,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Component {
    Etcd,
    ApiServer,
    ControllerManager,
    Scheduler,
    Kubelet(&'static str),
    Node(&'static str),
}

impl Component {
    const CONTROL_PLANE: [Self; 4] = [Self::Etcd, Self::ApiServer, Self::ControllerManager, Self::Scheduler];

    fn died(self, log: &str) -> Error {
        Error::setup(format!("{self} died. Its last lines:{}", tail(log)))
    }
}

impl fmt::Display for Component {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Etcd => f.write_str("etcd"),
            Self::ApiServer => f.write_str("kube-apiserver"),
            Self::ControllerManager => f.write_str("kube-controller-manager"),
            Self::Scheduler => f.write_str("kube-scheduler"),
            Self::Kubelet(node) => write!(f, "the kubelet of {node}"),
            Self::Node(node) => write!(f, "the kind node {node}"),
        }
    }
}

/// GETs a path that is not an object.
async fn ask(client: &Client, path: &str) -> kube::Result<String> {
    client.request_text(http::Request::get(path).body(Vec::new()).map_err(kube::Error::HttpError)?).await
}
