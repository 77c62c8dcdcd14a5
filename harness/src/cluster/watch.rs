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
    /// Asks nothing, and so is empty, until it is first waited on.
    pub fn unopened(api: Api<K>, config: watcher::Config) -> Self {
        let events = watcher::watcher(api, config).default_backoff().boxed().into();
        Self { events, objects: BTreeMap::new(), relisted: BTreeMap::new() }
    }

    /// Starts from a consistent list, so everything written before this call is in it.
    pub async fn open(api: Api<K>, config: watcher::Config) -> Result<Self> {
        let mut watch = Self::unopened(api, config);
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

    /// Those whose name is `name` or sorts after it, first in `namespace` and then in later ones.
    pub fn starting_at(&self, namespace: &str, name: &str) -> impl Iterator<Item = &K> + use<'_, K> {
        self.objects.range((namespace.to_owned(), name.to_owned())..).map(|(_, object)| object)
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

#[cfg(all(test, target_os = "linux", target_arch = "x86_64"))]
mod tests {
    use std::sync::Arc;

    use k8s_openapi::api::core::v1::ConfigMap;
    use kube::config::{KubeConfigOptions, Kubeconfig};
    use tokio::net::{TcpListener, TcpStream};
    use tokio::sync::Notify;

    use super::*;
    use crate::cluster::Cluster;
    use crate::cluster::deadline::within;
    use crate::cluster::host::{Backend, Choice, Host};
    use crate::cluster::object::typed;
    use crate::suite::layout::Layout;
    use crate::suite::{Scrutiny, Source, Suite};

    /// A client whose connections all break when `cut` is notified, and every other one of which is hung up on.
    async fn fragile_client(cluster: &Cluster, cut: Arc<Notify>) -> kube::Client {
        let kubeconfig = Kubeconfig::read_from(cluster.access.kubectl("default", None).unwrap().kubeconfig()).unwrap();
        let mut config = kube::Config::from_custom_kubeconfig(kubeconfig, &KubeConfigOptions::default()).await.unwrap();
        let (server, relay) =
            (config.cluster_url.authority().unwrap().clone(), TcpListener::bind("127.0.0.1:0").await.unwrap());
        config.cluster_url = format!("https://{}", relay.local_addr().unwrap()).parse().unwrap();
        (config.tls_server_name, config.proxy_url) = (Some(server.host().into()), None);
        tokio::spawn(async move {
            for is_answered in [true, false].into_iter().cycle() {
                let (mut near, _) = relay.accept().await.unwrap();
                if !is_answered {
                    continue;
                }
                let (mut far, cut) = (TcpStream::connect(server.as_str()).await.unwrap(), cut.clone());
                tokio::spawn(async move {
                    tokio::select! {
                        biased;
                        () = cut.notified() => {}
                        _ = tokio::io::copy_bidirectional(&mut near, &mut far) => {}
                    }
                });
            }
        });
        config.try_into().unwrap()
    }

    #[tokio::test]
    async fn a_broken_watch_resumes_without_losing_or_doubling_a_change() {
        let suite = Suite::open(Source::BuiltIn, Scrutiny::Scenarios).unwrap();
        let (pin, choice) = (suite.resolve("1.34").unwrap(), Choice { backend: Backend::Embedded, node_image: None });
        let host = Host::prepare(choice, &[pin], false, Arc::new(drop)).await.unwrap();
        let cluster = Cluster::start(&host, &suite, pin.version, Layout::Single).await.unwrap();
        let cut = Arc::new(Notify::new());
        let fragile = Api::<ConfigMap>::default_namespaced(fragile_client(&cluster, cut.clone()).await);
        let mut watch = Watch::open(fragile, watcher::Config::default().labels("test")).await.unwrap();

        let sound = Api::<ConfigMap>::default_namespaced(cluster.client.clone());
        let mut expected = Vec::new();
        for name in ["a", "b", "c"] {
            let object = typed(serde_json::json!({"metadata": {"name": name, "labels": {"test": ""}}}));
            sound.create(&Default::default(), &object).await.unwrap();
            expected.push(name);
            within(60, "the watch", watch.next()).await.unwrap();
            assert_eq!(watch.iter().map(ResourceExt::name_any).collect::<Vec<_>>(), expected);
            cut.notify_waiters();
        }
    }
}
