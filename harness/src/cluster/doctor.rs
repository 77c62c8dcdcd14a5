//! What this machine can run, found out without downloading or starting anything.

use super::host::{Choice, NodeImage};
use super::kind::engine::Engine;
use super::kind::{built, kit};
use super::{embedded, packages, scratch};
use crate::error::Result;
use crate::pins::Pin;

pub struct Diagnosis {
    pub what: &'static str,
    /// What the first run still has to do, or the obstacle and its remedy.
    pub state: Result<String, String>,
}

pub async fn examine(pin: &Pin, choice: Choice) -> Result<Vec<Diagnosis>> {
    let cache = scratch::cache()?;
    drop(scratch::Scratch::create(&cache).map_err(|error| {
        crate::error::Error::setup(format!(
            "the cache is not usable: {error}\n  = point STANDSTILL_CACHE at a folder that you can write to"
        ))
    })?);
    let is_cached = pin.packages.as_ref().is_none_or(|all| packages::bin(&cache, &all.server).exists());
    let state = embedded::obstacle(pin)
        .map_or(Ok(if is_cached { "ready" } else { "the first run downloads about 110 MB" }.into()), Err);
    let mut diagnoses = vec![Diagnosis { what: "embedded", state }];
    let engine = Engine::detect().await.map_err(|error| error.to_string());
    for (origin, what) in [(NodeImage::Published, "kind, published image"), (NodeImage::Built, "kind, built image")] {
        if choice.node_image.is_none_or(|asked| asked == origin) {
            let state = async { on_kind(engine.clone()?, pin, origin, &cache).await }.await;
            diagnoses.push(Diagnosis { what, state });
        }
    }
    Ok(diagnoses)
}

async fn on_kind(engine: Engine, pin: &Pin, origin: NodeImage, cache: &std::path::Path) -> Result<String, String> {
    kit::obstacle(engine, pin).map_or(Ok(()), Err)?;
    kit::own_kind(pin, origin).await.map_err(|error| error.to_string())?;
    let image = kit::image(engine, pin, origin).map_err(|error| error.to_string())?;
    if engine.has_image(&image).await {
        return Ok(format!("ready on {engine}"));
    }
    match origin {
        NodeImage::Published => Ok(format!("on {engine}, if it can pull {image}")),
        NodeImage::Built => {
            built::obstacle(cache, pin).map_or(Ok(format!("on {engine}; the first run builds the image")), Err)
        }
    }
}
