//! What a scenario may write to while it shares a cluster, and what it leaves to be removed.

mod rights;

use futures::future::try_join_all;
use k8s_openapi::api::apps::v1::ReplicaSet;
use kube::ResourceExt;

use crate::cluster::kinds::Kind;
use crate::cluster::object::Object;
use crate::cluster::snapshot::Reach;
use crate::cluster::{Cluster, OWN_NAMESPACE, purge, stand_in};
use crate::error::Result;
use crate::suite::Suite;
use crate::suite::manifest::Document;
use crate::suite::scenario::Scenario;
use crate::suite::step::{Action, Step};

/// Cluster-wide kinds that affect only those who name them.
const PRIVATE_KINDS: [(&str, &str); 4] = [
    ("PersistentVolume", "persistentvolumes"),
    ("StorageClass", "storageclasses"),
    ("CSIDriver", "csidrivers"),
    ("Namespace", "namespaces"),
];
const SYSTEM_NAMESPACES: [&str; 6] =
    ["default", "kube-system", "kube-public", "kube-node-lease", OWN_NAMESPACE, stand_in::provisioner::NAMESPACE];
pub const ADVICE: &str = "which scenarios share: add `exclusive: true`";

/// A cluster-wide object that a scenario's manifests make. Two scenarios with one in common do not run together.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Holding {
    kind: &'static str,
    name: String,
}

impl Holding {
    pub fn is_namespace(&self) -> bool {
        self.kind == "Namespace"
    }
}

pub fn holdings(suite: &Suite, scenario: &Scenario) -> Vec<Holding> {
    let setup: Vec<_> =
        suite.settings.setup.iter().flat_map(|path| &suite.manifest(path).documents).filter_map(holding).collect();
    let documents = scenario.manifests().flat_map(|(_, path)| &suite.manifest(path).documents);
    let mut holdings = Vec::new();
    for found in documents.filter_map(holding) {
        if !setup.contains(&found) && !holdings.contains(&found) {
            holdings.push(found);
        }
    }
    holdings
}

fn holding(document: &Document) -> Option<Holding> {
    let (kind, _) = PRIVATE_KINDS.into_iter().find(|(kind, _)| *kind == document.kind())?;
    let name = document.object.name_any();
    let is_shared = match kind {
        "Namespace" => SYSTEM_NAMESPACES.contains(&name.as_str()),
        "StorageClass" => document.displaces_default_class(),
        _ => false,
    };
    (!is_shared).then_some(Holding { kind, name })
}

pub struct Tenancy {
    namespace: String,
    exclusive: bool,
    /// Its namespaces may hold kinds that it has not applied, made by kubectl or by an operator.
    has_strays: bool,
    holdings: Vec<Holding>,
    /// The namespaced kinds that have been written, and those that controllers make of them.
    kinds: Vec<Kind>,
    /// The cluster-wide objects to remove.
    made: Vec<(Kind, String)>,
    pub reach: Reach,
}

impl Tenancy {
    pub fn new(namespace: &str, suite: &Suite, scenario: &Scenario) -> Self {
        let holdings = holdings(suite, scenario);
        let creates = |step: &Step| matches!(&step.action, Action::Kubectl(line) if line.creates());
        let has_strays = scenario.steps.iter().any(creates) || !suite.settings.setup.is_empty();
        Self {
            namespace: namespace.into(),
            exclusive: scenario.exclusive,
            has_strays,
            holdings,
            kinds: Vec::new(),
            made: Vec::new(),
            // A running container, the scenario's or the setup's, can write anything.
            reach: if scenario.needs_kubelet() || !suite.settings.setup.is_empty() {
                Reach::Anything
            } else {
                Reach::default()
            },
        }
    }

    /// The scenario's namespace, and those that its manifests make.
    pub fn namespaces(&self) -> impl Iterator<Item = &str> {
        let own = self.holdings.iter().filter(|holding| holding.is_namespace());
        std::iter::once(self.namespace.as_str()).chain(own.map(|holding| holding.name.as_str()))
    }

    pub fn may_have_replica_sets(&self) -> bool {
        self.has_strays || self.kinds.contains(&Kind::of::<ReplicaSet>())
    }

    pub fn owns(&self, kind: &Kind, object: &Object) -> bool {
        let claimed_in = &object.json["spec"]["claimRef"]["namespace"];
        self.exclusive && kind.name() != "PersistentVolume"
            || self.holdings.iter().any(|holding| holding.kind == kind.name() && holding.name == object.name_any())
            || self.namespaces().any(|namespace| claimed_in == namespace)
    }

    /// Notes that `document` is about to be written, or says why a scenario that shares the cluster may not.
    pub fn admit(&mut self, kind: &Kind, document: &Document) -> Result<(), String> {
        let name = document.object.name_any();
        self.reach.add(Some(kind));
        if kind.namespaced {
            let elsewhere = document
                .object
                .namespace()
                .filter(|there| !there.is_empty() && self.namespaces().all(|own| own != there));
            if let Some(namespace) = elsewhere.filter(|_| !self.exclusive) {
                return Err(format!("{} writes to the namespace {namespace}, {ADVICE}", document.place));
            }
            self.note(kind.clone());
            if kind.name() == "Deployment" {
                self.note(Kind::of::<ReplicaSet>());
            }
        } else if holding(document).is_some_and(|found| self.holdings.contains(&found)) {
            self.made.extend((kind.name() != "Namespace").then(|| (kind.clone(), name)));
        } else if !self.exclusive {
            return Err(format!("{} writes {}/{name}, {ADVICE}", document.place, kind.word()));
        }
        Ok(())
    }

    fn note(&mut self, kind: Kind) {
        if !self.kinds.contains(&kind) {
            self.kinds.push(kind);
        }
    }

    /// After a visitor, or in a namespace whose name will be used again, every kind is looked for.
    pub async fn vacate(&self, cluster: &Cluster, was_visited: bool) -> Result<()> {
        let is_thorough = was_visited || self.has_strays || self.namespaces().count() > 1;
        let kinds = if is_thorough { &cluster.namespaced_kinds().await? } else { &self.kinds };
        try_join_all(self.namespaces().map(|namespace| cluster.purge(namespace, kinds))).await?;
        try_join_all(
            self.made.iter().map(async |(kind, name)| purge::remove(&kind.api(&cluster.client, None), name).await),
        )
        .await?;
        Ok(())
    }
}
