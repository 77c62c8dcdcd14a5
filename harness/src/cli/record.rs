//! `record`

use std::path::PathBuf;
use std::time::Duration;

use humantime_serde::re::humantime;

use super::flags::ClusterFlags;
use crate::cluster::host::{Backend, Choice, Host};
use crate::error::{Error, Exit, Result};
use crate::explain::Index;
use crate::recorder;
use crate::recorder::bundle::Bundle;
use crate::recorder::diagnosis::Diagnosis;
use crate::recorder::input::Input;
use crate::recorder::save::Destination;
use crate::report::terminal::Terminal;
use crate::report::{json, recording};
use crate::runtime::block_on;
use crate::suite::Scrutiny;
use crate::suite::layout::Layout;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  standstill record -f app.yaml                     what gets stuck, and why
  helm template shop . | standstill record -f -     the same for a chart
  standstill record -f app.yaml --k8s 1.31,1.34     where two versions differ
  standstill record -f app.yaml --save db-pending   keep the state as a scenario")]
pub struct Arguments {
    /// Manifests: files, folders, or `-` for standard input
    #[arg(short = 'f', long = "filename", value_name = "PATH", required = true, num_args = 1..)]
    paths: Vec<PathBuf>,
    /// Also read the folders inside folders
    #[arg(short = 'R', long)]
    recursive: bool,
    /// The namespace of objects that name none
    #[arg(short, long, default_value = "default", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    namespace: String,
    /// Write a scenario with its manifests and goldens, into the suite or the current folder
    #[arg(long, value_name = "NAME")]
    save: Option<String>,
    /// Copy the contents of Secrets into the saved manifests
    #[arg(long, requires = "save")]
    keep_secrets: bool,
    /// Really run the pods, on a kind node
    #[arg(long)]
    start_containers: bool,
    /// How long to wait for the cluster to be still
    #[arg(long, value_name = "DURATION", default_value = "60s", value_parser = humantime::parse_duration)]
    timeout: Duration,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    cluster: ClusterFlags,
}

impl Arguments {
    pub fn execute(self) -> Result<Exit> {
        let (layout, choice) = self.cluster_choice()?;
        let suite = self.cluster.suite.open(Scrutiny::Scenarios)?;
        let pins = self.cluster.versions.pins(&suite)?;
        let destination = self.save.as_ref().map(|name| Destination::reserve(&suite, name, self.keep_secrets));
        let destination = destination.transpose()?;
        let input = Input::read(&self.paths, self.recursive)?;
        let bundle = Bundle::new(input.documents().cloned().collect(), &self.namespace, layout);

        let terminal = Terminal::new(None);
        let result = block_on(async {
            let host = Host::prepare(choice, &pins, !self.start_containers, terminal.progress()).await?;
            let takes = recorder::record(&host, &suite, &pins, &bundle, self.timeout).await?;
            recorder::check_form(&input, &bundle, &takes)?;
            let diagnosis = Diagnosis::new(&bundle, &takes, &Index::with_catalogue(&suite)?);
            terminal.print(if self.json { json::to_string(&diagnosis) } else { recording::diagnosis(&diagnosis) });

            let Some(destination) = destination else { return Ok(Exit::Held) };
            match destination.save(&host, &pins, &bundle, &takes, &diagnosis).await? {
                Ok(files) => {
                    files.iter().for_each(|file| terminal.note(&format!("wrote {file}")));
                    if bundle.has("Secret") && !self.keep_secrets {
                        terminal.note("the contents of Secrets are left out; `--keep-secrets` copies them");
                    }
                    Ok(Exit::Held)
                }
                Err(failure) => {
                    terminal.note(&format!("nothing was saved, since the state did not repeat: {failure}"));
                    Ok(Exit::Failed)
                }
            }
        });
        terminal.clear();
        result
    }

    fn cluster_choice(&self) -> Result<(Layout, Choice)> {
        let choice = self.cluster.choice;
        match (self.start_containers, choice.backend) {
            (false, _) => Ok((Layout::Simulated, choice)),
            (true, Backend::Embedded) => Err(Error::input("`--start-containers` needs `--backend kind`")),
            (true, _) => Ok((Layout::Single, Choice { backend: Backend::Kind, ..choice })),
        }
    }
}
