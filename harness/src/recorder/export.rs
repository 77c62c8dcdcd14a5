//! Takes from an object what ties it to the cluster that it was exported from.

use std::collections::HashMap;

use kube::ResourceExt;
use kube::api::ObjectMeta;
use serde_json::Value;

use super::note::{Liberty, Notes};
use crate::suite::manifest::{Document, LAST_APPLIED};

/// The input's objects by kind, namespace and name, each with the uid that it had.
pub struct Census<'a> {
    home: &'a str,
    uids: HashMap<(&'a str, &'a str, &'a str), Option<&'a str>>,
}

impl<'a> Census<'a> {
    pub fn of(documents: &'a [Document], home: &'a str) -> Self {
        let entry = |document: &'a Document| {
            let ObjectMeta { name, uid, .. } = &document.object.metadata;
            let is_global = matches!(document.kind(), "Node" | "PersistentVolume");
            let namespace = if is_global { "" } else { document.namespace_or(home) };
            ((document.kind(), namespace, name.as_deref().unwrap_or_default()), uid.as_deref())
        };
        Self { home, uids: documents.iter().map(entry).collect() }
    }

    fn has(&self, kind: &str, namespace: &str, name: &str) -> bool {
        self.uids.contains_key(&(kind, namespace, name))
    }

    fn lacks(&self, kind: &str, name: &Value) -> bool {
        name.as_str().is_some_and(|name| !self.has(kind, "", name))
    }

    /// Whether the test cluster, or a controller of something else in the input, makes this object anyway.
    pub fn is_derived(&self, document: &Document) -> bool {
        let (object, namespace) = (&document.object, document.namespace_or(self.home));
        let hash = object.labels().get("pod-template-hash");
        let is_remade = object.owner_references().iter().any(|owner| {
            let deployment = hash.and_then(|hash| owner.name.strip_suffix(hash)?.strip_suffix('-'));
            let makers = ["Deployment", "ReplicaSet", "ReplicationController", "StatefulSet", "DaemonSet", "Job"];
            makers.contains(&owner.kind.as_str()) && self.has(&owner.kind, namespace, &owner.name)
                || deployment.is_some_and(|name| self.has("Deployment", namespace, name))
        });
        match document.kind() {
            "Pod" | "ReplicaSet" | "ControllerRevision" => is_remade,
            "Event" | "Endpoints" | "EndpointSlice" => is_export(document),
            "ConfigMap" => object.name_any() == "kube-root-ca.crt",
            "Service" => (namespace, object.name_any().as_str()) == ("default", "kubernetes"),
            _ => false,
        }
    }

    /// The object as it was before any cluster had seen it.
    pub fn fresh(&self, original: &Document, notes: &mut Notes) -> Document {
        let mut document = original.clone();
        let mut note = |liberty| notes.add(liberty, original.subject());
        let ObjectMeta { name, generate_name, namespace, labels, annotations, finalizers, .. } =
            document.object.metadata;
        document.object.metadata =
            ObjectMeta { name, generate_name, namespace, labels, annotations, finalizers, ..ObjectMeta::default() };
        forget(&mut document, &[LAST_APPLIED, "deployment.kubernetes.io/"]);
        if !original.object.owner_references().is_empty() {
            note(Liberty::OwnerDropped);
        }
        if original.object.metadata.deletion_timestamp.is_some() {
            note(Liberty::DeletionDropped);
        }

        let spec = &original.object.data["spec"];
        match original.kind() {
            "Service" if spec["clusterIP"].as_str().is_some_and(|address| !["", "None"].contains(&address)) => {
                remove(&mut document, "/spec", &["clusterIP", "clusterIPs", "ipFamilies", "ipFamilyPolicy"]);
                note(Liberty::AddressDropped);
            }
            _ if !is_export(original) => {}
            "Pod" => {
                // Admission works these out, and refuses a pod that brings its own.
                remove(&mut document, "/spec", &["priority", "preemptionPolicy", "overhead", "ephemeralContainers"]);
                if self.lacks("Node", &spec["nodeName"]) {
                    remove(&mut document, "/spec", &["nodeName"]);
                    note(Liberty::Rescheduled);
                }
            }
            "Job" if spec["manualSelector"] != true => {
                let uids = ["controller-uid", "batch.kubernetes.io/controller-uid"];
                remove(&mut document, "/spec", &["selector"]);
                remove(&mut document, "/spec/template/metadata/labels", &uids);
                document.object.labels_mut().retain(|key, _| !uids.contains(&key.as_str()));
            }
            // A lost claim is lost because it says that it was bound.
            "PersistentVolumeClaim" if original.object.data["status"]["phase"] != "Lost" => {
                forget(&mut document, &["pv.kubernetes.io/", "volume.kubernetes.io/"]);
                forget(&mut document, &["volume.beta.kubernetes.io/storage-provisioner"]);
                let was_bound = original.object.annotations().contains_key("pv.kubernetes.io/bind-completed");
                if was_bound && self.lacks("PersistentVolume", &spec["volumeName"]) {
                    remove(&mut document, "/spec", &["volumeName"]);
                    note(Liberty::ClaimUnbound);
                }
            }
            "PersistentVolume" => {
                let part = |key| spec["claimRef"][key].as_str().unwrap_or_default();
                let claim = self.uids.get(&("PersistentVolumeClaim", part("namespace"), part("name")));
                // A reference to an earlier claim of the same name is a stuck state, and stays.
                if claim == Some(&Some(part("uid"))) || original.object.data["status"]["phase"] == "Bound" {
                    remove(&mut document, "/spec/claimRef", &["uid", "resourceVersion"]);
                }
            }
            _ => {}
        }
        match original.kind() {
            "Node" => remove(&mut document, "/status", &["images", "volumesAttached", "volumesInUse", "addresses"]),
            _ => remove(&mut document, "", &["status"]),
        }
        document
    }
}

/// Tools that tidy an export take its uid, but often leave its status.
fn is_export(document: &Document) -> bool {
    let status = document.object.data["status"].as_object();
    document.object.metadata.uid.is_some() || status.is_some_and(|status| !status.is_empty())
}

/// Removes `keys` from the map at `pointer`, if there is one.
pub fn remove(document: &mut Document, pointer: &str, keys: &[&str]) {
    if let Some(Value::Object(map)) = document.object.data.pointer_mut(pointer) {
        map.retain(|key, _| !keys.contains(&key.as_str()));
    }
}

fn forget(document: &mut Document, prefixes: &[&str]) {
    let annotations = &mut document.object.metadata.annotations;
    annotations.iter_mut().for_each(|all| all.retain(|key, _| !prefixes.iter().any(|prefix| key.starts_with(prefix))));
    annotations.take_if(|all| all.is_empty());
}
