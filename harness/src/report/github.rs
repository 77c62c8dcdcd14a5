//! Annotations and a step summary, for a run in GitHub Actions.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::markdown::{fence, inline};
use super::terminal::print;
use super::{Run, failure};
use crate::error::{Error, Fault, Place};
use crate::plan::Job;
use crate::text::printable;
use crate::verdict::{Failure, Verdict};

/// GitHub drops a summary of more than 1 MiB.
const SUMMARY_BYTES: usize = 900 << 10;

/// The runner that this process is a step of.
pub struct Actions {
    summary: Option<PathBuf>,
    /// Makes the runner obey commands again.
    token: String,
}

impl Actions {
    /// The runner obeys any line of output that looks like a command. Messages from a cluster are about
    /// to be printed, so this tells it not to until the run concludes.
    pub fn detect() -> Option<Self> {
        std::env::var_os("GITHUB_ACTIONS").filter(|value| value == "true")?;
        let token = format!("{:032x}", fastrand::u128(..));
        print(format_args!("::stop-commands::{token}\n"));
        Some(Self { summary: std::env::var_os("GITHUB_STEP_SUMMARY").map(PathBuf::from), token })
    }

    /// `flags` are those that a rerun needs again.
    pub fn conclude(self, run: &Run, flags: &str) -> Result<(), Fault> {
        print(format_args!("::{}::\n{}", self.token, annotations(run, flags)));
        let Some(path) = self.summary else { return Ok(()) };
        // Earlier commands of the same step may have written to it.
        let file = fs_err::OpenOptions::new().append(true).create(true).open(path);
        file.and_then(|mut file| file.write_all(summary(run, flags).as_bytes()))
            .map_err(|error| Fault::new(format!("cannot write the step summary: {error}")))
    }
}

fn failures<'a>(run: &'a Run) -> impl Iterator<Item = (Job<'a>, &'a Failure)> {
    run.in_order().into_iter().filter_map(|outcome| match &outcome.verdict {
        Verdict::Failed(why) => Some((outcome.job, why)),
        _ => None,
    })
}

fn annotations(run: &Run, flags: &str) -> String {
    let failed = failures(run).map(|(job, why)| {
        let place = match why {
            Failure::Step(step) => step.place.clone(),
            Failure::Differs { golden, .. } => Place::file(golden),
            Failure::MissingGolden { .. } => Place::file(&job.scenario.file),
        };
        let message = failure::plain(job, why, flags);
        annotation(&format!("{} on {}", job.scenario.name, job.version), Some(&place), &message)
    });
    let stopped: Vec<_> = match &run.error {
        Some(Error::Input(faults)) => {
            faults.iter().map(|fault| annotation("standstill", fault.place.as_ref(), &fault.to_string())).collect()
        }
        _ => run.trouble().iter().map(|trouble| annotation("standstill", None, trouble)).collect(),
    };
    stopped.into_iter().chain(failed).collect()
}

fn annotation(title: &str, place: Option<&Place>, message: &str) -> String {
    let data = |text: &str| printable(text.trim_end()).replace('%', "%25").replace('\n', "%0A");
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let mut properties = format!("title={}", property(title));
    if let Some(place) = place {
        properties += &format!(",file={}", property(&in_workspace(&place.file)));
        properties.extend(place.line.map(|line| format!(",line={line}")));
    }
    format!("::error {properties}::{}\n", data(message))
}

/// Messages name files from the current folder, and GitHub wants them from the top of the checkout.
fn in_workspace(file: &str) -> String {
    let inside = std::env::var_os("GITHUB_WORKSPACE").and_then(|workspace| {
        Some(Path::new(file).canonicalize().ok()?.strip_prefix(workspace).ok()?.display().to_string())
    });
    inside.unwrap_or_else(|| file.to_owned())
}

fn summary(run: &Run, flags: &str) -> String {
    let mut text = format!("## standstill: {}\n\n", run.tally());
    text.extend(run.backend.iter().map(|backend| format!("Backend: {}\n\n", inline(backend))));
    text.extend(run.trouble().map(|trouble| fence("text", &trouble) + "\n"));
    for (job, why) in failures(run) {
        let title = inline(&format!("{} on {}", job.scenario.name, job.version));
        let details = fence("text", &failure::plain_details(job, why, flags));
        let section = format!("### {title}\n\n{}\n\n{details}\n", inline(&failure::headline(job, why)));
        if text.len() + section.len() > SUMMARY_BYTES {
            return text + "The other failures are in the log.\n\n";
        }
        text += &section;
    }
    let rows = run.in_order().into_iter().filter_map(|outcome| {
        let remark = match &outcome.verdict {
            Verdict::Blessed => "golden written".to_owned(),
            Verdict::Skipped(reason) => format!("skipped: {}", inline(reason)),
            Verdict::Passed | Verdict::Failed(_) => return None,
        };
        Some(format!("| {} | {} | {remark} |\n", inline(&outcome.job.scenario.name), outcome.job.version))
    });
    match rows.collect::<String>() {
        rows if rows.is_empty() => text,
        rows => text + "| Scenario | Version | Remark |\n| --- | --- | --- |\n" + &rows + "\n",
    }
}
