//! Applies anyone's manifests to fresh clusters, and finds what gets stuck.
//!
//! Input → bundle → a take on each version → diagnosis, and from the takes a script that is saved as a scenario.

mod absence;
pub mod bundle;
pub mod diagnosis;
mod export;
mod finding;
pub mod input;
mod malformed;
mod note;
pub mod save;
mod script;
mod settle;
mod standing;
mod take;
mod world;

use std::time::Duration;

use futures::{StreamExt, TryStreamExt, stream};

use self::bundle::Bundle;
use self::input::Input;
use self::take::Take;
use crate::cluster::Cluster;
use crate::cluster::host::Host;
use crate::error::{Error, Result};
use crate::pins::Pin;
use crate::suite::Suite;

/// One take for each of `pins`, in their order. `patience` bounds each wait for nothing to change.
pub async fn record(
    host: &Host,
    suite: &Suite,
    pins: &[&Pin],
    bundle: &Bundle,
    patience: Duration,
) -> Result<Vec<Take>> {
    let take = async |pin: &&Pin| {
        let cluster = Cluster::start(host, suite, pin.version, bundle.layout).await?;
        cluster.supervise(Take::on(&cluster, suite, pin.version, bundle, patience)).await
    };
    let mut takes: Vec<Take> = stream::iter(pins).map(take).buffer_unordered(host.room()).try_collect().await?;
    takes.sort_by_key(|take| take.version);
    Ok(takes)
}

/// Fails if every version has refused some object for the way in which it is written.
pub fn check_form(input: &Input, bundle: &Bundle, takes: &[Take]) -> Result<()> {
    let faults = bundle.documents.iter().enumerate().filter_map(|(index, (_, document))| {
        let fault = |take: &Take| malformed::fault(input, document, take.receipts[index].refusal.as_deref()?);
        takes.iter().map(fault).collect::<Option<Vec<_>>>()?.pop()
    });
    let faults: Vec<_> = faults.collect();
    if faults.is_empty() { Ok(()) } else { Err(Error::Input(faults)) }
}
