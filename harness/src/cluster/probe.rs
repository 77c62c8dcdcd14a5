//! Proof that the components are answering now. Without it, a dead one would pass for a silent one.

use std::time::{Duration, Instant};

use k8s_openapi::api::apps::v1::ReplicaSet;
use k8s_openapi::api::core::v1::Pod;
use kube::api::{DeleteParams, Patch, PatchParams, PostParams};
use kube::runtime::watcher::Config;
use kube::{Api, Client, ResourceExt};
use serde_json::json;

use super::object::typed;
use super::watch::Watch;
use super::{Cluster, Component, OWN_NAMESPACE, WORKLOAD_IMAGE, ask, pod};
use crate::error::{Error, Result};
use crate::text::tail;

/// A live component answers in milliseconds, also on a busy machine.
const PATIENCE: Duration = Duration::from_secs(20);

/// The watches on which the answers arrive. They stay open, since each new one costs a list and a connection.
pub(super) struct Prober {
    pods: Watch<Pod>,
    sets: Watch<ReplicaSet>,
    sent: u32,
    /// When the last probe that was answered began.
    proven: Option<Instant>,
}

impl Prober {
    pub fn new(client: &Client) -> Self {
        Self {
            pods: Watch::unopened(Api::namespaced(client.clone(), OWN_NAMESPACE), Config::default()),
            sets: Watch::unopened(Api::namespaced(client.clone(), OWN_NAMESPACE), Config::default()),
            sent: 0,
            proven: None,
        }
    }
}

impl Cluster {
    /// Has the scheduler and the controller manager each answer something new.
    ///
    /// That also orders their caches after everything that was written before.
    pub async fn probe(&self) -> Result<()> {
        self.resume_scheduler().await?;
        let asked = Instant::now();
        let Prober { pods, sets, sent, proven } = &mut *self.prober.lock().await;
        // One probe serves everyone who had asked before it began.
        if *proven > Some(asked) {
            return Ok(());
        }
        let began = Instant::now();
        *sent += 1;
        let (scheduler, controllers) = tokio::join!(
            tokio::time::timeout(PATIENCE, self.probe_scheduler(pods)),
            tokio::time::timeout(PATIENCE, self.probe_controllers(sets, *sent)),
        );
        let silent: &[_] = match (scheduler, controllers) {
            (Ok(Ok(())), Ok(Ok(()))) => {
                *proven = Some(began);
                return Ok(());
            }
            // Every probe passes through these two.
            _ if !self.answers("/livez/ping").await => &[Component::ApiServer],
            _ if !self.answers("/livez/etcd").await => &[Component::Etcd],
            (Ok(scheduler), Ok(controllers)) => return scheduler.and(controllers),
            (Err(_), Ok(_)) => &[Component::Scheduler],
            (Ok(_), Err(_)) => &[Component::ControllerManager],
            (Err(_), Err(_)) => &[Component::Scheduler, Component::ControllerManager],
        };
        Err(self.silence_of(silent).await)
    }

    /// If `work` fails and a component is silent, that is the better explanation.
    pub async fn or_blame<T>(&self, work: impl Future<Output = Result<T>>) -> Result<T> {
        let result = work.await;
        if result.is_err() {
            self.probe().await?;
        }
        result
    }

    pub async fn probe_kubelets(&self) -> Result<()> {
        for node in self.layout.nodes().iter().filter(|_| self.has_kubelets()) {
            let path = format!("/api/v1/nodes/{}/proxy/healthz", node.name);
            if !matches!(tokio::time::timeout(PATIENCE, ask(&self.client, &path)).await, Ok(Ok(_))) {
                return Err(self.silence_of(&[Component::Kubelet(node.name)]).await);
            }
        }
        Ok(())
    }

    async fn answers(&self, path: &str) -> bool {
        matches!(tokio::time::timeout(Duration::from_secs(3), ask(&self.client, path)).await, Ok(Ok(_)))
    }

    async fn silence_of(&self, components: &[Component]) -> Error {
        let mut messages = Vec::new();
        for component in components {
            let log = tail(&self.log(*component).await);
            messages.push(format!("{component} has not answered for {} s. Its last lines:{log}", PATIENCE.as_secs()));
        }
        Error::setup(messages.join("\n"))
    }

    /// The scheduler turns down a pod that fits nowhere.
    async fn probe_scheduler(&self, watch: &mut Watch<Pod>) -> Result<()> {
        let pods = Api::<Pod>::namespaced(self.client.clone(), OWN_NAMESPACE);
        let probe = typed(json!({
            "metadata": {"generateName": "probe-"},
            "spec": {
                "nodeSelector": {"standstill.example/nowhere": "true"},
                "automountServiceAccountToken": false,
                "containers": [{"name": "probe", "image": WORKLOAD_IMAGE}],
            },
        }));
        let name = pods.create(&PostParams::default(), &probe).await?.name_any();
        watch.until(|watch| watch.get(OWN_NAMESPACE, &name).is_some_and(|probe| !pod::is_undecided(probe))).await?;
        pods.delete_opt(&name, &DeleteParams::default().grace_period(0)).await?;
        Ok(())
    }

    /// The controller manager notes a new generation of a ReplicaSet that has no replicas.
    async fn probe_controllers(&self, watch: &mut Watch<ReplicaSet>, number: u32) -> Result<()> {
        let sets = Api::<ReplicaSet>::namespaced(self.client.clone(), OWN_NAMESPACE);
        let change = Patch::Merge(json!({"spec": {"minReadySeconds": number}}));
        let sent = sets.patch("probe", &PatchParams::default(), &change).await?.metadata;
        // A restored set counts its generations from the start again.
        let is_noted = |set: &ReplicaSet| {
            set.metadata.uid == sent.uid
                && set.status.as_ref().and_then(|status| status.observed_generation) >= sent.generation
        };
        watch.until(|watch| watch.iter().any(is_noted)).await
    }
}
