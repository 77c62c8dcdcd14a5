//! `diff`

use crate::error::{Error, Exit, Fault, Result};
use crate::suite::Suite;
use crate::version::Version;

#[derive(Debug, clap::Args)]
pub struct Arguments {}

impl Arguments {
    pub fn execute(self) -> Result<Exit> {
        Err(Error::input("`diff` is not implemented yet"))
    }
}

/// The version that `text` means, which must be one of `recorded`.
pub fn recorded_version(suite: &Suite, text: &str, recorded: &[Version]) -> Result<Version, Fault> {
    let version = suite.resolve(text)?.version;
    if recorded.contains(&version) {
        return Ok(version);
    }
    let help = match recorded.iter().map(Version::to_string).collect::<Vec<_>>().join(", ") {
        none if none.is_empty() => format!("`standstill run --k8s {version} --bless` records it"),
        some => format!("the recorded versions are {some}"),
    };
    Err(Fault::new(format!("Kubernetes {version} has no goldens")).help(help))
}
