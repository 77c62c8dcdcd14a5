//! What the benchmark needs in order to measure others on exactly the product's terms.

use std::path::PathBuf;
use std::sync::Arc;

use k8s_openapi::api::core::v1::ServiceAccount;
use kube::Api;

use super::Cluster;
use super::host::{Backend, Choice, Host, Kit, NodeImage};
use super::watch::Watch;
use crate::error::{Error, Result};
use crate::plan;
use crate::runtime::block_on;
use crate::suite::layout::Layout;
use crate::suite::settings::Settings;
use crate::suite::{Scrutiny, Source, Suite};
use crate::version::Version;

/// How the product itself would have kind make its `single` cluster from a built image.
pub struct KindRecipe {
    pub engine: &'static str,
    pub kind: PathBuf,
    pub kubectl: PathBuf,
    pub config: String,
}

async fn newest(backend: Backend) -> Result<(Host, Suite, Version)> {
    let suite = Suite::open(Source::BuiltIn, Scrutiny::Scenarios)?;
    let pins = plan::versions(&suite, &[])?;
    let choice = Choice { backend, node_image: Some(NodeImage::Built) };
    let (host, version) = (Host::prepare(choice, &pins, false, Arc::new(drop)).await?, pins[0].version);
    Ok((host, suite, version))
}

pub fn kind_recipe() -> Result<KindRecipe> {
    block_on(async {
        let (host, _, version) = newest(Backend::Kind).await?;
        let Some(Kit::Kind(kit @ super::kind::Kit { kubectl: Some(kubectl), .. })) = host.kits.get(&version) else {
            return Err(Error::setup("the benchmark needs Linux on x86-64"));
        };
        let config = super::kind::config::cluster(kit, Layout::Single.nodes(), &Settings::default(), &PathBuf::new());
        Ok(KindRecipe {
            engine: kit.engine.name(),
            kind: kit.kind.clone(),
            kubectl: kubectl.clone(),
            config: config.to_string(),
        })
    })
}

/// How long the four processes take until a pod would be accepted, and to end. No nodes, no scenario.
pub fn bare_control_plane() -> Result<std::time::Duration> {
    block_on(async {
        let (host, suite, version) = newest(Backend::Embedded).await?;
        let began = std::time::Instant::now();
        let cluster = Cluster::boot(&host, &suite, version, Layout::Single).await?;
        let mut account =
            Watch::<ServiceAccount>::named(Api::default_namespaced(cluster.client.clone()), "default").await?;
        cluster
            .supervise(super::deadline::within(60, "the controllers", account.until(|account| !account.is_empty())))
            .await?;
        drop(cluster);
        Ok(began.elapsed())
    })
}
