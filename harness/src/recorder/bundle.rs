//! The input as it is applied: fresh, complete, and in an order in which each object finds what it needs.

use std::collections::{BTreeSet, HashSet};

use kube::ResourceExt;
use serde_json::{Value, json};

use super::export::{Census, remove};
use super::note::{Liberty, Notes};
use crate::cluster::object::typed;
use crate::record::observe::items;
use crate::suite::kubectl_line::KubectlLine;
use crate::suite::layout::Layout;
use crate::suite::manifest::Document;

/// When an object is applied. Within a phase, the input's order holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    Namespace,
    Definition,
    /// What a cluster has before anyone deploys to it.
    Furniture,
    Admission,
    Configuration,
    Claim,
    Workload,
    /// No operator runs, so nothing waits for these.
    Custom,
}

pub struct Bundle {
    pub layout: Layout,
    /// The namespace of objects that name none.
    pub home: String,
    /// Clears away the parts of the test cluster that the input has its own of.
    pub clearing: Vec<KubectlLine>,
    pub documents: Vec<(Phase, Document)>,
    pub notes: Notes,
}

impl Bundle {
    pub fn new(mut input: Vec<Document>, home: &str, layout: Layout) -> Self {
        let (home, notes) = (home.to_owned(), Notes::default());
        let mut bundle = Self { layout, home: home.clone(), clearing: Vec::new(), documents: Vec::new(), notes };
        bundle.name(&mut input);
        let census = Census::of(&input, &home);
        for (index, original) in input.iter().enumerate() {
            let (earlier, later) = (&input[..index], &input[index + 1..]);
            let made = census.is_derived(original).then_some(Liberty::MadeByCluster);
            match made.or_else(|| bundle.reason_to_leave_out(original, earlier, later)) {
                Some(liberty) => bundle.notes.add(liberty, original.subject()),
                None => {
                    let document = census.fresh(original, &mut bundle.notes);
                    bundle.add(document);
                }
            }
        }
        bundle.add_namespaces();
        bundle.documents.sort_by_key(|(phase, _)| *phase);
        bundle
    }

    pub fn has(&self, kind: &str) -> bool {
        self.documents.iter().any(|(_, document)| document.kind() == kind)
    }

    /// A counter in place of the random suffix, so that versions can be compared and the state saved.
    fn name(&mut self, input: &mut [Document]) {
        let nameless = input.iter_mut().filter(|document| document.object.metadata.name.is_none());
        for (number, document) in (1..).zip(nameless) {
            let prefix = document.object.metadata.generate_name.take().unwrap_or_default();
            document.object.metadata.name = Some(format!("{prefix:.58}{number:05}"));
            self.notes.add(Liberty::Named, document.subject());
        }
    }

    fn reason_to_leave_out(&self, document: &Document, earlier: &[Document], later: &[Document]) -> Option<Liberty> {
        let hooks = document.object.annotations().get("helm.sh/hook");
        let is_same = |other: &Document| {
            (other.kind(), &other.object.metadata.name) == (document.kind(), &document.object.metadata.name)
                && other.namespace_or(&self.home) == document.namespace_or(&self.home)
        };
        let is_real = self.layout != Layout::Simulated;
        match document.kind() {
            _ if hooks.is_some_and(|hooks| !hooks.contains("install") && !hooks.contains("upgrade")) => {
                Some(Liberty::HookLeftOut)
            }
            // kubectl would do the update, and its errors quote both the old contents and the new.
            "Secret" if later.iter().any(is_same) => Some(Liberty::SecretRepeated),
            "Node" if is_real => Some(Liberty::NodeLeftOut),
            kind if is_real && (kind == "APIService" || kind.ends_with("WebhookConfiguration")) => {
                Some(Liberty::CalloutLeftOut)
            }
            kind if kind.ends_with("WebhookConfiguration") && is_served_by(document, earlier) => {
                Some(Liberty::OwnWebhookLeftOut)
            }
            _ => None,
        }
    }

    fn add(&mut self, mut document: Document) {
        let subject = document.subject();
        match document.kind() {
            "Node" => {
                self.clear("delete node node-1", Liberty::NodesReplaced, &document);
                if complete(&mut document.object.data["status"]) {
                    self.notes.add(Liberty::NodeCompleted, subject);
                }
            }
            "StorageClass" if document.displaces_default_class() => {
                self.clear("delete storageclass standard", Liberty::ClassReplaced, &document);
            }
            "CronJob" => {
                if let Some(job) = run_once(&mut document) {
                    self.documents.push((Phase::Workload, job));
                    self.notes.add(Liberty::CronJobRunOnce, subject);
                }
            }
            "CustomResourceDefinition"
                if self.layout != Layout::Simulated
                    && document.object.data["spec"]["conversion"]["webhook"].is_object() =>
            {
                remove(&mut document, "/spec", &["conversion"]);
                self.notes.add(Liberty::CalloutLeftOut, subject);
            }
            _ => {}
        }
        self.documents.push((phase(&document), document));
    }

    fn clear(&mut self, line: &str, liberty: Liberty, replacement: &Document) {
        let line = line.parse().expect("a valid line");
        if !self.clearing.contains(&line) {
            self.clearing.push(line);
        }
        self.notes.add(liberty, replacement.subject());
    }

    fn add_namespaces(&mut self) {
        let documents = || self.documents.iter().map(|(_, document)| document);
        let mut known = HashSet::from(["default", "kube-system", "kube-public", "kube-node-lease"]);
        let given = documents().filter(|document| document.kind() == "Namespace");
        known.extend(given.filter_map(|document| document.object.metadata.name.as_deref()));
        let namespace_of = |user: &Document| {
            let name = user.namespace_or(&self.home);
            let object = typed(json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}}));
            Document { object, place: user.place.clone() }
        };
        let first_users = documents().filter(|document| known.insert(document.namespace_or(&self.home)));
        for namespace in first_users.map(namespace_of).collect::<Vec<_>>() {
            self.notes.add(Liberty::NamespaceCreated, namespace.subject());
            self.documents.push((Phase::Namespace, namespace));
        }
    }
}

fn phase(document: &Document) -> Phase {
    let group = document.api_version().split_once('/').map_or("", |(group, _)| group);
    match (group, document.kind()) {
        ("", "Namespace") => Phase::Namespace,
        ("apiextensions.k8s.io", _) => Phase::Definition,
        ("", "Node" | "PersistentVolume" | "ServiceAccount" | "LimitRange" | "ResourceQuota")
        | ("storage.k8s.io" | "scheduling.k8s.io" | "node.k8s.io", _) => Phase::Furniture,
        ("admissionregistration.k8s.io", _) => Phase::Admission,
        ("", "PersistentVolumeClaim") => Phase::Claim,
        ("", "Pod" | "ReplicationController") | ("apps" | "batch", _) => Phase::Workload,
        _ if !group.contains('.') || group.ends_with(".k8s.io") && group.matches('.').count() == 2 => {
            Phase::Configuration
        }
        ("rbac.authorization.k8s.io", _) => Phase::Configuration,
        _ => Phase::Custom,
    }
}

/// Whether a webhook's Service selects one of the `earlier` workloads, as in a chart that brings its own.
///
/// On a real cluster that server would be up. Here the webhook would refuse the very pods that serve it.
fn is_served_by(webhooks: &Document, earlier: &[Document]) -> bool {
    let hooks = items(&webhooks.object.data["webhooks"]);
    let names: BTreeSet<_> = hooks.filter_map(|hook| hook["clientConfig"]["service"]["name"].as_str()).collect();
    let services =
        earlier.iter().filter(|found| found.kind() == "Service" && names.contains(&*found.object.name_any()));
    services.filter_map(|service| service.object.data["spec"]["selector"].as_object()).any(|selector| {
        earlier.iter().any(|workload| {
            let labels = &workload.object.data["spec"]["template"]["metadata"]["labels"];
            labels.is_object() && selector.iter().all(|(key, value)| labels[key] == *value)
        })
    })
}

/// Fills in what a kubelet would report, and says whether anything was missing.
fn complete(status: &mut Value) -> bool {
    if status.is_null() {
        *status = json!({});
    }
    let Some(status) = status.as_object_mut() else { return false };
    let before = status.clone();
    let given = ["allocatable", "capacity"].into_iter().find_map(|key| status.get(key)?.as_object());
    let mut room = given.cloned().unwrap_or_default();
    for (resource, amount) in [("cpu", "64"), ("memory", "256Gi"), ("ephemeral-storage", "1Ti"), ("pods", "110")] {
        room.entry(resource).or_insert_with(|| amount.into());
    }
    status.entry("capacity").or_insert_with(|| room.clone().into());
    status.insert("allocatable".into(), room.into());
    status.entry("conditions").or_insert_with(|| json!([{"type": "Ready", "status": "True"}]));
    *status != before
}

/// Suspends a CronJob, which would otherwise fire or not by the clock, and returns the Job that it would make.
fn run_once(cron_job: &mut Document) -> Option<Document> {
    let spec = cron_job.object.data.get_mut("spec")?.as_object_mut()?;
    let job_spec = spec.get("jobTemplate")?.get("spec")?.clone();
    if spec.insert("suspend".into(), true.into()) == Some(true.into()) {
        return None;
    }
    let metadata = json!({"name": cron_job.object.name_any() + "-once", "namespace": cron_job.object.namespace()});
    let object = typed(json!({"apiVersion": "batch/v1", "kind": "Job", "metadata": metadata, "spec": job_spec}));
    Some(Document { object, place: cron_job.place.clone() })
}
