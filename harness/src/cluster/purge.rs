//! Removes objects at once, whatever holds them.

use futures::future::try_join_all;
use k8s_openapi::api::apps::v1::{Deployment, ReplicaSet};
use k8s_openapi::api::core::v1::{Namespace, PersistentVolume, PersistentVolumeClaim, Pod};
use kube::api::{DeleteParams, Patch, PatchParams};
use kube::{Api, ResourceExt};
use serde_json::json;

use super::Cluster;
use super::kinds::Kind;
use super::object::{Object, unless_gone};
use crate::error::Result;

impl Cluster {
    /// Takes away what could affect another scenario: a namespace's pods, claims, volumes and objects of `kinds`.
    ///
    /// The namespace itself takes five seconds or more to vanish, and nobody waits for that.
    pub async fn purge(&self, namespace: &str, kinds: &[Kind]) -> Result<()> {
        // From here on the API server takes no new objects in it, so no controller can replace a pod.
        match Api::<Namespace>::all(self.client.clone()).delete_opt(namespace, &DeleteParams::default()).await {
            // Older versions answer so when it is terminating already.
            Err(kube::Error::Api(status)) if status.is_conflict() => {}
            other => drop(other?),
        }
        let mut kinds = kinds.to_vec();
        if kinds.contains(&Kind::of::<Deployment>()) {
            kinds.push(Kind::of::<ReplicaSet>());
        }
        let last = [Kind::of::<Pod>(), Kind::of::<PersistentVolumeClaim>()];
        kinds.retain(|kind| !last.contains(kind));
        try_join_all(kinds.iter().map(|kind| self.remove_all(kind, Some(namespace), |_| true))).await?;
        for kind in &last {
            self.remove_all(kind, Some(namespace), |_| true).await?;
        }
        let is_claimed_here = |volume: &Object| volume.json["spec"]["claimRef"]["namespace"] == namespace;
        self.remove_all(&Kind::of::<PersistentVolume>(), None, is_claimed_here).await
    }

    async fn remove_all(
        &self,
        kind: &Kind,
        namespace: Option<&str>,
        is_doomed: impl Fn(&Object) -> bool,
    ) -> Result<()> {
        let api = kind.api(&self.client, namespace);
        loop {
            let objects = unless_gone(kind.list(&self.client, namespace).await)?;
            let names: Vec<_> =
                objects.iter().flatten().filter(|found| is_doomed(found)).map(Object::name_any).collect();
            if names.is_empty() {
                return Ok(());
            }
            try_join_all(names.iter().map(|name| remove(&api, name))).await?;
        }
    }
}

/// Deletes an object and lets go of its finalizers. Deleting comes first, or a controller would put them back.
pub async fn remove(api: &Api<Object>, name: &str) -> Result<()> {
    let now = DeleteParams::background().grace_period(0);
    let left = api.delete_opt(name, &now).await?.and_then(|answer| answer.left());
    if left.is_some_and(|object| !object.finalizers().is_empty()) {
        let no_finalizers = Patch::Merge(json!({"metadata": {"finalizers": null}}));
        unless_gone(api.patch(name, &PatchParams::default(), &no_finalizers).await)?;
    }
    Ok(())
}
