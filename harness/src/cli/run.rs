//! `run-scenarios`

use std::cell::RefCell;
use std::num::NonZero;
use std::time::Instant;

use super::runtime::block_on;
use super::shared::ClusterFlags;
use crate::cluster::host::Host;
use crate::error::{Exit, Result};
use crate::plan::{self, Shard};
use crate::report::Run;
use crate::report::terminal::{self, Terminal};
use crate::run::Pace;
use crate::suite::{Scrutiny, Suite};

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
    #[command(flatten)]
    cluster: ClusterFlags,
}

impl Arguments {
    pub fn execute(self) -> Result<Exit> {
        let began = Instant::now();
        let suite = self.cluster.suite.open(Scrutiny::Goldens);
        let mut run = Run::default();
        run.error = suite.as_ref().map_err(Clone::clone).and_then(|suite| self.run(suite, &mut run)).err();
        run.elapsed = began.elapsed();
        match &run.error {
            Some(error) => terminal::error(error),
            None if run.tally().passed + run.tally().failed == 0 => {
                terminal::note("nothing ran, and that is not a success")
            }
            None => {}
        }
        if run.exit() != Exit::BadInput || !run.outcomes.is_empty() {
            terminal::print(format_args!("{}\n", run.tally()));
        }
        Ok(run.exit())
    }

    fn run<'a>(&self, suite: &'a Suite, run: &mut Run<'a>) -> Result<()> {
        if self.bless {
            suite.goldens.writable()?;
        }
        let pins = self.cluster.versions.pins(suite)?;
        let mut scenarios = plan::scenarios(suite, &self.filters)?;
        if let Some(shard) = self.shard {
            scenarios = shard.take(scenarios);
        }
        if scenarios.is_empty() {
            return Ok(());
        }
        let seed = self.shuffle.map(|seed| seed.unwrap_or_else(|| fastrand::u64(..1_000_000)));
        let jobs = plan::jobs(&scenarios, &pins, self.repeat.get().into(), seed);
        let pace = Pace { jobs: self.jobs.map(NonZero::get), real_time: self.real_time, alone: false };

        let (terminal, flags, outcomes) =
            (Terminal::new(Some(jobs.len())), self.cluster.to_repeat(), RefCell::new(Vec::new()));
        let result = block_on(async {
            let host =
                Host::prepare(self.cluster.choice, &pins, plan::starts_no_containers(&jobs), terminal.progress())
                    .await?;
            seed.iter().for_each(|seed| terminal.note(&format!("order: --shuffle={seed}")));
            let done = |outcome| {
                terminal.outcome(&outcome, &flags);
                outcomes.borrow_mut().push(outcome);
            };
            crate::run::against_goldens(&host, suite, jobs, pace, self.bless, done).await
        });
        terminal.clear();
        (run.backend, run.outcomes) = (terminal.backend(), outcomes.into_inner());
        result
    }
}
