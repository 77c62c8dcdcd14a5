//! The command line, which `standstill` and `cargo xtask` share.

mod clean;
mod diff;
mod docs;
mod explain;
mod list;
mod prepare;
mod record;
mod run;
pub(crate) mod runtime;
pub(crate) mod shared;

use std::process::ExitCode;

use clap::Parser;

use crate::report::terminal;

/// Reproduces stuck Kubernetes states on real clusters, and records what each version says.
#[derive(Debug, Parser)]
#[command(name = "standstill", version)]
#[command(after_help = "Exit codes: 0 all held, 1 something did not, 2 bad input, 3 no cluster, 130 interrupted")]
enum Command {
    /// Run scenarios and compare their records with the goldens
    #[command(visible_alias = "run")]
    RunScenarios(run::Arguments),
    /// Show the scenarios, and which versions are recorded
    List(list::Arguments),
    /// Apply any manifests to a fresh cluster, and say what is stuck and why
    Record(record::Arguments),
    /// Find the cause and the fix for a message, or test an alert rule's pattern
    Explain(explain::Arguments),
    /// Show what changes between two versions
    Diff(diff::Arguments),
    /// Rewrite the marked blocks of Markdown files with real output
    Docs(docs::Arguments),
    /// Download and build what the chosen versions and backend need
    Prepare(prepare::Arguments),
    /// Remove the containers and files of runs that were killed
    Clean,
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
        Command::Clean => clean::execute(),
    };
    result.inspect_err(terminal::error).unwrap_or_else(|error| error.exit()).into()
}
