//! Sends one object to the cluster, with the result that `kubectl apply` would have.

use k8s_openapi::api::core::v1::{Namespace, ServiceAccount};
use kube::api::{PostParams, Request};
use kube::{Api, Resource, ResourceExt};
use serde_json::{Value, json};

use super::deadline::pace;
use super::guard::Guard;
use super::kinds::Kind;
use super::object::{Object, typed, unless_there};
use super::watch::Watch;
use super::{Cluster, Machines, process};
use crate::error::{Error, Result};
use crate::record::observe::items;
use crate::suite::manifest::{Document, LAST_APPLIED, Manifest};

/// An object's annotations may hold 256 KiB in all. Large CRDs go without the copy of themselves.
const MAX_LAST_APPLIED: usize = 200 << 10;

/// The API server's reason for not taking an object.
#[derive(Debug, Clone)]
pub struct Refusal(pub String);

impl Cluster {
    pub async fn kind_of(&self, document: &Document) -> Result<Result<Kind, Refusal>> {
        let (api_version, kind) = (document.api_version(), document.kind());
        let unknown = || Refusal(format!("no matches for kind \"{kind}\" in version \"{api_version}\""));
        Ok(self.kinds.exact(api_version, kind).await?.ok_or_else(unknown))
    }

    /// The object as it may be sent to this cluster.
    pub fn guarded(&self, document: &Document) -> Value {
        let mut object = document.object.clone();
        // An export carries these, and they belong to the cluster that it came from.
        (object.metadata.resource_version, object.metadata.uid, object.metadata.managed_fields) = (None, None, None);
        object.metadata.annotations.iter_mut().for_each(|annotations| drop(annotations.remove(LAST_APPLIED)));
        let mut object = json!(object);
        let guard = Guard {
            no_containers: self.real_nodes().is_none(),
            on_host: matches!(self.machines, Machines::Embedded(_)),
        };
        guard.apply_to(&mut object);
        object
    }

    /// Creates the object, in `namespace` unless it names its own, or updates it if it exists.
    pub async fn apply(&self, document: &Document, kind: &Kind, namespace: &str) -> Result<Result<(), Refusal>> {
        let mut object = self.guarded(document);
        let namespace = document.namespace_or(namespace);
        let name = document.object.name_any();
        if kind.name() == "Namespace" {
            // An earlier run of this scenario may have left it terminating.
            let is_going = |found: &Namespace| found.metadata.deletion_timestamp.is_some();
            Watch::named(Api::all(self.client.clone()), &name)
                .await?
                .until(|watch| !watch.iter().any(is_going))
                .await?;
        }
        let plain = object.to_string();
        if plain.len() < MAX_LAST_APPLIED {
            object["metadata"]["annotations"][LAST_APPLIED] = plain.as_str().into();
        }
        let refusal = match self.create(kind, namespace, &object).await {
            Ok(_) => None,
            Err(kube::Error::Api(status)) if status.is_already_exists() => self.update(namespace, &plain).await?,
            Err(kube::Error::Api(status)) => Some(status.message),
            Err(error @ (kube::Error::BuildRequest(_) | kube::Error::HttpError(_))) => Some(error.to_string()),
            Err(error) => return Err(error.into()),
        };
        if let Some(refusal) = refusal {
            return Ok(Err(Refusal(without_secrets(refusal, document))));
        }
        match kind.name() {
            "Namespace" => self.open_account(&name).await?,
            "CustomResourceDefinition" => self.await_served(&object["spec"]).await?,
            _ => {}
        }
        Ok(Ok(()))
    }

    /// Applies a manifest that has to be taken whole.
    pub async fn install(&self, manifest: &Manifest, namespace: &str) -> Result<()> {
        for document in &manifest.documents {
            let refused = |Refusal(why)| Error::setup(format!("{} was refused: {why}", document.place));
            let kind = self.kind_of(document).await?.map_err(refused)?;
            self.apply(document, &kind, namespace).await?.map_err(refused)?;
        }
        Ok(())
    }

    /// Like kubectl, refuses fields that the kind does not have.
    async fn create(&self, kind: &Kind, namespace: &str, object: &Value) -> kube::Result<Object> {
        let path = Object::url_path(&kind.resource, kind.namespaced.then_some(namespace));
        let params = PostParams { field_manager: Some("kubectl-client-side-apply".into()), dry_run: false };
        let mut request =
            Request::new(path).create(&params, object.to_string().into()).map_err(kube::Error::BuildRequest)?;
        let strict = format!("{}&fieldValidation=Strict", request.uri()).parse::<http::Uri>();
        *request.uri_mut() = strict.map_err(|error| kube::Error::HttpError(error.into()))?;
        self.client.request(request).await
    }

    /// The three-way merge needs each kind's merge keys, so it is left to kubectl.
    async fn update(&self, namespace: &str, object: &str) -> Result<Option<String>> {
        let kubectl = self.access.kubectl(namespace, None)?;
        let printed = process::output(&kubectl.command(&["apply", "-f", "-"]).stdin_bytes(object)).await?;
        // kubectl quotes its whole patch before it gives the cause.
        let cause = printed.stderr.rsplit("error when patching \"STDIN\": ").next().unwrap_or_default().trim();
        Ok((!printed.success).then(|| cause.to_owned()))
    }

    /// A pod is refused until its namespace has this account, and the controller makes it a moment late.
    pub async fn open_account(&self, namespace: &str) -> Result<()> {
        let accounts = Api::<ServiceAccount>::namespaced(self.client.clone(), namespace);
        unless_there(accounts.create(&PostParams::default(), &typed(json!({"metadata": {"name": "default"}}))).await)?;
        Ok(())
    }

    async fn await_served(&self, definition: &Value) -> Result<()> {
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let Some(version) = items(&definition["versions"]).find(|version| version["served"] == true) else {
            return Ok(());
        };
        let api_version = format!("{}/{}", text(&definition["group"]), text(&version["name"]));
        while self.kinds.exact(&api_version, &text(&definition["names"]["kind"])).await?.is_none() {
            pace().await;
        }
        Ok(())
    }
}

/// Validation errors may quote the value that they dislike.
fn without_secrets(refusal: String, document: &Document) -> String {
    let contents = ["data", "stringData"].into_iter().filter_map(|key| document.object.data.get(key)?.as_object());
    let values = contents.flat_map(|fields| fields.values()).filter(|_| document.kind() == "Secret");
    let texts = values.map(|value| value.as_str().map_or_else(|| value.to_string(), str::to_owned));
    texts.filter(|text| text.len() >= 4).fold(refusal, |refusal, text| refusal.replace(&text, "<secret>"))
}
