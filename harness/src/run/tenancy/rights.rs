//! What a scenario's kubectl may do. Unless a line plainly stays in its namespace, RBAC is the judge.

use k8s_openapi::api::authorization::v1::SubjectAccessReview;
use k8s_openapi::api::core::v1::Namespace;
use k8s_openapi::api::rbac::v1::{ClusterRole, ClusterRoleBinding, RoleBinding};
use kube::api::PostParams;
use kube::{Api, Client};
use serde_json::{Value, json};

use super::{Holding, PRIVATE_KINDS, Tenancy};
use crate::cluster::Cluster;
use crate::cluster::deadline::pace;
use crate::cluster::kinds::Kind;
use crate::cluster::object::{typed, unless_there};
use crate::error::Result;
use crate::suite::kubectl_line::KubectlLine;

impl Tenancy {
    /// The user that kubectl is to run `line` as, with rights in those of the scenario's namespaces that exist by now.
    ///
    /// `None` means the administrator. `written` is the line's one kind, if that is known.
    pub async fn grant(
        &mut self,
        cluster: &Cluster,
        line: &KubectlLine,
        written: Option<&Kind>,
    ) -> Result<Option<String>> {
        if self.exclusive || written.is_some_and(|kind| kind.namespaced) && line.stays_in_namespace() {
            return Ok(None);
        }
        let (client, user) = (&cluster.client, format!("standstill:{}", self.namespace));
        if !self.made.iter().any(|(_, name)| *name == user) {
            self.note(Kind::of::<RoleBinding>());
            self.made
                .extend([Kind::of::<ClusterRoleBinding>(), Kind::of::<ClusterRole>()].map(|kind| (kind, user.clone())));
            let role = typed(json!({"metadata": {"name": user}, "rules": self.cluster_wide_rules()}));
            Api::<ClusterRole>::all(client.clone()).create(&PostParams::default(), &role).await?;
            let binding = typed(binding(&user, &user));
            Api::<ClusterRoleBinding>::all(client.clone()).create(&PostParams::default(), &binding).await?;
            await_right(client, &user, json!({"verb": "list", "resource": "nodes"})).await?;
        }
        for namespace in self.namespaces() {
            let Some(found) = Api::<Namespace>::all(client.clone()).get_metadata_opt(namespace).await? else {
                continue;
            };
            if found.metadata.deletion_timestamp.is_none() {
                let (bindings, binding) = (Api::namespaced(client.clone(), namespace), binding(&user, "cluster-admin"));
                if unless_there(bindings.create(&PostParams::default(), &typed::<RoleBinding>(binding)).await)?
                    .is_some()
                {
                    await_right(client, &user, json!({"verb": "create", "resource": "pods", "namespace": namespace}))
                        .await?;
                }
            } else if namespace == self.namespace
                || !line.manifests().is_empty()
                || line.arguments().iter().any(|argument| argument.contains(namespace))
            {
                // A namespace that is being deleted loses its role bindings, so only an administrator can write there.
                return Ok(None);
            }
        }
        Ok(Some(user))
    }

    /// To read everything, and to write what the scenario holds.
    fn cluster_wide_rules(&self) -> Vec<Value> {
        let own = self.holdings.iter().map(|Holding { kind, name }| {
            let resources = PRIVATE_KINDS.iter().filter(|(known, _)| known == kind).map(|(_, plural)| plural);
            json!({"apiGroups": ["", "storage.k8s.io"], "resources": Vec::from_iter(resources), "resourceNames": [name], "verbs": ["*"]})
        });
        own.chain([json!({"apiGroups": ["*"], "resources": ["*"], "verbs": ["get", "list", "watch"]})]).collect()
    }
}

fn binding(user: &str, role: &str) -> Value {
    json!({
        "metadata": {"name": user},
        "subjects": [{"kind": "User", "name": user}],
        "roleRef": {"apiGroup": "rbac.authorization.k8s.io", "kind": "ClusterRole", "name": role},
    })
}

/// The authoriser learns of roles a moment after they are written.
async fn await_right(client: &Client, user: &str, deed: Value) -> Result<()> {
    let review: SubjectAccessReview = typed(json!({"spec": {"user": user, "resourceAttributes": deed}}));
    let reviews = Api::all(client.clone());
    while !reviews.create(&PostParams::default(), &review).await?.status.is_some_and(|status| status.allowed) {
        pace().await;
    }
    Ok(())
}
