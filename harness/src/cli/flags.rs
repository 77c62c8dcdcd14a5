//! The flags that several commands have.

use std::path::PathBuf;

use clap::{Args, FromArgMatches, ValueEnum};

use crate::cluster::host::{Backend, Choice};
use crate::error::{Error, Result};
use crate::pins::Pin;
use crate::plan;
use crate::suite::{Scrutiny, Suite};

#[derive(Debug, Clone, Default, clap::Args)]
pub struct SuiteFlag {
    /// The suite's folder [default: the nearest one at or above this folder, else the built-in catalogue]
    #[arg(long, value_name = "DIR")]
    pub dir: Option<PathBuf>,
}

impl SuiteFlag {
    pub fn open(&self, scrutiny: Scrutiny) -> Result<Suite> {
        Suite::find(self.dir.as_deref(), scrutiny)
    }
}

#[derive(Debug, Clone, Default, clap::Args)]
pub struct VersionsFlag {
    /// Versions such as `1.33,1.34.3`, or `all` that are recorded [default: the newest recorded]
    #[arg(long, env = "STANDSTILL_K8S", value_name = "V[,V…]", value_delimiter = ',')]
    pub k8s: Vec<String>,
}

impl VersionsFlag {
    pub fn pins<'a>(&self, suite: &'a Suite) -> Result<Vec<&'a Pin>> {
        plan::versions(suite, &self.k8s)
    }
}

/// For the commands that start clusters.
#[derive(Debug, Clone, Default, clap::Args)]
pub struct ClusterFlags {
    #[command(flatten)]
    pub versions: VersionsFlag,
    #[command(flatten)]
    pub choice: Choice,
    #[command(flatten)]
    pub suite: SuiteFlag,
}

impl ClusterFlags {
    /// What the environment alone says, for callers that have no command line.
    pub fn from_environment() -> Result<Self> {
        let matches = Self::augment_args(clap::Command::new("standstill")).try_get_matches_from([""]);
        let flags = matches.and_then(|matches| Self::from_arg_matches(&matches));
        flags.map_err(|error| {
            Error::input(error.to_string().trim_start_matches("error: ").lines().next().unwrap_or_default())
        })
    }

    /// What a suggested command must repeat in order to meet the same suite and backend.
    pub fn to_repeat(&self) -> String {
        fn name(value: impl ValueEnum) -> Option<String> {
            value.to_possible_value().map(|value| value.get_name().to_owned())
        }
        let flags = [
            ("backend", Some(self.choice.backend).filter(|backend| *backend != Backend::Auto).and_then(name)),
            ("node-image", self.choice.node_image.filter(|_| self.choice.backend != Backend::Embedded).and_then(name)),
            ("dir", self.suite.dir.as_ref().map(|dir| dir.display().to_string())),
        ];
        flags
            .into_iter()
            .filter_map(|(flag, value)| Some(format!(" --{flag} {}", shell_words::quote(&value?))))
            .collect()
    }
}
