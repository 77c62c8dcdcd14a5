//! Renderings of a run. They know nothing of clusters.

pub mod explanation;
pub mod failure;
mod json;
mod prose;
pub mod terminal;

use std::time::Duration;

use crate::error::{Error, Exit};
use crate::verdict::{Outcome, Verdict};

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

impl Run<'_> {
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
