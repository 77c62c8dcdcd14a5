//! Start-up, from nothing to a cluster that is alike on both backends.

use std::time::Instant;

use k8s_openapi::api::core::v1::{Node, Pod};
use kube::Api;
use serde_json::json;
use tokio::task::JoinSet;

use super::access::Access;
use super::deadline::within;
use super::host::{Host, Kit};
use super::kinds::{Kind, Kinds};
use super::object::{typed, unless_there};
use super::probe::Prober;
use super::stand_in::{agent, attacher, node, provisioner};
use super::watch::Watch;
use super::{Cluster, Machines, OWN_NAMESPACE, embedded, kind, pod, room};
use crate::error::Result;
use crate::progress::Activity;
use crate::suite::Suite;
use crate::suite::layout::Layout;
use crate::suite::manifest::Manifest;
use crate::version::Version;

/// kind's default class, and the Deployment that switches the stand-in provisioner on and off.
pub const STORAGE: &str = include_str!("../../assets/storage.yaml");
const PROBES: &str = include_str!("../../assets/probes.yaml");
const REGISTRY: &str = include_str!("../../assets/registry.yaml");

impl Cluster {
    pub async fn start(host: &Host, suite: &Suite, version: Version, layout: Layout) -> Result<Self> {
        let began = Instant::now();
        (host.store.progress)(Activity::Starting(version, layout));
        let mut cluster = Self::boot(host, suite, version, layout).await?;
        cluster.start_stand_ins();
        cluster.supervise(within(300, "the cluster to be ready", cluster.furnish(suite))).await?;
        (host.store.progress)(Activity::Ready(version, layout, began.elapsed()));
        Ok(cluster)
    }

    /// As far as an API server that answers.
    pub(super) async fn boot(host: &Host, suite: &Suite, version: Version, layout: Layout) -> Result<Self> {
        let scratch = host.store.scratch.clone();
        let folder = scratch.folder("cluster-")?;
        fs_err::create_dir(folder.path().join("bin"))?;
        let machines = match &host.kits[&version] {
            Kit::Embedded(kit) => {
                let plane = embedded::ControlPlane::start(kit, folder.path(), version, &suite.settings);
                Machines::Embedded(within(120, "the API server to start", plane).await?)
            }
            Kit::Kind(kit) => {
                Machines::Kind(kind::Nodes::create(kit, &scratch, folder.path(), layout, &suite.settings).await?)
            }
        };
        let access = Access::open(folder.path())?;
        let client = access.client("default").await?;
        Ok(Self {
            layout,
            kinds: Kinds::new(client.clone()),
            prober: Prober::new(&client).into(),
            client,
            access,
            faults: Default::default(),
            is_scheduler_paused: false.into(),
            stand_ins: Default::default(),
            machines,
            _folder: folder,
            _scratch: scratch,
        })
    }

    async fn furnish(&self, suite: &Suite) -> Result<()> {
        let nodes = async {
            if !self.has_kubelets() {
                self.replace_nodes().await?;
            }
            if matches!(self.machines, Machines::Embedded(_)) {
                self.install(&Manifest::asset(STORAGE), provisioner::NAMESPACE).await?;
            }
            self.await_nodes().await
        };
        let probes = Manifest::asset(PROBES);
        tokio::try_join!(nodes, self.install(&probes, OWN_NAMESPACE), self.open_account("default"))?;
        for path in &suite.settings.setup {
            self.install(suite.manifest(path), "default").await?;
        }
        if self.has_real_provisioner() || !suite.settings.setup.is_empty() {
            self.await_workloads().await?;
        }
        if self.has_real_provisioner() {
            self.await_mirror_pods().await?;
        }
        if self.has_kubelets() {
            room::place_ballast(&self.client).await?;
        }
        self.probe().await
    }

    /// Starts whatever stands in for the parts that this cluster lacks.
    fn start_stand_ins(&mut self) {
        let mut tasks = JoinSet::new();
        tasks.spawn(attacher::run(self.client.clone()));
        if !self.has_real_provisioner() {
            tasks.spawn(provisioner::run(self.client.clone()));
        }
        if !self.has_kubelets() {
            tasks.spawn(agent::run(self.client.clone()));
            tasks.spawn(node::heartbeat(self.client.clone()));
        }
        self.stand_ins = tasks.into();
    }

    /// On kind the kubelet has been stopped by now, and its node makes way for a simulated one.
    async fn replace_nodes(&self) -> Result<()> {
        if matches!(self.machines, Machines::Kind(_)) {
            Kind::of::<Node>().delete_all(&self.client, None).await?;
            for namespace in ["kube-system", provisioner::NAMESPACE] {
                Kind::of::<Pod>().delete_all(&self.client, Some(namespace)).await?;
            }
        }
        node::register(&self.client, self.layout).await
    }

    /// Gives a cluster that has simulated nodes and no tenant the nodes of another layout.
    pub async fn rearranged(mut self, layout: Layout) -> Result<Self> {
        self.layout = layout;
        let rearranging = async {
            Kind::of::<Node>().delete_all(&self.client, None).await?;
            node::register(&self.client, layout).await?;
            self.await_nodes().await?;
            // The scheduler is to know the new nodes before it places the provisioner again.
            self.probe().await?;
            Kind::of::<Pod>().delete_all(&self.client, Some(provisioner::NAMESPACE)).await?;
            let mut pods = Watch::<Pod>::all(Api::namespaced(self.client.clone(), provisioner::NAMESPACE)).await?;
            pods.until(|pods| pods.iter().any(pod::is_ready)).await
        };
        self.supervise(self.or_blame(within(60, "the new nodes", rearranging))).await?;
        Ok(self)
    }

    /// Starts the registry on `node-1` unless it runs already.
    pub async fn await_registry(&self) -> Result<()> {
        let pods = Api::<Pod>::namespaced(self.client.clone(), OWN_NAMESPACE);
        let registry = typed(json!(Manifest::asset(REGISTRY).documents[0].object));
        unless_there(pods.create(&Default::default(), &registry).await)?;
        Watch::named(pods, "registry").await?.until(|watch| watch.iter().any(pod::is_ready)).await
    }
}
