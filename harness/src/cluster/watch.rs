//! A local copy of some objects, kept current by a watch.

use std::collections::BTreeMap;
use std::fmt::Debug;

use futures::stream::BoxStream;
use futures::{FutureExt, StreamExt};
use kube::runtime::WatchStreamExt;
use kube::runtime::watcher::{self, Event};
use kube::{Api, Resource, ResourceExt};
use serde::de::DeserializeOwned;

use crate::error::{Error, Result};

type Key = (String, String);

/// Objects are kept by name, so a broken watch that lists again neither loses nor doubles one.
pub struct Watch<K> {
    events: std::sync::Mutex<BoxStream<'static, watcher::Result<Event<K>>>>,
    objects: BTreeMap<Key, K>,
    relisted: BTreeMap<Key, K>,
}

impl<K: Resource + Clone + DeserializeOwned + Debug + Send + 'static> Watch<K> {
    /// Starts from a consistent list, so everything written before this call is in it.
    pub async fn open(api: Api<K>, config: watcher::Config) -> Result<Self> {
        let events = watcher::watcher(api, config).default_backoff().boxed().into();
        let mut watch = Self { events, objects: BTreeMap::new(), relisted: BTreeMap::new() };
        watch.next().await?;
        Ok(watch)
    }

    pub async fn all(api: Api<K>) -> Result<Self> {
        Self::open(api, watcher::Config::default()).await
    }

    pub async fn named(api: Api<K>, name: &str) -> Result<Self> {
        Self::open(api, watcher::Config::default().fields(&format!("metadata.name={name}"))).await
    }

    pub fn iter(&self) -> impl Iterator<Item = &K> {
        self.objects.values()
    }

    pub fn get(&self, namespace: &str, name: &str) -> Option<&K> {
        self.objects.get(&(namespace.to_owned(), name.to_owned()))
    }

    pub fn is_empty(&self) -> bool {
        self.objects.is_empty()
    }

    /// Waits for one change and takes it in. Cancelling this loses nothing.
    pub async fn next(&mut self) -> Result<()> {
        let key = |object: &K| (object.namespace().unwrap_or_default(), object.name_any());
        // The lock is never contended. It only makes a `Watch` shareable between futures.
        while let Some(event) = self.events.get_mut().expect("never locked").next().await {
            match event {
                Ok(Event::Init) => self.relisted.clear(),
                Ok(Event::InitApply(object)) => drop(self.relisted.insert(key(&object), object)),
                Ok(Event::InitDone) => {
                    self.objects = std::mem::take(&mut self.relisted);
                    return Ok(());
                }
                Ok(Event::Apply(object)) => {
                    self.objects.insert(key(&object), object);
                    return Ok(());
                }
                Ok(Event::Delete(object)) => {
                    self.objects.remove(&key(&object));
                    return Ok(());
                }
                // Asking again would not help, as with a malformed selector.
                Err(watcher::Error::InitialListFailed(kube::Error::Api(status)))
                    if matches!(status.code, 400..=405) =>
                {
                    return Err(kube::Error::Api(status).into());
                }
                // The watcher resumes by itself, and the caller's deadline bounds how long.
                Err(_) => {}
            }
        }
        Err(Error::setup("a watch ended"))
    }

    /// Takes in the changes that have already arrived.
    pub fn catch_up(&mut self) -> Result<()> {
        std::iter::from_fn(|| self.next().now_or_never()).collect()
    }

    pub async fn until(&mut self, mut is_true: impl FnMut(&Self) -> bool) -> Result<()> {
        while !is_true(self) {
            self.next().await?;
        }
        Ok(())
    }
}
