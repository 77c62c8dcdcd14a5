//! `exec`

use std::cell::{Cell, RefCell};
use std::ffi::OsString;
use std::os::unix::process::ExitStatusExt;

use super::flags::ClusterFlags;
use crate::cluster::host::Host;
use crate::cluster::process::Child;
use crate::error::{Error, Exit, Fault, Result};
use crate::plan::{self, Job};
use crate::report::Run;
use crate::report::terminal::{self, Terminal};
use crate::run::stage::Stage;
use crate::run::{Pace, Runner, skip_reason};
use crate::runtime::block_on;
use crate::suite::Scrutiny;
use crate::suite::step::Step;
use crate::verdict::{Outcome, Problem, Verdict};

#[derive(Debug, clap::Args)]
#[command(
    after_help = "The command gets KUBECONFIG, the matching kubectl on PATH, and the answer key in STANDSTILL_SCENARIO,
STANDSTILL_VERSION, STANDSTILL_STEP, STANDSTILL_NAMESPACE and STANDSTILL_RECORD (JSON).

Examples:
  standstill exec untolerated-taint                        a shell on the stuck cluster
  standstill exec multi-attach -- kubectl describe pod app
  standstill exec '*' --at stuck,healed -- ./check-my-tool"
)]
pub struct Arguments {
    /// Scenario names, groups or globs
    #[arg(value_name = "FILTER", required = true)]
    filters: Vec<String>,
    /// The steps after which to run the command, by id, kind or number [default: the first `stuck`]
    #[arg(long, value_name = "STEP[,STEP…]", value_delimiter = ',')]
    at: Vec<String>,
    #[command(flatten)]
    cluster: ClusterFlags,
    /// What to run [default: your shell]
    #[arg(last = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

impl Arguments {
    pub fn execute(self) -> Result<Exit> {
        let suite = self.cluster.suite.open(Scrutiny::Scenarios)?;
        let pins = self.cluster.versions.pins(&suite)?;
        let all = plan::jobs(&plan::scenarios(&suite, &self.filters)?, &pins, 1, None);
        self.check(&all)?;
        let is_single = all.len() == 1;
        let (jobs, without): (Vec<_>, Vec<_>) = all.iter().partition(|job| !self.stops(**job).is_empty());

        // The command has the terminal, so there is no status line.
        let (terminal, flags) = (Terminal::new(None), self.cluster.to_repeat());
        let (outcomes, first_status) = (RefCell::new(Vec::new()), Cell::new(None));
        let done = |outcome| {
            let Outcome { verdict, .. } = &outcome;
            // With one visit, the command's own output and status are the whole answer.
            if !is_single || !(matches!(verdict, Verdict::Passed) || first_status.get().is_some()) {
                terminal.outcome(&outcome, &flags);
            }
            outcomes.borrow_mut().push(outcome);
        };
        let work = async |stage: &mut Stage| {
            let stops = self.stops(stage.job);
            let mut verdict = Verdict::Passed;
            for step in stage.job.scenario.steps_on(stage.job.version) {
                if stops.iter().all(|stop| stop.number < step.number) {
                    break;
                }
                if let Err(failure) = stage.play(step).await? {
                    return Ok(Verdict::Failed(failure));
                }
                if stops.iter().any(|stop| stop.number == step.number) {
                    terminal.clear();
                    let status = self.visit(stage, step).await?;
                    if status != 0 && matches!(verdict, Verdict::Passed) {
                        first_status.set(first_status.get().or(Some(status)));
                        let problem = Problem::Action { message: format!("the command exited with {status}") };
                        verdict = Verdict::Failed(stage.failure(step, problem));
                    }
                }
            }
            Ok(verdict)
        };
        let result = block_on(async {
            let host = Host::for_jobs(self.cluster.choice, &suite, &jobs, terminal.progress()).await?;
            for job in without {
                done(Outcome::skipped(job, skip_reason(job, true).unwrap_or_else(|| "it has no such step".into())));
            }
            let pace = Pace { jobs: Some(1), real_time: false, alone: true };
            Runner { host: &host, suite: &suite, pace, work, done }.run(jobs).await
        });
        terminal.clear();
        result?;
        let run = Run { outcomes: outcomes.into_inner(), ..Run::default() };
        if !is_single {
            terminal::print(format_args!("{}\n", run.tally()));
        }
        Ok(first_status.get().map_or(run.exit(), Exit::Command))
    }

    fn stops<'a>(&self, job: Job<'a>) -> Vec<&'a Step> {
        match self.at.as_slice() {
            [] => Vec::from_iter(job.scenario.first_stop(job.version)),
            points => points.iter().filter_map(|point| job.scenario.step_at(job.version, point)).collect(),
        }
    }

    /// A typo should not cost a cluster's start.
    fn check(&self, jobs: &[Job]) -> Result<()> {
        if let Some(point) =
            self.at.iter().find(|point| jobs.iter().all(|job| job.scenario.step_at(job.version, point).is_none()))
        {
            let labels = jobs.iter().flat_map(|job| job.scenario.steps_on(job.version)).map(|step| &step.label);
            return Err(Fault::new(format!("no chosen scenario has a step `{point}`")).suggest(point, labels).into());
        }
        match self.command.first() {
            Some(program) if program != "kubectl" && which::which(program).is_err() => {
                Err(Error::input(format!("there is no program `{}`", program.display())))
            }
            _ => Ok(()),
        }
    }

    /// Runs the command, and returns its status as a shell would give it.
    async fn visit(&self, stage: &Stage<'_>, step: &Step) -> Result<u8> {
        let kubectl = stage.welcome().await?;
        let Job { scenario, version, .. } = stage.job;
        let shell = [std::env::var_os("SHELL").unwrap_or_else(|| "sh".into())];
        let command = if self.command.is_empty() { &shell } else { self.command.as_slice() };
        if self.command.is_empty() {
            terminal::note(format_args!(
                "{} on {version}, after step {}. Leave the shell to go on.",
                scenario.name, step.label
            ));
        }
        let inherited = std::env::var_os("PATH").unwrap_or_default();
        let path = std::env::join_paths([kubectl.bin()].into_iter().chain(std::env::split_paths(&inherited)));
        let command = duct::cmd(&command[0], &command[1..])
            .env("PATH", path.map_err(|error| Error::setup(error.to_string()))?)
            .env("KUBECONFIG", kubectl.kubeconfig())
            .env("KUBECACHEDIR", kubectl.cache())
            .env("STANDSTILL_SCENARIO", &scenario.name)
            .env("STANDSTILL_VERSION", version.to_string())
            .env("STANDSTILL_STEP", &step.label)
            .env("STANDSTILL_NAMESPACE", &stage.namespace)
            .env("STANDSTILL_RECORD", serde_json::json!(stage.record).to_string());
        let status = Child::attached(&command)?.ended().await?.status;
        Ok(status.code().or(status.signal().map(|signal| 128 + signal)).map_or(1, |code| code as u8))
    }
}
