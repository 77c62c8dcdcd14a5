//! A note of a kind cluster, written before the cluster exists. Only what has a receipt is ever removed.

use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::engine::Program;
use crate::error::{Error, Result};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Receipt {
    pub engine: Program,
    pub cluster: String,
    pub containers: Vec<String>,
}

impl Receipt {
    pub fn file(&self, run: &Path) -> Result<PathBuf> {
        let path = run.join(format!("{}.receipt", self.cluster));
        crate::text::write_atomically(&path, serde_json::json!(self).to_string())?;
        Ok(path)
    }

    /// Removes the containers and their volumes, side by side.
    fn remove_containers(&self) -> Result<()> {
        let ours = format!("label=io.x-k8s.kind.cluster={}", self.cluster);
        let containers = self.ask(&["ps", "--all", "--quiet", "--filter", &ours])?;
        let mut remove = vec!["rm", "--force", "--volumes"];
        if self.engine == Program::Podman {
            // Unlike Docker, podman would give systemd ten seconds to shut down.
            remove.push("--time=0");
        }
        if !containers.is_empty() {
            self.ask(&remove.into_iter().chain(containers.lines()).collect::<Vec<_>>())?;
        }
        // On podman, kind makes each node's volume beforehand and labels it with the node's name.
        for container in self.containers.iter().filter(|_| self.engine == Program::Podman) {
            for volume in self.ask(&["volume", "ls", "--quiet", "--filter", &format!("label={container}")])?.lines() {
                self.ask(&["volume", "rm", "--force", volume])?;
            }
        }
        Ok(())
    }

    fn ask(&self, arguments: &[&str]) -> Result<String> {
        // A second Ctrl-C must not cut the teardown short.
        let command = self.engine.command(arguments).before_spawn(|command| {
            command.process_group(0);
            Ok(())
        });
        let child = command.stdin_null().stdout_capture().stderr_capture().unchecked().start()?;
        match child.wait_timeout(Duration::from_secs(60))? {
            Some(output) if output.status.success() => Ok(String::from_utf8_lossy(&output.stdout).into_owned()),
            output => {
                let cause = output.map_or("it did not answer".into(), |output| String::from_utf8_lossy(&output.stderr));
                let message =
                    format!("{} cannot remove the cluster {}: {}", self.engine.name(), self.cluster, cause.trim());
                child.kill()?;
                Err(Error::setup(message))
            }
        }
    }
}

/// Removes as much as there is of the cluster that the receipt at `path` is for.
pub fn remove_cluster(path: &Path) -> Result<()> {
    let receipt = serde_json::from_slice::<Receipt>(&fs_err::read(path)?);
    receipt.map_err(|error| Error::setup(format!("{}: {error}", path.display())))?.remove_containers()
}

/// Removes the cluster, and then the receipt.
pub fn redeem(path: &Path) -> Result<()> {
    remove_cluster(path)?;
    Ok(fs_err::remove_file(path)?)
}

pub fn redeem_all(run: &Path) -> Result<()> {
    let paths = fs_err::read_dir(run)?.flatten().map(|entry| entry.path());
    paths.filter(|path| path.extension().is_some_and(|ending| ending == "receipt")).try_for_each(|path| redeem(&path))
}
