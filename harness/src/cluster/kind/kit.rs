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

/// On a rootless engine, older ones give nodes no ephemeral storage.
const OLDEST_KIND: Version = Version { major: 0, minor: 24, patch: 0 };

#[derive(Debug, Clone)]
pub struct Kit {
    pub version: Version,
    pub engine: Program,
    pub kind: PathBuf,
    pub image: String,
    pub origin: NodeImage,
    /// Without one, the node's own is used.
    pub kubectl: Option<PathBuf>,
}

impl Kit {
    pub async fn prepare(store: &Store, engine: Engine, pin: &Pin, asked: Option<NodeImage>) -> Result<Self> {
        obstacle(engine, pin).map_or(Ok(()), |obstacle| Err(Error::setup(obstacle)))?;
        let mut present = None;
        for origin in [NodeImage::Published, NodeImage::Built]
            .into_iter()
            .filter(|origin| asked.is_none_or(|asked| asked == *origin))
        {
            if present.is_none()
                && let Ok(image) = image(engine, pin, origin)
                && engine.has_image(&image).await
            {
                present = Some(origin);
            }
        }
        let origin = present.or(asked).unwrap_or(NodeImage::Published);
        let (image, own_kind) = (image(engine, pin, origin)?, own_kind(pin, origin).await?);
        match origin {
            _ if present.is_some() => {}
            NodeImage::Built => built::build(store, engine, pin).await?,
            NodeImage::Published => {
                (store.progress)(Activity::Preparing(format!("pulling the node image for {}", pin.version)));
                // podman resolves no short names without a terminal. With the transport named, it applies Docker's rules.
                let transport = if engine.program == Program::Podman { "docker://" } else { "" };
                let pull = ["pull", "--quiet", "--", &format!("{transport}{image}")];
                within(1800, "the node image to be pulled", engine.program.run(&pull)).await?;
            }
        }
        let kind = match own_kind {
            Some(kind) => kind,
            None => store.fetch(&PINS.kind.package).await?.join("kind"),
        };
        let kubectl = match pin.native_packages() {
            Some(packages) => Some(store.fetch(&packages.client).await?.join("kubectl")),
            None => None,
        };
        Ok(Self { version: pin.version, engine: engine.program, kind, image, origin, kubectl })
    }
}

/// What this machine lacks for running `pin` on `engine`, and the remedy.
pub fn obstacle(engine: Engine, pin: &Pin) -> Option<String> {
    if cfg!(target_os = "linux") && engine.program == Program::Podman && !Path::new("/lib/modules").exists() {
        return Some(
            "kind mounts /lib/modules, and podman refuses because it is missing\n  = mkdir /lib/modules".into(),
        );
    }
    let remedy = "boot the engine's host with systemd.unified_cgroup_hierarchy=1";
    (pin.version.minor >= 35 && !engine.has_cgroup_v2)
        .then(|| format!("the kubelet of {} needs cgroup v2\n  = {remedy}", pin.version))
}

/// The image's name, as `engine` takes it.
pub fn image(engine: Engine, pin: &Pin, origin: NodeImage) -> Result<String> {
    match (origin, &pin.image) {
        (NodeImage::Built, _) => Ok(built::name(pin)),
        (NodeImage::Published, None) => {
            Err(Error::setup(format!("{} has no published image\n  = use `--node-image built`", pin.version)))
        }
        (NodeImage::Published, Some(image)) => Ok(reference(engine.program, image)),
    }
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

/// The kind on `PATH`, where the pinned one does not fit this machine or the image.
pub async fn own_kind(pin: &Pin, origin: NodeImage) -> Result<Option<PathBuf>> {
    let least = pin.kind.filter(|_| origin == NodeImage::Published).unwrap_or(PINS.kind.version).max(OLDEST_KIND);
    if PACKAGES_RUN_HERE && least <= PINS.kind.version {
        return Ok(None);
    }
    let lacking = |found: &str| Error::setup(format!("{found}\n  = install kind {least} or later"));
    let path = which::which("kind").map_err(|_| lacking("there is no kind on PATH"))?;
    let printed = within(20, "kind", process::run("`kind version`", &duct::cmd!(&path, "version", "--quiet"))).await?;
    match printed.trim().split(['-', '+']).next().unwrap_or_default().parse::<Version>() {
        Ok(found) if found >= least => Ok(Some(path)),
        _ => Err(lacking(&format!("{} is {}", path.display(), printed.trim()))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_podman_loses_the_tag_beside_a_digest() {
        for (engine, image, expected) in [
            (Program::Docker, "kindest/node:v1@sha256:0a", "kindest/node:v1@sha256:0a"),
            (Program::Podman, "kindest/node:v1@sha256:0a", "kindest/node@sha256:0a"),
            (Program::Podman, "localhost:5000/node@sha256:0a", "localhost:5000/node@sha256:0a"),
            (Program::Podman, "localhost/node:v1", "localhost/node:v1"),
        ] {
            assert_eq!(reference(engine, image), expected);
        }
    }
}
