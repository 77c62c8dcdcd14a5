//! Bounds on waiting.

use std::time::Duration;

use crate::error::{Error, Result};

/// Gives `work` a deadline. `what` completes "timed out waiting for".
pub async fn within<T>(seconds: u64, what: &str, work: impl Future<Output = Result<T>>) -> Result<T> {
    let timed_out = |_| Err(Error::setup(format!("timed out after {seconds} s waiting for {what}")));
    tokio::time::timeout(Duration::from_secs(seconds), work).await.unwrap_or_else(timed_out)
}

/// Paces questions about the few things that cannot be watched, such as health, discovery and authorisation.
pub async fn pace() {
    tokio::time::sleep(Duration::from_millis(20)).await;
}
