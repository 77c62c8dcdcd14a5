//! Makes and deletes the volumes of kind's default class, where the real provisioner is absent.

use futures::future::join_all;
use k8s_openapi::api::apps::v1::Deployment;
use k8s_openapi::api::core::v1::{Node, PersistentVolume, PersistentVolumeClaim};
use k8s_openapi::api::storage::v1::StorageClass;
use kube::api::{DeleteParams, ObjectMeta, PostParams};
use kube::{Api, Client, Resource, ResourceExt};
use serde_json::json;

use super::{Handled, unless_refused};
use crate::cluster::object::typed;
use crate::cluster::watch::Watch;
use crate::error::Result;

pub const NAME: &str = "rancher.io/local-path";
pub const NAMESPACE: &str = "local-path-storage";
const DEPLOYMENT: &str = "local-path-provisioner";
const PROVISIONED_BY: &str = "pv.kubernetes.io/provisioned-by";

/// Whether this is one of the pods in which the real provisioner makes or removes a volume's folder.
pub fn is_errand(object: &ObjectMeta) -> bool {
    object.namespace.as_deref() == Some(NAMESPACE)
        && object.name.as_ref().is_some_and(|name| name.starts_with("helper-pod"))
}

pub async fn run(client: Client) -> Result<()> {
    let deployments = Api::<Deployment>::namespaced(client.clone(), NAMESPACE);
    let all_volumes = Api::<PersistentVolume>::all(client.clone());
    let (mut deployment, mut claims, mut volumes) = tokio::try_join!(
        Watch::named(deployments.clone(), DEPLOYMENT),
        Watch::<PersistentVolumeClaim>::all(Api::all(client.clone())),
        Watch::all(all_volumes.clone()),
    )?;
    let mut handled = Handled::default();
    loop {
        let wanting =
            claims.iter().filter(|claim| !handled.has(*claim)).filter_map(|claim| Some((claim, selected_node(claim)?)));
        let wanting: Vec<_> = wanting.filter(|(claim, _)| volumes.get("", &volume_name(claim)).is_none()).collect();
        let released: Vec<_> = volumes.iter().filter(|volume| is_released(volume) && !handled.has(*volume)).collect();
        let has_work = !(wanting.is_empty() && released.is_empty()) && deployment.iter().any(is_running);
        // The watch may not have shown a scale-down yet, and a scenario relies on that taking effect.
        if has_work && deployments.get_opt(DEPLOYMENT).await?.as_ref().is_some_and(is_running) {
            wanting.iter().for_each(|(claim, _)| handled.add(*claim));
            released.iter().for_each(|volume| handled.add(*volume));
            let making: Vec<_> = wanting.into_iter().map(|(claim, node)| provision(&client, claim, node)).collect();
            let deleting: Vec<_> = released.into_iter().map(|volume| delete(&all_volumes, volume)).collect();
            let (made, deleted) = tokio::join!(join_all(making), join_all(deleting));
            made.into_iter().chain(deleted).try_for_each(unless_refused)?;
        }
        tokio::select! {
            changed = deployment.next() => changed,
            changed = claims.next() => changed,
            changed = volumes.next() => changed,
        }?;
        claims.catch_up()?;
        volumes.catch_up()?;
    }
}

fn is_running(deployment: &Deployment) -> bool {
    deployment.spec.as_ref().and_then(|spec| spec.replicas) > Some(0)
        && deployment.status.as_ref().and_then(|status| status.ready_replicas) > Some(0)
}

/// The node for a claim that the real provisioner would serve: it makes only folders, each for one node.
fn selected_node(claim: &PersistentVolumeClaim) -> Option<&str> {
    let (spec, annotations) = (claim.spec.as_ref()?, claim.annotations());
    let is_ours = annotations.get("volume.kubernetes.io/storage-provisioner")? == NAME
        && spec.volume_name.is_none()
        && spec.selector.is_none()
        && spec.volume_mode.as_deref() != Some("Block")
        && spec.access_modes.iter().flatten().all(|mode| mode.starts_with("ReadWriteOnce"))
        && claim.metadata.deletion_timestamp.is_none();
    annotations.get("volume.kubernetes.io/selected-node").filter(|_| is_ours).map(String::as_str)
}

fn is_released(volume: &PersistentVolume) -> bool {
    volume.annotations().get(PROVISIONED_BY).is_some_and(|name| name == NAME)
        && volume.status.as_ref().is_some_and(|status| status.phase.as_deref() == Some("Released"))
        && volume.spec.as_ref().is_some_and(|spec| spec.persistent_volume_reclaim_policy.as_deref() == Some("Delete"))
}

async fn provision(client: &Client, claim: &PersistentVolumeClaim, node: &str) -> kube::Result<()> {
    let spec = claim.spec.clone().unwrap_or_default();
    let class =
        Api::<StorageClass>::all(client.clone()).get(spec.storage_class_name.as_deref().unwrap_or("standard")).await?;
    let node = Api::<Node>::all(client.clone()).get_metadata(node).await?;
    let hostname = node.labels().get("kubernetes.io/hostname").cloned().unwrap_or_else(|| node.name_any());
    let name = volume_name(claim);
    let volume: PersistentVolume = typed(json!({
        "metadata": {"name": name, "annotations": {PROVISIONED_BY: NAME}},
        "spec": {
            "claimRef": claim.object_ref(&()),
            "storageClassName": class.metadata.name,
            "persistentVolumeReclaimPolicy": class.reclaim_policy,
            "accessModes": spec.access_modes,
            "capacity": spec.resources.and_then(|resources| resources.requests),
            "hostPath": {"path": format!("/var/local-path-provisioner/{name}"), "type": "DirectoryOrCreate"},
            "nodeAffinity": {"required": {"nodeSelectorTerms": [
                {"matchExpressions": [{"key": "kubernetes.io/hostname", "operator": "In", "values": [hostname]}]},
            ]}},
        },
    }));
    Api::all(client.clone()).create(&PostParams::default(), &volume).await.map(drop)
}

fn volume_name(claim: &PersistentVolumeClaim) -> String {
    format!("pvc-{}", claim.uid().unwrap_or_default())
}

async fn delete(volumes: &Api<PersistentVolume>, volume: &PersistentVolume) -> kube::Result<()> {
    volumes.delete(&volume.name_any(), &DeleteParams::default()).await.map(drop)
}
