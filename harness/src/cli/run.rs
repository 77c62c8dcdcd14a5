//! `run-scenarios`

use std::cell::RefCell;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Instant;

use super::flags::ClusterFlags;
use crate::cluster::host::Host;
use crate::error::{Error, Exit, Fault, Result};
use crate::plan::{self, Job, Shard};
use crate::report::github::Actions;
use crate::report::terminal::{self, Terminal};
use crate::report::{NOTHING_RAN, Run, html, json, junit};
use crate::run::{Pace, against_goldens};
use crate::runtime::block_on;
use crate::suite::{Scrutiny, Suite};
use crate::text::write_atomically;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  standstill run                            every scenario, on the newest recorded version
  standstill run claims 'node-*' --k8s all  a group and a glob, on every recorded version
  standstill run untolerated-taint --bless  accept what Kubernetes says now")]
pub struct Arguments {
    /// Scenario names, groups or globs [default: all]
    #[arg(value_name = "FILTER")]
    filters: Vec<String>,
    /// Write the goldens of the scenarios whose expectations hold
    #[arg(long)]
    bless: bool,
    /// Run everything this many times
    #[arg(long, value_name = "N", default_value = "1")]
    repeat: NonZero<u16>,
    /// Run in a random order, and print the seed that repeats it
    #[arg(long, value_name = "SEED", require_equals = true)]
    shuffle: Option<Option<u64>>,
    /// Nudge nothing, and hold each stuck state past a whole resync
    #[arg(long)]
    real_time: bool,
    /// The most scenarios at once on a cluster, and the most clusters [default: what the machine allows]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    /// Run only the I-th of N equal parts
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Write a JUnit report
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write the verdicts and the records as JSON
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Write a page with a grid of scenarios by version
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    cluster: ClusterFlags,
}

impl Arguments {
    pub fn execute(self) -> Result<Exit> {
        let began = Instant::now();
        let suite = self.cluster.suite.open(Scrutiny::Goldens);
        let actions = Actions::detect();
        let run = suite.as_ref().map_err(Clone::clone).and_then(|suite| self.run(suite));
        let mut run = run.unwrap_or_else(|error| Run { error: Some(error), ..Run::default() });
        run.elapsed = began.elapsed();
        match &run.error {
            Some(error) => terminal::error(error),
            None if run.tally().passed + run.tally().failed == 0 => terminal::note(NOTHING_RAN),
            None => {}
        }
        let unwritten = self.report(&run, suite.as_ref().ok(), actions).inspect_err(terminal::error).err();
        if run.exit() != Exit::BadInput || !run.outcomes.is_empty() {
            terminal::print(format_args!("{}\n", run.tally()));
        }
        Ok(unwritten.filter(|_| run.exit() == Exit::Held).map_or(run.exit(), |error| error.exit()))
    }

    /// Writes every report that can be written, whatever becomes of the others.
    fn report(&self, run: &Run, suite: Option<&Suite>, actions: Option<Actions>) -> Result<()> {
        let flags = self.cluster.to_repeat();
        let written = [
            self.junit.as_ref().map(|path| save(path, &junit::render(run, &flags))),
            self.json.as_ref().map(|path| save(path, &json::render(run))),
            self.html.as_ref().map(|path| save(path, &html::render(run, suite.map(|suite| &suite.goldens), &flags))),
            actions.map(|actions| actions.conclude(run, &flags)),
        ];
        let faults: Vec<_> = written.into_iter().flatten().filter_map(Result::err).collect();
        if faults.is_empty() { Ok(()) } else { Err(Error::Input(faults)) }
    }

    fn run<'a>(&self, suite: &'a Suite) -> Result<Run<'a>> {
        if self.bless {
            suite.goldens.writable()?;
        }
        let pins = self.cluster.versions.pins(suite)?;
        let mut scenarios = plan::scenarios(suite, &self.filters)?;
        if let Some(shard) = self.shard {
            let all = scenarios.len();
            scenarios = shard.take(scenarios);
            if scenarios.is_empty() {
                terminal::note(format_args!("this shard is empty: use at most {all}, one for each scenario"));
            }
        }
        if scenarios.is_empty() {
            return Ok(Run::default());
        }
        let seed = self.shuffle.map(|seed| seed.unwrap_or_else(|| fastrand::u64(..1_000_000)));
        seed.iter().for_each(|seed| terminal::note(format_args!("order: --shuffle={seed}")));
        let jobs = plan::jobs(&scenarios, &pins, self.repeat.get().into(), seed);
        let pace = Pace { jobs: self.jobs.map(NonZero::get), real_time: self.real_time, alone: false };
        Ok(play(&self.cluster, suite, jobs, pace, self.bless))
    }
}

/// Plays `jobs` against their goldens, and prints each outcome as it comes.
pub fn play<'a>(flags: &ClusterFlags, suite: &'a Suite, jobs: Vec<Job<'a>>, pace: Pace, bless: bool) -> Run<'a> {
    let (terminal, to_repeat, outcomes) =
        (Terminal::new(Some(jobs.len())), flags.to_repeat(), RefCell::new(Vec::new()));
    let done = |outcome| {
        terminal.outcome(&outcome, &to_repeat);
        outcomes.borrow_mut().push(outcome);
    };
    let result = block_on(async {
        let host = Host::for_jobs(flags.choice, suite, &jobs, terminal.progress()).await?;
        against_goldens(&host, suite, jobs, pace, bless, done).await
    });
    terminal.clear();
    Run { backend: terminal.backend(), outcomes: outcomes.into_inner(), error: result.err(), ..Run::default() }
}

fn save(path: &Path, report: &str) -> Result<(), Fault> {
    // A pipe or a device must be written to, not replaced.
    if path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir()) {
        return fs_err::write(path, report).map_err(|error| Fault::new(error.to_string()));
    }
    write_atomically(path, report)
}
