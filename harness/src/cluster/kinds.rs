//! The kinds that a cluster serves, by the names that manifests and kubectl use.

use std::collections::HashMap;
use std::sync::Mutex;

use futures::future::join_all;
use kube::api::ApiResource;
use kube::{Api, Client};

use super::object::{Object, unless_gone};
use crate::error::Result;

#[derive(Debug, Clone)]
pub struct Kind {
    pub resource: ApiResource,
    pub namespaced: bool,
    short_names: Vec<String>,
    /// Whether objects are stored, unlike reviews and component statuses.
    pub stored: bool,
}

impl PartialEq for Kind {
    fn eq(&self, other: &Self) -> bool {
        self.resource == other.resource
    }
}

impl Kind {
    pub fn of<K: kube::Resource<DynamicType = (), Scope: 'static>>() -> Self {
        let namespaced =
            std::any::TypeId::of::<K::Scope>() == std::any::TypeId::of::<k8s_openapi::NamespaceResourceScope>();
        Self { resource: ApiResource::erase::<K>(&()), namespaced, short_names: Vec::new(), stored: true }
    }

    pub fn name(&self) -> &str {
        &self.resource.kind
    }

    /// With no namespace, or for a kind that has none, the whole cluster.
    pub fn api(&self, client: &Client, namespace: Option<&str>) -> Api<Object> {
        match namespace.filter(|_| self.namespaced) {
            Some(namespace) => Api::namespaced_with(client.clone(), namespace, &self.resource),
            None => Api::all_with(client.clone(), &self.resource),
        }
    }

    pub async fn list(&self, client: &Client, namespace: Option<&str>) -> kube::Result<Vec<Object>> {
        items(client, http::Request::get(self.api(client, namespace).resource_url())).await
    }

    /// Deletes with no grace period, and returns the objects as they were before.
    pub async fn delete_all(&self, client: &Client, namespace: Option<&str>) -> kube::Result<Vec<Object>> {
        // kube would put the options in a body, under a version that 1.25 refuses.
        let url =
            format!("{}?gracePeriodSeconds=0&propagationPolicy=Background", self.api(client, namespace).resource_url());
        items(client, http::Request::delete(url)).await
    }

    pub fn word(&self) -> String {
        Self::word_for(self.name())
    }

    /// What records call a kind: what people type, and the same on every version.
    pub fn word_for(kind: &str) -> String {
        match kind {
            "PersistentVolumeClaim" => "pvc".into(),
            "PersistentVolume" => "pv".into(),
            "PodDisruptionBudget" => "pdb".into(),
            other => other.to_lowercase(),
        }
    }

    fn answers_to(&self, word: &str) -> bool {
        let (name, group) = word.split_once('.').unwrap_or((word, ""));
        let mut names = [&self.resource.kind, &self.resource.plural].into_iter().chain(&self.short_names);
        self.resource.group.starts_with(group) && names.any(|known| known.eq_ignore_ascii_case(name))
    }
}

/// Some kinds leave `items` out of an empty list, which kube's own list type refuses.
async fn items(client: &Client, request: http::request::Builder) -> kube::Result<Vec<Object>> {
    #[derive(serde::Deserialize)]
    struct List {
        items: Option<Vec<Object>>,
    }
    Ok(client
        .request::<List>(request.body(Vec::new()).map_err(kube::Error::HttpError)?)
        .await?
        .items
        .unwrap_or_default())
}

/// Discovery, cached by group version. A miss asks again, since scenarios add CRDs.
pub struct Kinds {
    client: Client,
    served: Mutex<HashMap<String, Vec<Kind>>>,
}

impl Kinds {
    pub fn new(client: Client) -> Self {
        Self { client, served: Mutex::default() }
    }

    /// The kind that a manifest names.
    pub async fn exact(&self, api_version: &str, kind: &str) -> Result<Option<Kind>> {
        self.find_in(api_version, |found| found.name() == kind).await
    }

    /// The kind that `kubectl get WORD` means.
    pub async fn named(&self, word: &str) -> Result<Option<Kind>> {
        let cached = ["v1", "apps/v1"].map(|group| self.cached(group, |kind| kind.answers_to(word)));
        if let Some(kind) = cached.into_iter().flatten().next() {
            return Ok(Some(kind));
        }
        for api_version in ["v1", "apps/v1", "batch/v1", "policy/v1", "storage.k8s.io/v1"] {
            if let Some(kind) = self.find_in(api_version, |kind| kind.answers_to(word)).await? {
                return Ok(Some(kind));
            }
        }
        Ok(self.all().await?.into_iter().find(|kind| kind.answers_to(word)))
    }

    /// Every kind, in its group's preferred version. A group that does not answer is left out, as kubectl does.
    pub async fn all(&self) -> Result<Vec<Kind>> {
        let groups = self.client.list_api_groups().await?.groups;
        let mut versions = vec!["v1".to_owned()];
        versions.extend(groups.into_iter().filter_map(|group| Some(group.preferred_version?.group_version)));
        let kinds = join_all(versions.iter().map(|version| self.discover(version))).await;
        Ok(kinds.into_iter().flatten().flatten().collect())
    }

    async fn find_in(&self, api_version: &str, is_it: impl Fn(&Kind) -> bool) -> Result<Option<Kind>> {
        match self.cached(api_version, &is_it) {
            Some(kind) => Ok(Some(kind)),
            None => Ok(self.discover(api_version).await?.into_iter().find(is_it)),
        }
    }

    fn cached(&self, api_version: &str, is_it: impl Fn(&Kind) -> bool) -> Option<Kind> {
        self.served.lock().expect("never poisoned").get(api_version)?.iter().find(|kind| is_it(kind)).cloned()
    }

    async fn discover(&self, api_version: &str) -> Result<Vec<Kind>> {
        let (group, version) = api_version.split_once('/').unwrap_or(("", api_version));
        if ![group, version].concat().chars().all(|c| c.is_ascii_alphanumeric() || "-.".contains(c)) {
            return Ok(Vec::new());
        }
        let list = match group {
            "" => self.client.list_core_api_resources(version).await,
            _ => self.client.list_api_group_resources(api_version).await,
        };
        let resources = unless_gone(list)?.map_or_default(|list| list.resources);
        let kinds = resources.into_iter().filter(|found| !found.name.contains('/')).map(|found| Kind {
            resource: ApiResource {
                group: group.into(),
                version: version.into(),
                api_version: api_version.into(),
                kind: found.kind,
                plural: found.name,
            },
            namespaced: found.namespaced,
            short_names: found.short_names.unwrap_or_default(),
            stored: found.verbs.iter().any(|verb| verb == "watch"),
        });
        let kinds: Vec<_> = kinds.collect();
        self.served.lock().expect("never poisoned").insert(api_version.to_owned(), kinds.clone());
        Ok(kinds)
    }
}
