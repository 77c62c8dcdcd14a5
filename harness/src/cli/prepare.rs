//! `prepare`

use super::flags::ClusterFlags;
use crate::cluster::host::Host;
use crate::error::{Exit, Result};
use crate::report::terminal::{Terminal, print};
use crate::runtime::block_on;
use crate::suite::Scrutiny;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    cluster: ClusterFlags,
}

impl Arguments {
    pub fn execute(self) -> Result<Exit> {
        let suite = self.cluster.suite.open(Scrutiny::Scenarios)?;
        let pins = self.cluster.versions.pins(&suite)?;
        let terminal = Terminal::new(None);
        let prepared =
            block_on(async { Host::prepare(self.cluster.choice, &pins, false, terminal.progress()).await.map(drop) });
        terminal.clear();
        prepared?;
        pins.iter().for_each(|pin| print(format_args!("{} is prepared\n", pin.version)));
        Ok(Exit::Held)
    }
}
