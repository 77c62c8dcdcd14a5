//! `doctor`

use super::flags::ClusterFlags;
use crate::cluster::doctor::{Diagnosis, examine};
use crate::error::{Exit, Result};
use crate::report::style::{BOLD, GREEN, RED};
use crate::report::terminal::print;
use crate::runtime::block_on;
use crate::suite::Scrutiny;
use crate::text::printable;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    cluster: ClusterFlags,
}

impl Arguments {
    pub fn execute(self) -> Result<Exit> {
        let suite = self.cluster.suite.open(Scrutiny::Scenarios)?;
        let mut exit = Exit::Held;
        for pin in self.cluster.versions.pins(&suite)? {
            let diagnoses = block_on(examine(pin, self.cluster.choice))?;
            print(format_args!("{BOLD}Kubernetes {}{BOLD:#}\n", pin.version));
            for Diagnosis { what, state } in &diagnoses {
                let (word, style, text) = match state {
                    Ok(note) => ("yes", GREEN, note),
                    Err(obstacle) => ("no ", RED, obstacle),
                };
                print(format_args!("  {style}{word}{style:#} {what}: {}\n", printable(text).replace('\n', "\n    ")));
            }
            if diagnoses.iter().all(|diagnosis| diagnosis.state.is_err()) {
                exit = Exit::NoCluster;
            }
        }
        Ok(exit)
    }
}
