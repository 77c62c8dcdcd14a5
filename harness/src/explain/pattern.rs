//! Tries an alert rule's pattern on what each version says.

use std::collections::BTreeSet;

use regex::Regex;
use serde::Serialize;

use super::Index;
use super::corpus::Sighting;
use crate::version::Version;

/// How a pattern fares on one version.
#[derive(Debug, Serialize)]
pub struct Trial<'a> {
    pub version: Version,
    /// The scenarios with a message that it matches.
    pub scenarios: BTreeSet<&'a str>,
    /// What it matched on the version before that has the scenario, and no longer does.
    pub lost: Vec<Loss<'a>>,
}

#[derive(Debug, Serialize)]
pub struct Loss<'a> {
    pub scenario: &'a str,
    pub before: &'a str,
    /// What the same object is told now, if anything.
    pub after: Option<&'a str>,
}

impl Index {
    /// One trial for each recorded version, oldest first.
    pub fn try_pattern(&self, pattern: &Regex) -> Vec<Trial<'_>> {
        let name = |sighting: &Sighting| self.corpus.scenarios[sighting.scenario].name.as_str();
        let mut trials = Vec::new();
        let mut earlier: Vec<(&Sighting, &str)> = Vec::new();
        for &version in &self.corpus.versions {
            let sightings = self.corpus.sightings.iter().filter(|sighting| sighting.versions.contains(&version));
            let matched: Vec<_> = sightings
                .clone()
                .filter_map(|sighting| Some((sighting, messages(sighting).find(|text| pattern.is_match(text))?)))
                .collect();
            let scenarios: BTreeSet<_> = matched.iter().map(|(sighting, _)| name(sighting)).collect();
            // A scenario that this version has not recorded proves nothing either way.
            let is_recorded = |old: &Sighting| sightings.clone().any(|new| new.scenario == old.scenario);
            let lost = earlier.iter().filter(|(old, _)| !scenarios.contains(name(old)) && is_recorded(old));
            let lost = lost.map(|&(old, before)| {
                let is_same = |new: &&Sighting| {
                    (new.scenario, &new.step, &new.subject) == (old.scenario, &old.step, &old.subject)
                };
                Loss { scenario: name(old), before, after: sightings.clone().filter(is_same).flat_map(messages).next() }
            });
            let lost = lost.collect();
            trials.push(Trial { version, scenarios, lost });
            earlier.retain(|(old, _)| !is_recorded(old));
            earlier.extend(matched);
        }
        trials
    }
}

fn messages(sighting: &Sighting) -> impl Iterator<Item = &str> {
    sighting.observation.messages().into_iter().map(|message| message.text)
}
