//! JSON for other programs.

use serde::Serialize;

use super::{Run, Status, Tally};
use crate::record::Record;
use crate::verdict::{Failure, Outcome, Verdict};
use crate::version::Version;

#[derive(Serialize)]
struct Report<'a> {
    backend: Option<&'a str>,
    #[serde(flatten)]
    tally: Tally,
    seconds: f64,
    error: Option<String>,
    outcomes: Vec<Entry<'a>>,
}

#[derive(Serialize)]
struct Entry<'a> {
    scenario: &'a str,
    group: &'a str,
    version: Version,
    round: usize,
    status: Status,
    seconds: f64,
    #[serde(flatten)]
    cause: Option<Cause<'a>>,
    record: &'a Record,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Cause<'a> {
    Reason(&'a str),
    Failure(&'a Failure),
}

pub fn render(run: &Run) -> String {
    to_string(&Report {
        backend: run.backend.as_deref(),
        tally: run.tally(),
        seconds: run.elapsed.as_secs_f64(),
        error: run.trouble(),
        outcomes: run.in_order().into_iter().map(entry).collect(),
    })
}

fn entry<'a>(Outcome { job, verdict, record, elapsed }: &'a Outcome) -> Entry<'a> {
    Entry {
        scenario: &job.scenario.name,
        group: &job.scenario.group,
        version: job.version,
        round: job.round + 1,
        status: verdict.into(),
        seconds: elapsed.as_secs_f64(),
        cause: match verdict {
            Verdict::Passed | Verdict::Blessed => None,
            Verdict::Skipped(reason) => Some(Cause::Reason(reason)),
            Verdict::Failed(failure) => Some(Cause::Failure(failure)),
        },
        record,
    }
}

/// JSON may hold DEL and the C1 controls as they are, but a terminal that shows it would obey them.
pub fn to_string(value: &impl Serialize) -> String {
    let json = serde_json::to_string_pretty(value).expect("plain data always serialises");
    let escape = |c: char| if c.is_control() && c != '\n' { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    json.chars().map(escape).chain(["\n".into()]).collect()
}
