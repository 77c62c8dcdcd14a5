//! The command line, which `standstill` and `cargo xtask` share.

mod clean;
mod diff;
mod docs;
mod doctor;
mod exec;
mod explain;
pub(crate) mod flags;
mod init;
mod lint;
mod list;
mod prepare;
mod record;
mod run;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::error::Exit;
use crate::report::terminal;
use crate::suite::schema::Format;

/// Reproduces stuck Kubernetes states on real clusters, and records what each version says.
#[derive(Debug, Parser)]
#[command(name = "standstill", version)]
#[command(after_help = "Examples:
  standstill run --k8s all                     check every stuck state on every recorded version
  standstill explain 'pod has unbound immediate PersistentVolumeClaims'
  helm template ./chart | standstill record -f -
  standstill diff 1.33 1.34

Exit codes: 0 all held, 1 something did not, 2 bad input, 3 no cluster, 130 interrupted")]
enum Command {
    /// Run scenarios and compare their records with the goldens
    #[command(visible_alias = "run")]
    RunScenarios(run::Arguments),
    /// Show the scenarios, and which versions are recorded
    List(list::Arguments),
    /// Apply any manifests to a fresh cluster, and say what is stuck and why
    Record(record::Arguments),
    /// Bring a scenario to a step, and run a command or a shell against its cluster
    Exec(exec::Arguments),
    /// Find the cause and the fix for a message, or test an alert rule's pattern
    Explain(explain::Arguments),
    /// Show what changes between two versions
    Diff(diff::Arguments),
    /// Rewrite the marked blocks of Markdown files with real output
    Docs(docs::Arguments),
    /// Start a suite of your own
    Init(init::Arguments),
    /// Check a suite without a cluster
    Lint(lint::Arguments),
    /// Say which backends can run on this machine, and what the others lack
    Doctor(doctor::Arguments),
    /// Download and build what the chosen versions and backend need
    Prepare(prepare::Arguments),
    /// Remove the containers and files of runs that were killed
    Clean,
    /// Print a JSON schema, for completion in editors
    Schema {
        #[arg(value_enum, default_value_t)]
        format: Format,
    },
    /// Print the completion script for a shell
    Completions { shell: clap_complete::Shell },
}

/// Parses the process's arguments and runs the command.
pub fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::RunScenarios(arguments) => arguments.execute(),
        Command::List(arguments) => arguments.execute(),
        Command::Record(arguments) => arguments.execute(),
        Command::Explain(arguments) => arguments.execute(),
        Command::Diff(arguments) => arguments.execute(),
        Command::Docs(arguments) => arguments.execute(),
        Command::Prepare(arguments) => arguments.execute(),
        Command::Exec(arguments) => arguments.execute(),
        Command::Init(arguments) => arguments.execute(),
        Command::Lint(arguments) => arguments.execute(),
        Command::Doctor(arguments) => arguments.execute(),
        Command::Clean => clean::execute(),
        Command::Schema { format } => {
            terminal::print(format.schema());
            Ok(Exit::Held)
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "standstill", &mut script);
            terminal::print(String::from_utf8_lossy(&script));
            Ok(Exit::Held)
        }
    };
    result.inspect_err(terminal::error).unwrap_or_else(|error| error.exit()).into()
}
