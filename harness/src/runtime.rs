//! Runs a command's asynchronous part until it ends or a signal arrives.

use std::time::Duration;

use tokio::signal::unix::{SignalKind, signal};

use crate::error::{Error, Result};

/// A signal drops `work`, and dropping is how everything is torn down. So does a panic.
pub fn block_on<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let result = runtime.block_on(async {
        let (mut interrupt, mut terminate, mut hang_up) =
            (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?, signal(SignalKind::hangup())?);
        tokio::select! {
            biased;
            _ = interrupt.recv() => Err(Error::Interrupted),
            _ = terminate.recv() => Err(Error::Interrupted),
            _ = hang_up.recv() => Err(Error::Interrupted),
            result = Box::pin(work) => result,
        }
    });
    // A download that has stalled holds nothing that outlives the process.
    runtime.shutdown_timeout(Duration::from_secs(1));
    result
}
