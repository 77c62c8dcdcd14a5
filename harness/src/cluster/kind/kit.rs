//! What one version needs on kind: a node image, a kind that can boot it, and a kubectl.

use std::path::{Path, PathBuf};

use super::built;
use super::engine::{Engine, Program};
use crate::cluster::deadline::within;
use crate::cluster::host::{NodeImage, Store};
use crate::cluster::process;
use crate::error::{Error, Result};
use crate::pins::{PACKAGES_RUN_HERE, PINS, Pin};
use crate::progress::Activity;
use crate::version::Version;

#[derive(Debug, Clone)]
pub struct Kit {
    pub engine: Program,
    pub kind: PathBuf,
    pub image: String,
    pub origin: NodeImage,
    /// Without one, the node's own is used.
    pub kubectl: Option<PathBuf>,
}

impl Kit {
    pub async fn prepare(store: &Store, engine: Engine, pin: &Pin, asked: Option<NodeImage>) -> Result<Self> {
        obstacle(engine).map_or(Ok(()), |obstacle| Err(Error::setup(obstacle)))?;
        let published = pin.image.as_deref().map(|image| reference(engine.program, image));
        let has_published = async || match &published {
            Some(image) => engine.has_image(image).await,
            None => false,
        };
        let origin = match asked {
            Some(origin) => origin,
            None if !has_published().await && engine.has_image(&built::name(pin)).await => NodeImage::Built,
            None => NodeImage::Published,
        };
        let kind = kind(store, pin.kind.filter(|_| origin == NodeImage::Published)).await?;
        let image = match (origin, &pin.image) {
            (NodeImage::Built, _) => built::name(pin),
            (NodeImage::Published, Some(image)) => image.clone(),
            (NodeImage::Published, None) => {
                return Err(Error::setup(format!("{} has no published image; use `--node-image built`", pin.version)));
            }
        };
        if origin == NodeImage::Built && !engine.has_image(&image).await {
            built::build(store, engine, pin).await?;
        } else if let Some(reference) = published.as_ref().filter(|_| origin == NodeImage::Published)
            && !has_published().await
        {
            (store.progress)(Activity::Preparing(format!("pulling the node image for {}", pin.version)));
            // podman resolves no short names without a terminal. With the transport named, it applies Docker's rules.
            let transport = if engine.program == Program::Podman { "docker://" } else { "" };
            let pull = ["pull", "--quiet", &format!("{transport}{reference}")];
            within(1800, "the node image to be pulled", engine.program.run(&pull)).await?;
        }
        let kubectl = match pin.native_packages() {
            Some(packages) => Some(store.fetch(&packages.client).await?.join("kubectl")),
            None => None,
        };
        Ok(Self { engine: engine.program, kind, image, origin, kubectl })
    }
}

/// What this machine lacks for running kind on `engine`, and the remedy.
pub fn obstacle(engine: Engine) -> Option<String> {
    let lacks_modules =
        cfg!(target_os = "linux") && engine.program == Program::Podman && !Path::new("/lib/modules").exists();
    lacks_modules
        .then(|| "kind mounts /lib/modules, and podman refuses because it is missing\n  = mkdir /lib/modules".into())
}

/// podman refuses a reference that has both a tag and a digest.
fn reference(engine: Program, image: &str) -> String {
    let Some((name, digest)) = image.split_once('@').filter(|_| engine == Program::Podman) else {
        return image.to_owned();
    };
    let repository =
        name.rsplit_once(':').filter(|(_, tag)| !tag.contains('/')).map_or(name, |(repository, _)| repository);
    format!("{repository}@{digest}")
}

/// The pinned kind if it fits this machine and the image, else the one on `PATH`.
pub async fn kind(store: &Store, least: Option<Version>) -> Result<PathBuf> {
    if PACKAGES_RUN_HERE && least <= Some(PINS.kind.version) {
        return Ok(store.fetch(&PINS.kind.package).await?.join("kind"));
    }
    let least = least.unwrap_or(PINS.kind.version);
    let lacking = |found: &str| Error::setup(format!("kind {least} or later must be on PATH, and {found}"));
    let path = which::which("kind").map_err(|_| lacking("there is none"))?;
    let printed = within(20, "kind", process::run("`kind version`", &duct::cmd!(&path, "version", "--quiet"))).await?;
    match printed.trim().split(['-', '+']).next().unwrap_or_default().parse::<Version>() {
        Ok(found) if found >= least => Ok(path),
        _ => Err(lacking(&format!("{} is {}", path.display(), printed.trim()))),
    }
}
