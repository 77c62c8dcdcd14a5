//! This machine, made ready to start clusters: which backend runs, and the programs and images that it needs.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use futures::future::try_join_all;

use super::kind::engine::Engine;
use super::scratch::{self, Scratch};
use super::{embedded, kind, packages};
use crate::error::{Error, Result};
use crate::pins::{Package, Pin};
use crate::plan::Job;
use crate::progress::{Activity, Progress};
use crate::suite::Suite;
use crate::suite::layout::Layout;
use crate::version::Version;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Backend {
    /// kind if a container engine answers and the node image can be had, else embedded
    #[default]
    Auto,
    /// A real kind cluster on Docker or podman
    Kind,
    /// The real control plane as child processes, with simulated nodes
    Embedded,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum NodeImage {
    /// kindest/node, pinned by digest
    Published,
    /// Made on this machine from Debian and the pinned packages
    Built,
}

/// What the user asked for.
#[derive(Debug, Clone, Copy, Default, clap::Args)]
pub struct Choice {
    /// Where clusters run
    #[arg(long, env = "STANDSTILL_BACKEND", value_enum, default_value_t)]
    pub backend: Backend,
    /// kind's node image [default: one that is on this machine, else published]
    #[arg(long, env = "STANDSTILL_NODE_IMAGE", value_enum)]
    pub node_image: Option<NodeImage>,
}

/// The cache and this run's scratch folder.
pub struct Store {
    pub cache: PathBuf,
    pub scratch: Arc<Scratch>,
    pub progress: Progress,
}

impl Store {
    /// The folder of the package's programs, downloaded if need be.
    pub async fn fetch(&self, package: &Package) -> Result<PathBuf> {
        packages::fetch(&self.cache, &self.scratch, package, &self.progress).await
    }
}

/// All that one version needs in order to start.
pub(super) enum Kit {
    Embedded(embedded::Kit),
    Kind(kind::Kit),
}

pub struct Host {
    pub store: Store,
    pub(super) kits: BTreeMap<Version, Kit>,
    engine: Option<Engine>,
}

impl Host {
    /// Chooses the backend, and downloads or builds whatever `pins` lack on it.
    ///
    /// With `prefer_embedded`, `auto` does not look for an engine where embedded can run.
    pub async fn prepare(choice: Choice, pins: &[&Pin], prefer_embedded: bool, progress: Progress) -> Result<Self> {
        choose_cryptography();
        let cache = scratch::cache()?;
        let scratch = Arc::new(Scratch::create(&cache)?);
        let swept = cache.clone();
        scratch.in_background(move || drop(scratch::sweep(&swept)));
        let store = Store { cache, scratch, progress };

        let obstacle = pins.iter().find_map(|pin| embedded::obstacle(pin));
        let reason = match choice.backend {
            Backend::Embedded => "as asked".to_owned(),
            Backend::Auto if prefer_embedded && obstacle.is_none() => "no container is to start".to_owned(),
            Backend::Auto | Backend::Kind => match Self::on_kind(&store, choice, pins).await {
                Ok((engine, kits)) => return Ok(Self { store, kits, engine: Some(engine) }),
                Err(error) if choice.backend == Backend::Kind => return Err(error),
                Err(error) => match &obstacle {
                    Some(obstacle) => {
                        return Err(Error::setup(format!("no backend can run.\nkind: {error}\nembedded: {obstacle}")));
                    }
                    None => error.to_string().lines().next().unwrap_or_default().trim_end_matches(':').to_owned(),
                },
            },
        };
        if let Some(obstacle) = obstacle {
            return Err(Error::setup(obstacle));
        }
        (store.progress)(Activity::Chosen(format!("embedded ({reason})")));
        let etcd = embedded::etcd(&store).await?;
        let kits = try_join_all(pins.iter().map(|pin| embedded::Kit::prepare(&store, pin, &etcd))).await?;
        let kits = pins.iter().map(|pin| pin.version).zip(kits.into_iter().map(Kit::Embedded)).collect();
        Ok(Self { store, kits, engine: None })
    }

    /// Prepares the versions that `jobs` run on.
    pub async fn for_jobs(choice: Choice, suite: &Suite, jobs: &[Job<'_>], progress: Progress) -> Result<Self> {
        let pins: Vec<_> = suite.pins().filter(|pin| jobs.iter().any(|job| job.version == pin.version)).collect();
        let starts_no_container = jobs.iter().all(|job| job.scenario.cluster == Layout::Simulated);
        Self::prepare(choice, &pins, starts_no_container, progress).await
    }

    async fn on_kind(store: &Store, choice: Choice, pins: &[&Pin]) -> Result<(Engine, BTreeMap<Version, Kit>)> {
        let engine = Engine::detect().await?;
        let mut kits = BTreeMap::new();
        for pin in pins {
            kits.insert(pin.version, Kit::Kind(kind::Kit::prepare(store, engine, pin, choice.node_image).await?));
        }
        let reason = if choice.backend == Backend::Kind { "as asked".to_owned() } else { format!("{engine} answers") };
        (store.progress)(Activity::Chosen(format!("kind on {engine} ({reason})")));
        Ok((engine, kits))
    }

    pub fn has_kubelets(&self) -> bool {
        self.engine.is_some()
    }

    /// How many clusters the cores and the memory allow at once.
    pub fn room(&self) -> usize {
        // A cluster spends most of its life waiting. More than three kind clusters
        // exhaust Linux's default number of inotify instances.
        let (by_cores, gibibytes_each) = match self.engine {
            None => (cores() * 4, 1),
            Some(_) => (cores().min(3), 3),
        };
        let memory = self.engine.map_or_else(own_memory, |engine| engine.memory);
        by_cores.min(usize::try_from(memory >> 30).unwrap_or(usize::MAX) / gibibytes_each).max(1)
    }
}

/// kube and ureq share rustls, which wants to be told its provider. A second telling is refused, harmlessly.
fn choose_cryptography() {
    #[expect(deprecated, reason = "ring is kube's default, and needs no C toolchain beyond a compiler")]
    let mut provider = rustls::crypto::ring::default_provider();
    // Each watch has a handshake of its own, and the first of the default groups is many times slower.
    provider.kx_groups.sort_by_key(|group| group.name() != rustls::NamedGroup::X25519);
    provider.install_default().ok();
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

fn own_memory() -> u64 {
    #[cfg(target_os = "linux")]
    {
        let system = rustix::system::sysinfo();
        system.totalram as u64 * u64::from(system.mem_unit)
    }
    #[cfg(not(target_os = "linux"))]
    0
}
