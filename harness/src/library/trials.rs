//! A suite's scenarios as tests. They are reported one by one, and played together on shared clusters.

use std::collections::HashMap;
use std::path::Path;
use std::process::ExitCode;
use std::sync::{Arc, OnceLock};

use libtest_mimic::{Arguments, Completion, Trial};

use crate::cli::flags::ClusterFlags;
use crate::cluster::host::{Backend, Host};
use crate::cluster::kind::engine::Engine;
use crate::error::Result;
use crate::plan::{self, Job};
use crate::report::{failure, terminal};
use crate::run::{Pace, against_goldens, skip_reason};
use crate::runtime::block_on;
use crate::suite::{Scrutiny, Suite};
use crate::verdict::{Outcome, Verdict};

/// Passed, skipped for a reason, or failed with a message.
type Slot = Arc<OnceLock<Result<Option<String>, String>>>;

/// The `main` of a test target with `harness = false`: one test for each scenario and version of the suite in `dir`.
///
/// `STANDSTILL_K8S`, `STANDSTILL_BACKEND` and `STANDSTILL_NODE_IMAGE` apply as on the command line.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     standstill::test_suite(env!("CARGO_MANIFEST_DIR"))
/// }
/// ```
#[allow(clippy::needless_doctest_main)]
pub fn test_suite(dir: impl AsRef<Path>) -> ExitCode {
    run(dir.as_ref(), &Arguments::from_args()).inspect_err(terminal::error).unwrap_or_else(|error| error.exit().into())
}

fn run(dir: &Path, arguments: &Arguments) -> Result<ExitCode> {
    let (suite, flags) = (Suite::find(Some(dir), Scrutiny::Goldens)?, ClusterFlags::from_environment()?);
    let pins = flags.versions.pins(&suite)?;
    // nextest takes skips only from the listing, so they must be known before anything runs.
    let may_have_kubelets = match flags.choice.backend {
        Backend::Auto if arguments.list => block_on(Engine::detect()).is_ok(),
        backend => backend != Backend::Embedded,
    };
    let (mut trials, mut jobs, mut slots) = (Vec::new(), Vec::new(), HashMap::new());
    for job in plan::jobs(&Vec::from_iter(&suite.scenarios), &pins, 1, None) {
        let slot = Slot::default();
        let trial = trial(job, slot.clone()).with_ignored_flag(skip_reason(job, may_have_kubelets).is_some());
        if !(arguments.list || arguments.is_filtered_out(&trial) || arguments.is_ignored(&trial)) {
            jobs.push(job);
            slots.insert(name(job), slot);
        }
        trials.push(trial);
    }
    let done = |Outcome { job, verdict, .. }| {
        let result = match verdict {
            Verdict::Passed | Verdict::Blessed => Ok(None),
            Verdict::Skipped(reason) => Ok(Some(reason)),
            Verdict::Failed(why) => Err(failure::plain(job, &why, "")),
        };
        slots[&name(job)].set(result).ok();
    };
    let playing = async {
        if jobs.is_empty() {
            return Ok(());
        }
        let host = Host::for_jobs(flags.choice, &suite, &jobs, Arc::new(drop)).await?;
        against_goldens(&host, &suite, jobs, Pace::default(), false, done).await
    };
    // Not a scoped thread: after a panic here, waiting for the tests would be waiting for ever.
    let arguments = arguments.clone();
    let reporter = std::thread::spawn(move || libtest_mimic::run(&arguments, trials).exit_code());
    let played = block_on(playing);
    for slot in slots.values() {
        slot.get_or_init(|| Err("the run ended before this scenario did".into()));
    }
    let exit = reporter.join().unwrap_or(ExitCode::FAILURE);
    played.map(|()| exit)
}

fn name(job: Job) -> String {
    let group = job.scenario.group.split('/').filter(|part| !part.is_empty());
    [job.version.to_string().as_str()]
        .into_iter()
        .chain(group)
        .chain([job.scenario.name.as_str()])
        .collect::<Vec<_>>()
        .join("::")
}

fn trial(job: Job, slot: Slot) -> Trial {
    Trial::ignorable_test(name(job), move || match slot.wait() {
        Ok(None) => Ok(Completion::Completed),
        Ok(Some(reason)) => Ok(Completion::ignored_with(reason)),
        Err(message) => Err(message.into()),
    })
}
