//! The cluster as it started, and the way back to that after a scenario has had it to itself.

use std::collections::{BTreeMap, BTreeSet};

use futures::future::try_join_all;
use k8s_openapi::api::core::v1::Node;
use kube::api::{ListParams, ObjectMeta, Patch, PatchParams, PostParams};
use kube::{Api, ResourceExt};
use serde_json::{Value, json};

use super::kinds::Kind;
use super::object::Object;
use super::stand_in::provisioner;
use super::{Cluster, node_change, purge};
use crate::error::{Error, Result};

/// Kinds that the control plane keeps changing by itself, or derives from others.
const VOLATILE: &[&str] = &[
    "APIService",
    "CertificateSigningRequest",
    "ControllerRevision",
    "CSINode",
    "Endpoints",
    "EndpointSlice",
    "Event",
    "IPAddress",
    "Lease",
    "VolumeAttachment",
];
/// What these made belongs to something else, and goes when that does.
const CONTROL_PLANE: &[&str] = &["kube-apiserver", "kube-controller-manager", "kube-scheduler", "kubelet", "kubeadm"];
/// Kinds of which only strays matter, because controllers replace and rescale the rest.
const REPLACEABLE: &[&str] = &["Pod", "ReplicaSet"];

type Key = (Option<String>, String);

pub struct Snapshot {
    namespaces: BTreeSet<String>,
    kinds: Vec<(Kind, BTreeMap<Key, Object>)>,
}

/// The kinds in which a restore looks for differences. Listing every kind costs as much as a short scenario.
pub enum Reach {
    Kinds(BTreeSet<String>),
    Anything,
}

impl Default for Reach {
    /// Pods are evicted and volumes are provisioned without any step writing to them.
    fn default() -> Self {
        Self::Kinds(["Pod", "PersistentVolume"].map(String::from).into())
    }
}

impl Reach {
    /// Notes a write to `kind`, or to kinds unknown.
    pub fn add(&mut self, kind: Option<&Kind>) {
        // A namespace takes objects of every kind with it.
        match (&mut *self, kind.map(Kind::name).filter(|name| *name != "Namespace")) {
            (Self::Kinds(kinds), Some(name)) => drop(kinds.insert(name.to_owned())),
            _ => *self = Self::Anything,
        }
    }

    fn covers(&self, kind: &Kind) -> bool {
        match self {
            Self::Kinds(kinds) => kinds.contains(kind.name()),
            Self::Anything => true,
        }
    }
}

enum Difference<'a> {
    New(Key),
    Gone(&'a Object),
    Changed { was: &'a Object, is: Box<Object> },
}

impl Snapshot {
    pub async fn take(cluster: &Cluster) -> Result<Self> {
        let mut kinds = cluster.kinds.all().await?;
        kinds.retain(|kind| kind.stored && !VOLATILE.contains(&kind.name()));
        // Admission first: what a scenario left there could refuse every other repair.
        kinds.sort_by_key(|kind| kind.resource.group != "admissionregistration.k8s.io");
        let lists = try_join_all(kinds.iter().map(|kind| kind.list(&cluster.client, None))).await?;
        let lasting = |object: &Object| object.metadata.deletion_timestamp.is_none();
        let namespaces =
            kinds.iter().zip(&lists).filter(|(kind, _)| kind.name() == "Namespace").flat_map(|(_, list)| list);
        let mut namespaces: BTreeSet<_> = namespaces.filter(|found| lasting(found)).map(Object::name_any).collect();
        // kubeadm's public information is signed and re-signed on a timer.
        namespaces.remove("kube-public");
        let mut snapshot = Self { namespaces, kinds: Vec::new() };
        for (kind, list) in kinds.into_iter().zip(lists) {
            let kept = list.into_iter().filter(|object| lasting(object) && snapshot.covers(&object.metadata));
            let objects = kept.map(|object| (key(&object.metadata), object)).collect();
            snapshot.kinds.push((kind, objects));
        }
        Ok(snapshot)
    }

    fn covers(&self, metadata: &ObjectMeta) -> bool {
        metadata.namespace.as_ref().is_none_or(|namespace| self.namespaces.contains(namespace))
            && !provisioner::is_errand(metadata)
    }

    /// If this fails, the cluster has to be replaced.
    pub async fn restore(&self, cluster: &Cluster, reach: &Reach) -> Result<()> {
        cluster.lift_faults().await?;
        let kinds = self.kinds.iter().filter(|(kind, _)| reach.covers(kind));
        let found = try_join_all(kinds.clone().map(|(kind, objects)| self.differences(cluster, kind, objects))).await?;
        for ((kind, objects), mut differences) in kinds.zip(found) {
            let changes_nodes = kind.name() == "Node" && !differences.is_empty();
            // A repair can lose to a controller's write, so it gets a few goes.
            for goes_left in (0..4).rev() {
                if differences.is_empty() {
                    break;
                } else if goes_left == 0 {
                    return Err(Error::setup(format!("a {} could not be put back", kind.name())));
                }
                for difference in differences {
                    repair(cluster, kind, difference).await.ok();
                }
                differences = self.differences(cluster, kind, objects).await?;
            }
            if changes_nodes {
                cluster.await_nodes_seen().await?;
            }
        }
        Ok(())
    }

    async fn differences<'a>(
        &self,
        cluster: &Cluster,
        kind: &Kind,
        objects: &'a BTreeMap<Key, Object>,
    ) -> Result<Vec<Difference<'a>>> {
        let list = kind.api(&cluster.client, None).list_metadata(&ListParams::default()).await?;
        let now: BTreeMap<_, _> = list
            .iter()
            .map(|found| &found.metadata)
            .filter(|found| self.covers(found))
            .map(|found| (key(found), found))
            .collect();
        let is_replaceable = REPLACEABLE.contains(&kind.name());
        let gone = objects
            .iter()
            .filter(|(key, was)| !(now.contains_key(*key) || is_replaceable && is_derived(&was.metadata)));
        let mut differences: Vec<_> = gone.map(|(_, was)| Difference::Gone(was)).collect();
        for (key, metadata) in now {
            match objects.get(&key) {
                None if is_derived(metadata)
                    || (kind.name() == "Namespace" && metadata.deletion_timestamp.is_some()) => {}
                // The registry starts when the first scenario needs it, and stays.
                None if is_replaceable && metadata.namespace.as_deref() == Some(super::OWN_NAMESPACE) => {}
                None => differences.push(Difference::New(key)),
                Some(was) if is_replaceable || was.metadata.resource_version == metadata.resource_version => {}
                Some(was) => {
                    let is = kind.api(&cluster.client, key.0.as_deref()).get(&key.1).await?;
                    if essence(was) != essence(&is) {
                        differences.push(Difference::Changed { was, is: Box::new(is) });
                    }
                }
            }
        }
        Ok(differences)
    }
}

fn key(metadata: &ObjectMeta) -> Key {
    (metadata.namespace.clone(), metadata.name.clone().unwrap_or_default())
}

fn is_derived(metadata: &ObjectMeta) -> bool {
    let managers = metadata.managed_fields.iter().flatten().filter(|entry| entry.subresource.is_none());
    let mut managers = managers.filter_map(|entry| entry.manager.as_deref()).peekable();
    // An account made by its controller has no fields, and so no manager.
    let is_own_account = managers.peek().is_none() && metadata.name.as_deref() == Some("default");
    is_own_account || (managers.peek().is_some() && managers.all(|manager| CONTROL_PLANE.contains(&manager)))
}

/// What a scenario could have changed about an object, without what controllers maintain.
fn essence(object: &Object) -> Value {
    let mut annotations = object.annotations().clone();
    annotations.retain(|key, _| key != node_change::TTL && !key.starts_with("deployment.kubernetes.io/"));
    let mut essence = object.json.clone();
    if let Some(fields) = essence.as_object_mut() {
        let is_aggregated = fields.contains_key("aggregationRule");
        fields.retain(|key, _| {
            !(["apiVersion", "kind", "status"].contains(&key.as_str()) || (is_aggregated && key == "rules"))
        });
    }
    essence["metadata"] = json!([
        object.labels(),
        annotations,
        object.metadata.deletion_timestamp,
        Vec::from_iter(extended_resources(object))
    ]);
    essence
}

/// A node's extended resources are the one part of any status that is set by hand.
fn extended_resources(node: &Object) -> BTreeMap<(&str, &str), &Value> {
    let of = |list| {
        node.json["status"][list]
            .as_object()
            .into_iter()
            .flatten()
            .map(move |(name, amount)| ((list, name.as_str()), amount))
    };
    of("capacity").chain(of("allocatable")).filter(|((_, name), _)| name.contains('/')).collect()
}

async fn repair(cluster: &Cluster, kind: &Kind, difference: Difference<'_>) -> Result<()> {
    let api = |namespace: &Option<String>| kind.api(&cluster.client, namespace.as_deref());
    let revived = |was: &Object, is: Option<&Object>| {
        let mut object = was.clone();
        object.json["metadata"]["resourceVersion"] = json!(is.and_then(Object::resource_version));
        object.json["metadata"]["uid"] = json!(is.and_then(Object::uid));
        object.json["metadata"]["managedFields"] = Value::Null;
        object
    };
    match difference {
        Difference::New((_, name)) if kind.name() == "Namespace" => {
            cluster.purge(&name, &cluster.namespaced_kinds().await?).await?
        }
        Difference::New((namespace, name)) => purge::remove(&api(&namespace), &name).await?,
        Difference::Gone(was) => {
            drop(api(&was.metadata.namespace).create(&PostParams::default(), &revived(was, None)).await?)
        }
        Difference::Changed { was, is } => {
            let (api, name) = (api(&was.metadata.namespace), was.name_any());
            match api.replace(&name, &PostParams::default(), &revived(was, Some(&is))).await {
                // An immutable field differs, so the object was made anew. The next go brings back the old one.
                Err(kube::Error::Api(status)) if status.is_invalid() && kind.name() != "Node" => {
                    purge::remove(&api, &name).await?
                }
                other => drop(other?),
            }
            if extended_resources(was) != extended_resources(&is) {
                let mut patch = json!({});
                extended_resources(&is).into_keys().for_each(|(list, name)| patch["status"][list][name] = Value::Null);
                extended_resources(was)
                    .into_iter()
                    .for_each(|((list, name), amount)| patch["status"][list][name] = amount.clone());
                Api::<Node>::all(cluster.client.clone())
                    .patch_status(&name, &PatchParams::default(), &Patch::Merge(patch))
                    .await?;
            }
        }
    }
    Ok(())
}
