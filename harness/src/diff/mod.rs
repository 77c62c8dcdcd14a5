//! What an upgrade changes: two versions' goldens compared, with each change stated once.

mod edit;

use std::cmp::Reverse;
use std::collections::BTreeSet;

use indexmap::IndexMap;
use serde::Serialize;

use crate::error::Result;
use crate::record::change::{Change, Nature, changes};
use crate::record::{Observation, Record};
use crate::suite::Suite;
use crate::suite::scenario::Scenario;
use crate::version::Version;

#[derive(Debug, Serialize)]
pub struct Diff<'a> {
    pub from: Version,
    pub to: Version,
    /// The most widespread first, here and in `wording`.
    pub behaviour: Vec<Difference<'a>>,
    pub wording: Vec<Difference<'a>>,
    pub unchanged: Vec<&'a str>,
    /// Scenarios that have a golden on `from` alone.
    pub only_from: Vec<&'a str>,
    pub only_to: Vec<&'a str>,
}

/// One change, and everywhere that it shows.
#[derive(Debug, Serialize)]
pub struct Difference<'a> {
    /// What changed, such as `phase` or `FailedScheduling`. This and the texts are those of the first occurrence.
    pub aspect: String,
    /// Of a reworded message, only the clause that differs.
    pub before: Option<String>,
    pub after: Option<String>,
    pub scenarios: BTreeSet<&'a str>,
    pub occurrences: Vec<Occurrence<'a>>,
}

#[derive(Debug, Serialize)]
pub struct Occurrence<'a> {
    pub scenario: &'a str,
    #[serde(flatten)]
    pub change: Change,
}

/// What makes two changes the same change.
#[derive(PartialEq, Eq, Hash)]
enum Identity {
    Behaviour { aspect: String, before: Option<String>, after: Option<String> },
    Wording(edit::Gist),
}

impl<'a> Diff<'a> {
    pub fn between(suite: &Suite, scenarios: &[&'a Scenario], from: Version, to: Version) -> Result<Self> {
        let (mut unchanged, mut only_from, mut only_to) = (Vec::new(), Vec::new(), Vec::new());
        let mut occurrences = Vec::new();
        for scenario in scenarios.iter().map(|scenario| scenario.name.as_str()) {
            match (suite.goldens.read(from, scenario)?, suite.goldens.read(to, scenario)?) {
                (Some(before), Some(after)) if before == after => unchanged.push(scenario),
                (Some(before), Some(after)) => occurrences
                    .extend(across_versions(&before, &after).into_iter().map(|change| Occurrence { scenario, change })),
                (Some(_), None) => only_from.push(scenario),
                (None, Some(_)) => only_to.push(scenario),
                (None, None) => {}
            }
        }
        let (behaviour, wording): (Vec<_>, _) =
            occurrences.into_iter().partition(|found| found.change.nature == Nature::Behaviour);
        Ok(Self { from, to, behaviour: group(behaviour), wording: group(wording), unchanged, only_from, only_to })
    }

    /// How many scenarios differ in any way.
    pub fn changed(&self) -> usize {
        BTreeSet::from_iter(self.behaviour.iter().chain(&self.wording).flat_map(|found| &found.scenarios)).len()
    }
}

/// The changes between two versions' records. The steps that only one of them runs are a single change.
pub fn across_versions(before: &Record, after: &Record) -> Vec<Change> {
    let is_shared = |step: &str| before.0.contains_key(step) && after.0.contains_key(step);
    let mut all = changes(before, after);
    all.retain(|change| is_shared(&change.step));
    let lone =
        [before, after].map(|record| Vec::from_iter(record.observations().filter(|(step, ..)| !is_shared(step))));
    if let Some((step, subject, _)) = lone.iter().flatten().next() {
        let [before, after] = lone.each_ref().map(|side| side.iter().map(outline).reduce(|a, b| a + "\n" + &b));
        let (step, subject) = (step.to_string(), subject.to_string());
        all.push(Change { step, subject, aspect: "steps".into(), nature: Nature::Behaviour, before, after });
    }
    all
}

/// An object at a step, with the most telling thing that is known of it.
fn outline((step, subject, seen): &(&str, &str, &Observation)) -> String {
    let message = seen.messages().first().map(|message| message.text.to_owned());
    let condition = seen.conditions.iter().next().map(|(name, condition)| format!("{name} {}", condition.status));
    let state = message.or(seen.phase.clone()).or(condition);
    format!("{step}: {subject}: {}", state.as_deref().unwrap_or(if seen.absent { "absent" } else { "present" }))
}

fn group(occurrences: Vec<Occurrence<'_>>) -> Vec<Difference<'_>> {
    let mut groups = IndexMap::new();
    for Occurrence { scenario, change } in occurrences {
        for (identity, before, after) in parts(&change) {
            let difference = groups.entry(identity).or_insert_with(|| Difference {
                aspect: change.aspect.clone(),
                before,
                after,
                scenarios: BTreeSet::new(),
                occurrences: Vec::new(),
            });
            difference.scenarios.insert(scenario);
            // One message can have the same edit twice.
            if difference.occurrences.last().is_none_or(|last| (last.scenario, &last.change) != (scenario, &change)) {
                difference.occurrences.push(Occurrence { scenario, change: change.clone() });
            }
        }
    }
    let mut differences: Vec<_> = groups.into_values().collect();
    differences.sort_by_key(|difference| Reverse(difference.scenarios.len()));
    differences
}

/// A reworded message may have several edits, each of which it shares with different scenarios.
fn parts(change: &Change) -> Vec<(Identity, Option<String>, Option<String>)> {
    match change.clone() {
        Change { nature: Nature::Wording, before: Some(before), after: Some(after), .. } => {
            let edits = edit::edits(&before, &after).into_iter();
            edits.map(|edit| (Identity::Wording(edit.gist), Some(edit.before), Some(edit.after))).collect()
        }
        Change { aspect, before, after, .. } => {
            vec![(Identity::Behaviour { aspect, before: before.clone(), after: after.clone() }, before, after)]
        }
    }
}
