//! Docker or podman, through its command line.

use std::ffi::OsStr;
use std::fmt;

use duct::Expression;

use crate::cluster::deadline::within;
use crate::cluster::process;
use crate::error::{Error, Result};

/// kind's own way to choose an engine.
pub const PROVIDER: &str = "KIND_EXPERIMENTAL_PROVIDER";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Engine {
    pub program: Program,
    /// In bytes. On macOS it is the virtual machine's.
    pub memory: u64,
    pub has_cgroup_v2: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Program {
    Docker,
    Podman,
}

impl Program {
    pub fn name(self) -> &'static str {
        match self {
            Self::Docker => "docker",
            Self::Podman => "podman",
        }
    }

    pub fn command(self, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Expression {
        duct::cmd(self.name(), arguments.into_iter().map(|argument| argument.as_ref().to_owned()))
    }

    pub async fn run(self, arguments: &[&str]) -> Result<String> {
        let what = format!("`{} {}`", self.name(), arguments[..arguments.len().min(3)].join(" "));
        process::run(&what, &self.command(arguments)).await
    }
}

impl Engine {
    /// The first engine that answers, in kind's order of preference.
    pub async fn detect() -> Result<Self> {
        let asked = std::env::var(PROVIDER).unwrap_or_default();
        let mut reasons = Vec::new();
        for program in [Program::Docker, Program::Podman] {
            let name = program.name();
            if !asked.is_empty() && asked != name {
                reasons.push(format!("{PROVIDER} rules out {name}"));
            } else if which::which(name).is_err() {
                reasons.push(format!("{name} is not installed"));
            } else {
                // Each template fails on the other engine, so a `docker` that is really podman is passed over.
                let facts = match program {
                    Program::Docker => "{{.MemTotal}} {{.CgroupVersion}}",
                    Program::Podman => "{{.Host.MemTotal}} {{.Host.CgroupsVersion}}",
                };
                let answer = within(20, name, program.run(&["info", "--format", facts])).await.unwrap_or_default();
                match answer.trim().split_once(' ').map(|(memory, cgroups)| (memory.parse(), cgroups)) {
                    Some((Ok(memory @ 1..), cgroups)) => {
                        return Ok(Self { program, memory, has_cgroup_v2: cgroups.ends_with('2') });
                    }
                    _ => reasons.push(format!("`{name} info` fails")),
                }
            }
        }
        Err(Error::setup(format!(
            "no container engine answers: {}\n  = install and start Docker or podman",
            reasons.join(", ")
        )))
    }

    pub async fn has_image(self, image: &str) -> bool {
        within(60, "the engine", self.program.run(&["image", "inspect", "--format", "{{.Id}}", "--", image]))
            .await
            .is_ok()
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.program.name())
    }
}
