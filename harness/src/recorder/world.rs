//! The objects that can get stuck or hold others up, across the whole cluster, kept current by watches.

use std::collections::{HashMap, HashSet};

use futures::FutureExt;
use futures::future::{select_all, try_join_all};
use k8s_openapi::api::apps::v1::{DaemonSet, Deployment, ReplicaSet, StatefulSet};
use k8s_openapi::api::batch::v1::Job;
use k8s_openapi::api::core::v1::{
    ConfigMap, Event, Node, PersistentVolume, PersistentVolumeClaim, Pod, ReplicationController, ResourceQuota, Secret,
};
use kube::api::PartialObjectMeta;
use kube::{Api, ResourceExt};
use serde_json::Value;

use crate::cluster::kinds::Kind;
use crate::cluster::object::Object;
use crate::cluster::watch::Watch;
use crate::cluster::{Cluster, OWN_NAMESPACE};
use crate::error::Result;
use crate::record::observe::items;
use crate::run::nudge::TWIN;
use crate::suite::manifest::Document;

pub struct World {
    pub has_kubelets: bool,
    objects: Vec<(Kind, Watch<Object>)>,
    events: Watch<Event>,
    pub config_maps: Watch<PartialObjectMeta<ConfigMap>>,
    pub secrets: Watch<PartialObjectMeta<Secret>>,
    /// The uids of what the cluster had before the input.
    native: HashSet<String>,
}

/// An object, with the kind that items of a list do not state.
#[derive(Clone, Copy)]
pub struct Item<'a> {
    pub kind: &'a Kind,
    pub object: &'a Object,
}

impl World {
    pub async fn open(cluster: &Cluster) -> Result<Self> {
        let kinds = [
            Kind::of::<Node>(),
            Kind::of::<ResourceQuota>(),
            Kind::of::<PersistentVolume>(),
            Kind::of::<PersistentVolumeClaim>(),
            Kind::of::<Deployment>(),
            Kind::of::<ReplicaSet>(),
            Kind::of::<ReplicationController>(),
            Kind::of::<StatefulSet>(),
            Kind::of::<DaemonSet>(),
            Kind::of::<Job>(),
            Kind::of::<Pod>(),
        ];
        let client = &cluster.client;
        let (watches, events, config_maps, secrets) = tokio::try_join!(
            try_join_all(kinds.iter().map(|kind| Watch::all(kind.api(client, None)))),
            Watch::all(Api::all(client.clone())),
            Watch::all(Api::all(client.clone())),
            Watch::all(Api::all(client.clone())),
        )?;
        let native = watches.iter().flat_map(Watch::iter).filter_map(Object::uid).collect();
        let objects = kinds.into_iter().zip(watches).collect();
        Ok(Self { has_kubelets: cluster.has_kubelets(), objects, events, config_maps, secrets, native })
    }

    /// Waits for one change. Cancelling this loses nothing.
    pub async fn next(&mut self) -> Result<()> {
        let objects = self.objects.iter_mut().map(|(_, watch)| watch.next().boxed());
        let others = [self.events.next().boxed(), self.config_maps.next().boxed(), self.secrets.next().boxed()];
        select_all(objects.chain(others)).await.0
    }

    /// Takes in the changes that have already arrived.
    pub fn catch_up(&mut self) -> Result<()> {
        std::iter::from_fn(|| self.next().now_or_never()).collect()
    }

    /// Asks once for each batch of changes, since the questions cost more than a change does.
    pub async fn until(&mut self, is_true: impl Fn(&Self) -> bool) -> Result<()> {
        self.catch_up()?;
        while !is_true(self) {
            self.next().await?;
            self.catch_up()?;
        }
        Ok(())
    }

    pub fn watches(&self, document: &Document) -> bool {
        let is_its =
            |kind: &Kind| kind.name() == document.kind() && kind.resource.api_version == document.api_version();
        self.objects.iter().any(|(kind, _)| is_its(kind))
    }

    pub fn get(&self, kind: &str, namespace: &str, name: &str) -> Option<Item<'_>> {
        let (kind, watch) = self.objects.iter().find(|(watched, _)| watched.name() == kind)?;
        Some(Item { kind, object: watch.get(if kind.namespaced { namespace } else { "" }, name)? })
    }

    /// The same as `View::has_warning`, without the cost of a view. An event is named after its object.
    pub fn has_warning(&self, item: Item) -> bool {
        let (namespace, prefix) = (item.object.metadata.namespace.as_deref(), format!("{}.", item.name()));
        let events = self.events.starting_at(namespace.unwrap_or("default"), &prefix);
        let mut events = events.take_while(|event| event.name_any().starts_with(&prefix));
        events.any(|event| event.involved_object.uid == item.object.metadata.uid && is_warning(event))
    }

    pub fn view(&self) -> View<'_> {
        let all = self.objects.iter().flat_map(|(kind, watch)| watch.iter().map(move |object| Item { kind, object }));
        let all: Vec<_> = all.filter(|item| !item.object.annotations().contains_key(TWIN)).collect();
        let mut view = View {
            world: self,
            items: Vec::new(),
            by_uid: all.iter().map(|item| (item.uid(), *item)).collect(),
            children: HashMap::new(),
            events: HashMap::new(),
        };
        for event in self.events.iter() {
            view.events.entry(event.involved_object.uid.as_deref().unwrap_or_default()).or_default().push(event);
        }
        for item in all {
            if item.namespace() != OWN_NAMESPACE && !self.native.contains(view.root(item).uid()) {
                view.items.push(item);
                item.owner().into_iter().for_each(|owner| view.children.entry(owner).or_default().push(item));
            }
        }
        view
    }
}

fn is_warning(event: &Event) -> bool {
    event.type_.as_deref() == Some("Warning")
}

/// One moment of the world, indexed.
pub struct View<'a> {
    pub world: &'a World,
    /// What the input has brought about.
    pub items: Vec<Item<'a>>,
    by_uid: HashMap<&'a str, Item<'a>>,
    children: HashMap<&'a str, Vec<Item<'a>>>,
    events: HashMap<&'a str, Vec<&'a Event>>,
}

impl<'a> View<'a> {
    pub fn events(&self, item: Item) -> impl Iterator<Item = &'a Event> {
        self.events.get(item.uid()).into_iter().flatten().copied()
    }

    pub fn has_warning(&self, item: Item) -> bool {
        self.events(item).any(is_warning)
    }

    pub fn children(&self, item: Item, kind: &str) -> impl Iterator<Item = Item<'a>> {
        self.children.get(item.uid()).into_iter().flatten().copied().filter(move |child| child.is(kind))
    }

    /// The top of the object's chain of controllers, which may be the object itself.
    pub fn root(&self, item: Item<'a>) -> Item<'a> {
        let chain = std::iter::successors(Some(item), |item| self.by_uid.get(item.owner()?).copied());
        // The longest real chain is claim, pod, ReplicaSet, Deployment. The bound is for a cycle.
        chain.take(8).last().unwrap_or(item)
    }
}

impl<'a> Item<'a> {
    pub fn is(self, kind: &str) -> bool {
        self.kind.name() == kind
    }

    pub fn name(self) -> &'a str {
        self.object.metadata.name.as_deref().unwrap_or_default()
    }

    pub fn namespace(self) -> &'a str {
        self.object.metadata.namespace.as_deref().unwrap_or_default()
    }

    pub fn spec(self) -> &'a Value {
        &self.object.json["spec"]
    }

    pub fn status(self) -> &'a Value {
        &self.object.json["status"]
    }

    pub fn phase(self) -> &'a str {
        self.status()["phase"].as_str().unwrap_or_default()
    }

    pub fn condition(self, name: &str) -> Option<&'a Value> {
        items(&self.status()["conditions"]).find(|condition| condition["type"] == name)
    }

    pub fn holds(self, name: &str) -> bool {
        self.condition(name).is_some_and(|condition| condition["status"] == "True")
    }

    fn uid(self) -> &'a str {
        self.object.metadata.uid.as_deref().unwrap_or_default()
    }

    fn owner(self) -> Option<&'a str> {
        let mut owners = self.object.owner_references().iter();
        owners.find(|owner| owner.controller == Some(true)).map(|owner| owner.uid.as_str())
    }
}
