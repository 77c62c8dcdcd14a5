//! Scenarios by version, with each record set against the one to its left.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::{Run, Status, failure};
use crate::diff::across_versions;
use crate::record::change::{Change, Nature, Words, words};
use crate::record::{Event, Observation, Record};
use crate::suite::goldens::Goldens;
use crate::suite::scenario::Scenario;
use crate::verdict::{Failure, Outcome, Verdict};
use crate::version::Version;
use crate::yaml;

#[derive(Serialize)]
pub struct Grid<'a> {
    versions: BTreeSet<Version>,
    rows: Vec<Row<'a>>,
}

#[derive(Serialize)]
struct Row<'a> {
    group: &'a str,
    name: &'a str,
    title: &'a str,
    why: &'a str,
    fix: Option<&'a str>,
    /// One for each version. Empty where nothing ran and nothing is recorded.
    cells: Vec<Option<Cell>>,
}

#[derive(Serialize)]
struct Cell {
    version: Version,
    /// Missing if the version did not run, so that the cell shows its golden.
    status: Option<Status>,
    /// The reason for a skip, or the headline of a failure.
    remark: Option<String>,
    details: Option<String>,
    against_golden: Vec<Marked>,
    shift: Option<Shift>,
    objects: Vec<Object>,
}

/// How a record differs from that of the version before.
#[derive(Serialize)]
struct Shift {
    since: Version,
    nature: Nature,
    changes: Vec<Marked>,
}

#[derive(Serialize)]
struct Marked {
    place: String,
    before: Vec<Span>,
    after: Vec<Span>,
}

#[derive(Serialize)]
struct Span {
    text: String,
    differs: bool,
}

#[derive(Serialize)]
struct Object {
    step: String,
    subject: String,
    events: Vec<Event>,
    /// The rest of the observation, as a golden has it.
    state: Option<String>,
}

impl<'a> Grid<'a> {
    /// Versions that did not run are filled in from `goldens`, so that even a run on one shows what is new in it.
    pub fn new(run: &Run<'a>, goldens: Option<&Goldens>, flags: &str) -> Self {
        let mut versions: BTreeSet<_> = goldens.into_iter().flat_map(Goldens::versions).collect();
        let mut by_scenario: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for outcome in &run.outcomes {
            let scenario = outcome.job.scenario;
            versions.insert(outcome.job.version);
            by_scenario.entry((&scenario.group, &scenario.name)).or_default().push(outcome);
        }
        let rows = by_scenario.values().map(|outcomes| row(outcomes, &versions, goldens, flags)).collect();
        Self { versions, rows }
    }
}

fn row<'a>(outcomes: &[&Outcome<'a>], versions: &BTreeSet<Version>, goldens: Option<&Goldens>, flags: &str) -> Row<'a> {
    let Scenario { group, name, title, why, fix, .. } = outcomes[0].job.scenario;
    let mut previous: Option<(Version, Record)> = None;
    let mut cell = |version| {
        let rounds = outcomes.iter().copied().filter(|outcome| outcome.job.version == version);
        let outcome = rounds.max_by_key(|outcome| Status::from(&outcome.verdict));
        let played = outcome.filter(|outcome| !matches!(outcome.verdict, Verdict::Skipped(_)));
        // A golden that cannot be read fails the run on its own version, and must not cost this one its report.
        let record = played.map(|outcome| outcome.record.clone()).or_else(|| goldens?.read(version, name).ok()?);
        if outcome.is_none() && record.is_none() {
            return None;
        }
        let mut cell = Cell::new(version, outcome, record.as_ref(), flags);
        let is_partial = matches!(outcome, Some(Outcome { verdict: Verdict::Failed(Failure::Step(_)), .. }));
        if let Some(record) = record.filter(|_| !is_partial) {
            cell.shift = previous.take().and_then(|(since, earlier)| Shift::new(since, &earlier, &record));
            previous = Some((version, record));
        }
        Some(cell)
    };
    Row { group, name, title, why, fix: fix.as_deref(), cells: versions.iter().map(|version| cell(*version)).collect() }
}

impl Cell {
    fn new(version: Version, outcome: Option<&Outcome>, record: Option<&Record>, flags: &str) -> Self {
        let (mut remark, mut details, mut against_golden) = (None, None, Vec::new());
        match outcome.map(|outcome| (outcome.job, &outcome.verdict)) {
            Some((_, Verdict::Skipped(reason))) => remark = Some(reason.clone()),
            Some((job, Verdict::Failed(why))) => {
                (remark, details) = (Some(failure::headline(job, why)), Some(failure::advice(job, why, flags)));
                if let Failure::Differs { changes, .. } = why {
                    against_golden = changes.iter().map(Marked::from).collect();
                }
            }
            _ => {}
        }
        let status = outcome.map(|outcome| Status::from(&outcome.verdict));
        let objects = record.into_iter().flat_map(Record::observations).map(Object::from).collect();
        Self { version, status, remark, details, against_golden, shift: None, objects }
    }
}

impl Shift {
    fn new(since: Version, earlier: &Record, record: &Record) -> Option<Self> {
        let changes = across_versions(earlier, record);
        let nature = changes.iter().map(|change| change.nature).min()?;
        Some(Self { since, nature, changes: changes.iter().map(Marked::from).collect() })
    }
}

impl From<&Change> for Marked {
    fn from(change: &Change) -> Self {
        let (mut before, mut after) = (Vec::new(), Vec::new());
        for run in words(change.before.as_deref().unwrap_or_default(), change.after.as_deref().unwrap_or_default()) {
            match run {
                Words::Removed(text) => before.push(Span { text, differs: true }),
                Words::Added(text) => after.push(Span { text, differs: true }),
                Words::Kept(text) => {
                    before.push(Span { text: text.clone(), differs: false });
                    after.push(Span { text, differs: false });
                }
            }
        }
        Self { place: format!("{} · {} · {}", change.step, change.subject, change.aspect), before, after }
    }
}

impl From<(&str, &str, &Observation)> for Object {
    fn from((step, subject, observation): (&str, &str, &Observation)) -> Self {
        let mut rest = observation.clone();
        // An empty list is proven silence, and stays in view.
        let events = rest.events.take_if(|events| !events.is_empty()).unwrap_or_default();
        let state = (rest != Observation::default()).then(|| yaml::to_string(&rest));
        Self { step: step.to_owned(), subject: subject.to_owned(), events, state }
    }
}
