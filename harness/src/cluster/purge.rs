//! Removes objects at once, whatever holds them.

use futures::future::try_join_all;
use k8s_openapi::api::core::v1::{
    ConfigMap, Event, Namespace, PersistentVolume, PersistentVolumeClaim, Pod, ServiceAccount,
};
use kube::api::{DeleteParams, Patch, PatchParams, PostParams};
use kube::{Api, ResourceExt};
use serde_json::json;

use super::Cluster;
use super::kinds::Kind;
use super::object::{Object, unless_gone};
use crate::error::Result;

const HOLD: &str = "standstill.example/purge";

impl Cluster {
    /// Removes a namespace, its volumes, its objects of `kinds`, and its pods, claims, ConfigMaps and accounts.
    ///
    /// The namespace controller is left out of it. It takes five seconds and a hundred requests for
    /// each namespace, and a scenario that is about deleting one would have to queue behind them all.
    pub async fn purge(&self, namespace: &str, kinds: &[Kind]) -> Result<()> {
        let namespaces = Api::<Namespace>::all(self.client.clone());
        let is_held = self.close(&namespaces, namespace).await?;
        let mut owners = vec![Kind::of::<ConfigMap>(), Kind::of::<ServiceAccount>()];
        let last = [Kind::of::<Pod>(), Kind::of::<PersistentVolumeClaim>(), Kind::of::<Event>()];
        owners.retain(|kind| !kinds.contains(kind));
        owners.extend(kinds.iter().filter(|kind| !last.contains(kind)).cloned());
        try_join_all(owners.iter().map(|kind| self.empty(kind, namespace))).await?;
        // No controller looks at events, and they expire. Deleting them costs a write each.
        for kind in last.iter().filter(|kind| kind.name() != "Event" || kinds.contains(kind)) {
            self.empty(kind, namespace).await?;
        }
        let volumes = Kind::of::<PersistentVolume>();
        for volume in volumes.list(&self.client, None).await? {
            if volume.json["spec"]["claimRef"]["namespace"] == namespace {
                remove(&volumes.api(&self.client, None), &volume.name_any()).await?;
            }
        }
        if is_held {
            release(&Kind::of::<Namespace>().api(&self.client, None), namespace).await?;
        }
        Ok(())
    }

    /// Every kind that a namespace can hold, for when it is not known what was put there.
    pub async fn namespaced_kinds(&self) -> Result<Vec<Kind>> {
        Ok(self.kinds.all().await?.into_iter().filter(|kind| kind.namespaced && kind.stored).collect())
    }

    /// Makes the namespace terminating, so that no controller can replace a pod, under a finalizer of ours.
    /// False if the scenario has deleted it already.
    async fn close(&self, namespaces: &Api<Namespace>, name: &str) -> Result<bool> {
        let Some(mut namespace) = namespaces.get_opt(name).await? else { return Ok(false) };
        if namespace.metadata.deletion_timestamp.is_some() {
            return Ok(namespace.finalizers().iter().any(|finalizer| finalizer == HOLD));
        }
        (namespace.spec, namespace.metadata.finalizers) = (None, Some(vec![HOLD.into()]));
        namespaces.replace_subresource("finalize", name, &PostParams::default(), &namespace).await?;
        namespaces.delete(name, &DeleteParams::default()).await?;
        Ok(true)
    }

    async fn empty(&self, kind: &Kind, namespace: &str) -> Result<()> {
        let deleted = unless_gone(kind.delete_all(&self.client, Some(namespace)).await)?;
        let held = deleted.iter().flatten().filter(|object| !object.finalizers().is_empty());
        let api = kind.api(&self.client, Some(namespace));
        try_join_all(held.map(async |object| release(&api, &object.name_any()).await)).await.map(drop)
    }
}

/// Deletes an object and lets go of its finalizers. Deleting comes first, or a controller would put them back.
pub async fn remove(api: &Api<Object>, name: &str) -> Result<()> {
    match api.delete_opt(name, &DeleteParams::background().grace_period(0)).await?.and_then(|answer| answer.left()) {
        Some(object) if !object.finalizers().is_empty() => release(api, name).await,
        _ => Ok(()),
    }
}

async fn release(api: &Api<Object>, name: &str) -> Result<()> {
    let no_finalizers = Patch::Merge(json!({"metadata": {"finalizers": null}}));
    unless_gone(api.patch(name, &PatchParams::default(), &no_finalizers).await)?;
    Ok(())
}
