//! Proof that the components are answering now. Without it, a dead one would pass for a silent one.

use std::sync::atomic::{AtomicI32, Ordering};
use std::time::Duration;

use k8s_openapi::api::apps::v1::ReplicaSet;
use k8s_openapi::api::core::v1::Pod;
use kube::api::{DeleteParams, Patch, PatchParams, PostParams};
use kube::{Api, ResourceExt};
use serde_json::json;

use super::apply::Refusal;
use super::object::typed;
use super::watch::Watch;
use super::{Cluster, Component, OWN_NAMESPACE, WORKLOAD_IMAGE, ask, pod};
use crate::error::{Error, Result};
use crate::text::tail;

/// A live component answers in milliseconds, also on a busy machine.
const PATIENCE: Duration = Duration::from_secs(20);

impl Cluster {
    /// Has the scheduler and the controller manager each answer something new.
    ///
    /// That also orders their caches after everything that was written before.
    pub async fn probe(&self) -> Result<()> {
        let (scheduler, controllers) = tokio::join!(
            tokio::time::timeout(PATIENCE, self.probe_scheduler()),
            tokio::time::timeout(PATIENCE, self.probe_controllers()),
        );
        let silent: &[_] = match (scheduler, controllers) {
            (Ok(Ok(())), Ok(Ok(()))) => return Ok(()),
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
        for node in self.layout.nodes().iter().filter(|_| self.real_nodes().is_some()) {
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
    async fn probe_scheduler(&self) -> Result<()> {
        let pods = Api::<Pod>::namespaced(self.client.clone(), OWN_NAMESPACE);
        let probe = typed(json!({
            "metadata": {"generateName": "probe-"},
            "spec": {
                "nodeSelector": {"standstill.example/nowhere": "true"},
                "automountServiceAccountToken": false,
                "containers": [{"name": "probe", "image": WORKLOAD_IMAGE}],
            },
        }));
        let refused = |Refusal(why)| Error::setup(format!("the scheduler's probe was refused: {why}"));
        self.verdict_on(&pods, &probe).await?.map(drop).map_err(refused)
    }

    /// Creates `pod`, waits for the scheduler's decision, and deletes it again.
    pub async fn verdict_on(&self, pods: &Api<Pod>, pod: &Pod) -> Result<Result<Pod, Refusal>> {
        let name = match pods.create(&PostParams::default(), pod).await {
            Err(kube::Error::Api(status)) => return Ok(Err(Refusal(status.message))),
            created => created?.name_any(),
        };
        let mut watch = Watch::named(pods.clone(), &name).await?;
        watch.until(|watch| !watch.iter().any(pod::is_undecided)).await?;
        pods.delete_opt(&name, &DeleteParams::default().grace_period(0)).await?;
        Ok(watch.iter().next().cloned().ok_or_else(|| Refusal("something deleted it".into())))
    }

    /// The controller manager notes a new generation of a ReplicaSet that has no replicas.
    async fn probe_controllers(&self) -> Result<()> {
        static COUNTER: AtomicI32 = AtomicI32::new(1);
        let sets = Api::<ReplicaSet>::namespaced(self.client.clone(), OWN_NAMESPACE);
        let change = Patch::Merge(json!({"spec": {"minReadySeconds": COUNTER.fetch_add(1, Ordering::Relaxed)}}));
        let generation = sets.patch("probe", &PatchParams::default(), &change).await?.metadata.generation;
        let is_noted =
            |set: &ReplicaSet| set.status.as_ref().and_then(|status| status.observed_generation) >= generation;
        Watch::named(sets, "probe").await?.until(|watch| watch.iter().any(is_noted)).await
    }
}
