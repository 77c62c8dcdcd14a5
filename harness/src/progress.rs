//! What a run is busy with. The command line shows it; nothing else prints.

use std::sync::Arc;
use std::time::Duration;

use crate::suite::layout::Layout;
use crate::version::Version;

pub type Progress = Arc<dyn Fn(Activity) + Send + Sync>;

#[derive(Debug, Clone)]
pub enum Activity {
    /// Which backend runs, and why.
    Chosen(String),
    Downloading {
        file: String,
        bytes: u64,
        total: Option<u64>,
    },
    Downloaded {
        file: String,
    },
    /// Slow work that has no measure, such as pulling or building an image.
    Preparing(String),
    Starting(Version, Layout),
    Ready(Version, Layout, Duration),
}
