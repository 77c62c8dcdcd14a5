//! How a scenario ended. Every reporter renders these same values.

use std::time::Duration;

use serde::Serialize;

use crate::error::{Fault, Place};
use crate::plan::Job;
use crate::record::Record;
use crate::record::change::{Change, changes};
use crate::record::observe::Unmet;
use crate::suite::goldens::Goldens;
use crate::version::Version;

#[derive(Debug, Clone)]
pub struct Outcome<'a> {
    pub job: Job<'a>,
    pub verdict: Verdict,
    /// As far as the scenario got.
    pub record: Record,
    pub elapsed: Duration,
}

impl<'a> Outcome<'a> {
    pub fn skipped(job: Job<'a>, reason: String) -> Self {
        Self { job, verdict: Verdict::Skipped(reason), record: Record::default(), elapsed: Duration::ZERO }
    }
}

#[derive(Debug, Clone)]
pub enum Verdict {
    Passed,
    /// The expectations held, and the golden was written because it was missing or different.
    Blessed,
    Skipped(String),
    Failed(Failure),
}

#[derive(Debug, Clone, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Failure {
    /// Blessing cannot rescue this one.
    Step(Box<StepFailure>),
    Differs {
        golden: String,
        changes: Vec<Change>,
    },
    /// `changes` lead from the `nearest` recorded version to this run's record.
    MissingGolden {
        golden: String,
        nearest: Option<Version>,
        changes: Vec<Change>,
    },
}

#[derive(Debug, Clone, Serialize)]
pub struct StepFailure {
    pub number: usize,
    pub label: String,
    pub place: Place,
    pub problem: Problem,
}

#[derive(Debug, Clone, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Problem {
    /// A `wait` ran out of time.
    NeverHappened(Miss),
    /// A `stuck` ran out of time.
    NeverStuck(Miss),
    /// The state was reached, and ended during the hold.
    DidNotHold(Miss),
    /// A `healed` ran out of time.
    NotHealed(Miss),
    /// An action failed, or was not refused as it should have been.
    Action { message: String },
}

/// An expectation that was not met, and the object that it is about.
#[derive(Debug, Clone, Serialize)]
pub struct Miss {
    pub subject: String,
    #[serde(flatten)]
    pub unmet: Unmet,
}

impl Miss {
    pub fn new(subject: impl ToString, expected: impl Into<String>, seen: impl Into<String>) -> Self {
        Self { subject: subject.to_string(), unmet: Unmet { expected: expected.into(), seen: seen.into() } }
    }
}

/// Compares the record of a scenario whose expectations held with its golden, or blesses it.
pub fn judge(goldens: &Goldens, job: Job, record: &Record, bless: bool) -> Result<Verdict, Fault> {
    let name = &job.scenario.name;
    let golden = goldens.name(job.version, name);
    let failure = match goldens.read(job.version, name) {
        Ok(Some(expected)) if expected == *record => return Ok(Verdict::Passed),
        // Later rounds must agree with the first, or blessing would hide a flake.
        _ if bless && job.round == 0 => return goldens.write(job.version, name, record).map(|()| Verdict::Blessed),
        Ok(Some(expected)) => Failure::Differs { golden, changes: changes(&expected, record) },
        Ok(None) => {
            let nearest = job.version.nearest(goldens.versions_of(name));
            let neighbour = nearest.map(|version| goldens.read(version, name)).transpose()?.flatten();
            Failure::MissingGolden { golden, nearest, changes: changes(&neighbour.unwrap_or_default(), record) }
        }
        Err(fault) => return Err(fault),
    };
    Ok(Verdict::Failed(failure))
}
