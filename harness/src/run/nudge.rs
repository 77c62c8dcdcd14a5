//! Ways to have a controller look at an object now, and not at its next resync or retry.

use std::fmt::Debug;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use futures::future::try_join_all;
use k8s_openapi::NamespaceResourceScope;
use k8s_openapi::api::apps::v1::ReplicaSet;
use k8s_openapi::api::core::v1::{Event, PersistentVolumeClaim, Pod};
use kube::api::{DeleteParams, ListParams, Patch, PatchParams, PostParams};
use kube::runtime::watcher::Config;
use kube::{Api, Resource, ResourceExt};
use serde::de::DeserializeOwned;
use serde_json::json;

use super::stage::Stage;
use crate::cluster::kinds::Kind;
use crate::cluster::object::{Object, typed, unless_gone};
use crate::cluster::watch::Watch;
use crate::cluster::{OWN_NAMESPACE, pod};
use crate::error::Result;
use crate::record::events::verdicts;
use crate::record::normalise::NUDGE;

/// Marks a twin, so that no step takes it for one of the scenario's pods.
pub const TWIN: &str = "standstill.example/twin";
const TWIN_PREFIX: &str = "standstill-twin-";

/// Where no controller can be asked again: many times what one takes to react.
pub const QUIET: Duration = Duration::from_millis(300);

/// The pauses between nudges. Each answer spends one of the 25 events that the recorder allows an object.
pub fn pauses() -> impl Iterator<Item = Duration> {
    std::iter::successors(Some(Duration::from_millis(60)), |pause| Some((*pause * 3).min(Duration::from_secs(15))))
}

impl Stage<'_> {
    /// Nudges everything in the scenario that may be waiting for a timer.
    pub(super) async fn nudge_all(&self) -> Result<()> {
        try_join_all(self.tenancy.namespaces().map(|namespace| self.nudge_all_in(namespace))).await.map(drop)
    }

    async fn nudge_all_in(&self, namespace: &str) -> Result<()> {
        let (mut claims, mut sets) = tokio::try_join!(
            self.list::<PersistentVolumeClaim>(namespace, true),
            self.list::<ReplicaSet>(namespace, self.tenancy.may_have_replica_sets()),
        )?;
        claims.retain(|claim| !pod::is_bound(claim));
        sets.retain(|set| set.status.iter().flat_map(|status| status.conditions.iter().flatten()).next().is_some());

        let has_containers = self.job.scenario.needs_kubelet();
        let mut pods = self.list::<Pod>(namespace, has_containers || !claims.is_empty()).await?;
        // The scheduler may be about to write to its pod's claim, and would report a lost write as an event.
        let contested: Vec<_> = pods.iter().filter(|found| pod::is_undecided(found)).flat_map(pod::claims).collect();
        claims.retain(|claim| !contested.contains(&claim.name_any()));
        // The kubelet leaves a pod whose containers it could not start for ten seconds or more.
        pods.retain(|found| has_containers && pod::phase(found) == "Pending" && pod::node(found).is_some());

        let claims = claims.iter().map(|claim| (Kind::of::<PersistentVolumeClaim>(), claim.name_any()));
        let sets = sets.iter().map(|set| (Kind::of::<ReplicaSet>(), set.name_any()));
        let pods = pods.iter().map(|found| (Kind::of::<Pod>(), found.name_any()));
        let nudges: Vec<_> =
            claims.chain(sets).chain(pods).map(|(kind, name)| self.nudge(kind, namespace, name)).collect();
        try_join_all(nudges).await.map(drop)
    }

    async fn list<K>(&self, namespace: &str, is_wanted: bool) -> Result<Vec<K>>
    where
        K: Resource<DynamicType = (), Scope = NamespaceResourceScope> + Clone + DeserializeOwned + Debug,
    {
        let api = Api::<K>::namespaced(self.cluster.client.clone(), namespace);
        Ok(if is_wanted { api.list(&ListParams::default()).await?.items } else { Vec::new() })
    }

    /// Any update requeues an object at once.
    pub async fn nudge(&self, kind: Kind, namespace: &str, name: String) -> Result<()> {
        static COUNTER: AtomicU64 = AtomicU64::new(0);
        let patch = Patch::Merge(
            json!({"metadata": {"annotations": {NUDGE: COUNTER.fetch_add(1, Ordering::Relaxed).to_string()}}}),
        );
        // Noted first: a nudge whose step ends meanwhile may still arrive.
        let api = kind.api(&self.cluster.client, Some(namespace));
        self.nudged
            .lock()
            .expect("never poisoned")
            .insert((namespace.to_owned(), kind.name().to_owned(), name.clone()), kind);
        match api.patch(&name, &PatchParams::default(), &patch).await {
            // The object has gone, or the scenario's admission rules refuse updates. Then its timer has to do.
            Ok(_) | Err(kube::Error::Api(_)) => Ok(()),
            Err(error) => Err(error.into()),
        }
    }

    /// Returns when the object's controller has said something new about it.
    pub async fn await_answer(&self, kind: &Kind, object: &Object) -> Result<()> {
        let namespace = object.namespace().unwrap_or_default();
        let about = Config::default().fields(&format!("involvedObject.uid={}", object.uid().unwrap_or_default()));
        let mut events = Watch::<Event>::open(Api::namespaced(self.cluster.client.clone(), &namespace), about).await?;
        let before = verdicts(events.iter());
        let nudging = async {
            // A nudge that meets the controller at work on the object can go unanswered.
            for pause in pauses().skip(2).take_while(|_| !self.real_time) {
                self.nudge(kind.clone(), &namespace, object.name_any()).await?;
                tokio::time::sleep(pause).await;
            }
            std::future::pending().await
        };
        tokio::select! {
            answered = events.until(|events| verdicts(events.iter()) > before) => answered,
            failed = nudging => failed,
        }
    }

    /// Nothing makes the scheduler visibly try a pod again, but it judges a copy at once.
    ///
    /// `None` where a copy would disturb the original, or is refused, as under a quota.
    pub async fn judge_twin(&self, original: &Pod) -> Result<Option<Pod>> {
        let namespace = original.namespace().unwrap_or_default();
        let Some(spec) = original.spec.as_ref().filter(|spec| spec.resource_claims.is_none()) else { return Ok(None) };
        for claim in pod::claims(original) {
            // The claim's controller would name the twin among the pods that it waits for.
            let claim = Api::<PersistentVolumeClaim>::namespaced(self.cluster.client.clone(), &namespace)
                .get_opt(&claim)
                .await?;
            if claim.is_some_and(|claim| !pod::is_bound(&claim) || !claim.owner_references().is_empty()) {
                return Ok(None);
            }
        }
        let twin: Pod = typed(json!({
            "metadata": {
                "generateName": TWIN_PREFIX,
                "labels": original.labels(),
                "annotations": {TWIN: "true"},
                // With a controller of its own, it is not adopted by the original's.
                "ownerReferences": [original.controller_owner_ref(&())],
            },
            "spec": spec,
        }));
        let pods = Api::<Pod>::namespaced(self.cluster.client.clone(), &namespace);
        let name = match pods.create(&PostParams::default(), &twin).await {
            Err(kube::Error::Api(_)) => return Ok(None),
            created => created?.name_any(),
        };
        let mut watch = Watch::named(pods.clone(), &name).await?;
        watch.until(|watch| !watch.iter().any(pod::is_undecided)).await?;
        pods.delete_opt(&name, &DeleteParams::default().grace_period(0)).await?;
        Ok(watch.iter().next().cloned())
    }

    /// Removes every trace of nudges and probes, before someone else gets to look at the cluster.
    pub(super) async fn tidy(&self) -> Result<()> {
        let client = &self.cluster.client;
        let nudged = std::mem::take(&mut *self.nudged.lock().expect("never poisoned"));
        let patch = Patch::Merge(json!({"metadata": {"annotations": {NUDGE: null}}}));
        for ((namespace, _, name), kind) in nudged {
            unless_gone(kind.api(client, Some(&namespace)).patch(&name, &PatchParams::default(), &patch).await)?;
        }
        for namespace in self.tenancy.namespaces().chain([OWN_NAMESPACE]) {
            let events = Api::<Event>::namespaced(client.clone(), namespace);
            for event in events.list_metadata(&ListParams::default()).await? {
                if namespace == OWN_NAMESPACE || event.name_any().starts_with(TWIN_PREFIX) {
                    events.delete_opt(&event.name_any(), &DeleteParams::default()).await?;
                }
            }
        }
        Ok(())
    }
}
