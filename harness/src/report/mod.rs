//! Renderings of a run, and of what the goldens answer. They know nothing of clusters.

pub mod diff;
pub mod explanation;
pub mod failure;
pub mod github;
mod grid;
pub mod html;
pub mod json;
pub mod junit;
pub mod markdown;
pub mod prose;
pub mod recording;
pub mod style;
pub mod terminal;

use std::time::Duration;

use crate::error::{Error, Exit};
use crate::verdict::{Outcome, Verdict};

pub const NOTHING_RAN: &str = "nothing ran, and that is not a success";

/// All that a run has to tell, also one that ended early.
#[derive(Debug, Default)]
pub struct Run<'a> {
    /// Which backend ran, and why.
    pub backend: Option<String>,
    pub outcomes: Vec<Outcome<'a>>,
    /// What ended the run early.
    pub error: Option<Error>,
    pub elapsed: Duration,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize)]
pub struct Tally {
    pub passed: usize,
    pub failed: usize,
    pub skipped: usize,
}

/// A verdict without its particulars, from the least worth a reader's attention to the most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
enum Status {
    Skipped,
    Passed,
    Blessed,
    Failed,
}

impl From<&Verdict> for Status {
    fn from(verdict: &Verdict) -> Self {
        match verdict {
            Verdict::Skipped(_) => Self::Skipped,
            Verdict::Passed => Self::Passed,
            Verdict::Blessed => Self::Blessed,
            Verdict::Failed(_) => Self::Failed,
        }
    }
}

impl<'a> Run<'a> {
    /// Why the run is no success, apart from any scenario that failed.
    fn trouble(&self) -> Option<String> {
        let Tally { passed, failed, .. } = self.tally();
        let idle = (passed + failed == 0).then(|| NOTHING_RAN.to_owned());
        self.error.as_ref().map(Error::to_string).or(idle)
    }

    /// Outcomes arrive as they finish. Files have them in an order that is the same every time.
    fn in_order(&self) -> Vec<&Outcome<'a>> {
        let mut outcomes: Vec<_> = self.outcomes.iter().collect();
        outcomes.sort_by_key(|Outcome { job, .. }| (job.version, &job.scenario.group, &job.scenario.name, job.round));
        outcomes
    }

    pub fn tally(&self) -> Tally {
        let mut tally = Tally::default();
        for outcome in &self.outcomes {
            match outcome.verdict {
                Verdict::Passed | Verdict::Blessed => tally.passed += 1,
                Verdict::Failed(_) => tally.failed += 1,
                Verdict::Skipped(_) => tally.skipped += 1,
            }
        }
        tally
    }

    pub fn exit(&self) -> Exit {
        match (&self.error, self.tally()) {
            (Some(error), _) => error.exit(),
            // A run in which nothing ran is not a success.
            (None, Tally { failed: 0, passed: 1.., .. }) => Exit::Held,
            (None, _) => Exit::Failed,
        }
    }
}

impl std::fmt::Display for Tally {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} passed, {} failed, {} skipped", self.passed, self.failed, self.skipped)
    }
}
