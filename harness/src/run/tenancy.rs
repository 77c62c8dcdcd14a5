//! What a scenario may write to while it shares a cluster, and what it leaves to be removed.

use futures::future::try_join_all;
use k8s_openapi::api::authorization::v1::SubjectAccessReview;
use k8s_openapi::api::core::v1::Namespace;
use k8s_openapi::api::rbac::v1::{ClusterRole, ClusterRoleBinding, RoleBinding};
use kube::api::PostParams;
use kube::{Api, ResourceExt};
use serde_json::json;

use crate::cluster::deadline::pace;
use crate::cluster::kinds::Kind;
use crate::cluster::object::{Object, typed, unless_there};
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
        "StorageClass" => {
            let mut annotations = document.object.annotations().iter();
            name == "standard" || annotations.any(|(key, value)| key.ends_with("/is-default-class") && value == "true")
        }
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
    /// The namespaced kinds that have been applied.
    kinds: Vec<Kind>,
    /// The cluster-wide objects to remove.
    made: Vec<(Kind, String)>,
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
        }
    }

    /// The scenario's namespace, and those that its manifests make.
    pub fn namespaces(&self) -> impl Iterator<Item = &str> {
        let own = self.holdings.iter().filter(|holding| holding.is_namespace());
        std::iter::once(self.namespace.as_str()).chain(own.map(|holding| holding.name.as_str()))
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
        if kind.namespaced {
            let elsewhere = document
                .object
                .namespace()
                .filter(|there| !there.is_empty() && self.namespaces().all(|own| own != there));
            if let Some(namespace) = elsewhere.filter(|_| !self.exclusive) {
                return Err(format!("{} writes to the namespace {namespace}, {ADVICE}", document.place));
            }
            if !self.kinds.contains(kind) {
                self.kinds.push(kind.clone());
            }
        } else if holding(document).is_some_and(|found| self.holdings.contains(&found)) {
            self.made.extend((kind.name() != "Namespace").then(|| (kind.clone(), name)));
        } else if !self.exclusive {
            return Err(format!("{} writes {}/{name}, {ADVICE}", document.place, kind.word()));
        }
        Ok(())
    }

    /// The user that kubectl is to act as, with rights in those of the scenario's namespaces that exist by now.
    ///
    /// Only the API server can tell what a kubectl line writes to, so RBAC draws the line.
    pub async fn grant(&mut self, cluster: &Cluster) -> Result<Option<String>> {
        if self.exclusive {
            return Ok(None);
        }
        let user = format!("standstill:{}", self.namespace);
        let (client, create) = (&cluster.client, PostParams::default());
        let binding = |role: &str| {
            json!({
                "metadata": {"name": user},
                "subjects": [{"kind": "User", "name": user}],
                "roleRef": {"apiGroup": "rbac.authorization.k8s.io", "kind": "ClusterRole", "name": role},
            })
        };
        let mut questions = Vec::new();
        if !self.made.iter().any(|(_, name)| *name == user) {
            let mut rules = vec![json!({"apiGroups": ["*"], "resources": ["*"], "verbs": ["get", "list", "watch"]})];
            let namespace = Holding { kind: "Namespace", name: self.namespace.clone() };
            for Holding { kind, name } in self.holdings.iter().chain([&namespace]) {
                let resources: Vec<_> =
                    PRIVATE_KINDS.iter().filter(|(known, _)| known == kind).map(|(_, plural)| plural).collect();
                rules.push(json!({"apiGroups": ["", "storage.k8s.io"], "resources": resources, "resourceNames": [name], "verbs": ["*"]}));
            }
            self.made
                .extend([(Kind::of::<ClusterRoleBinding>(), user.clone()), (Kind::of::<ClusterRole>(), user.clone())]);
            Api::<ClusterRole>::all(client.clone())
                .create(&create, &typed(json!({"metadata": {"name": user}, "rules": rules})))
                .await?;
            Api::<ClusterRoleBinding>::all(client.clone()).create(&create, &typed(binding(&user))).await?;
            questions.push(json!({"verb": "list", "resource": "nodes"}));
        }
        for namespace in self.namespaces() {
            if let Some(found) = Api::<Namespace>::all(client.clone()).get_metadata_opt(namespace).await? {
                // A namespace that is being deleted loses its role bindings, and takes no new ones.
                if found.metadata.deletion_timestamp.is_some() {
                    return Ok(None);
                }
                let bindings = Api::<RoleBinding>::namespaced(client.clone(), namespace);
                let is_new = unless_there(bindings.create(&create, &typed(binding("cluster-admin"))).await)?.is_some();
                questions.extend(is_new.then(|| json!({"verb": "create", "resource": "pods", "namespace": namespace})));
            }
        }
        // The authoriser learns of roles a moment after they are written.
        for question in questions {
            let review: SubjectAccessReview = typed(json!({"spec": {"user": user, "resourceAttributes": question}}));
            while !Api::all(client.clone()).create(&create, &review).await?.status.is_some_and(|status| status.allowed)
            {
                pace().await;
            }
        }
        Ok(Some(user))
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
