//! What the goldens hold of stuck states. What a `healed` step recorded explains nothing, and is left out.

use std::collections::{BTreeSet, HashSet};

use indexmap::IndexMap;

use crate::error::Result;
use crate::record::{Observation, Record};
use crate::suite::Suite;
use crate::suite::scenario::Scenario;
use crate::suite::step::Action;
use crate::text::Text;
use crate::version::Version;
use crate::yaml;

#[derive(Debug, Default)]
pub struct Corpus {
    pub scenarios: Vec<Scenario>,
    pub sightings: Vec<Sighting>,
    pub versions: BTreeSet<Version>,
}

/// One object in a stuck state, as some versions leave it.
#[derive(Debug)]
pub struct Sighting {
    /// A position in `Corpus::scenarios`.
    pub scenario: usize,
    pub step: String,
    pub subject: String,
    pub observation: Observation,
    pub versions: Vec<Version>,
    /// What the scenario calls its objects.
    pub names: Vec<String>,
}

impl Corpus {
    pub fn read(suites: &[&Suite]) -> Result<Self> {
        let mut corpus = Self::default();
        let mut names = HashSet::new();
        for suite in suites {
            for scenario in &suite.scenarios {
                if suite.goldens.versions_of(&scenario.name).next().is_some() && names.insert(&scenario.name) {
                    corpus.add(suite, scenario)?;
                }
            }
        }
        Ok(corpus)
    }

    fn add(&mut self, suite: &Suite, scenario: &Scenario) -> Result<()> {
        let heals = |label: &str| {
            scenario.steps.iter().any(|step| step.label == label && matches!(step.action, Action::Healed(_)))
        };
        let documents = scenario.manifests().flat_map(|(_, path)| &suite.manifest(path).documents);
        let names: Vec<_> = documents.filter_map(|document| document.object.metadata.name.clone()).collect();
        for (record, versions) in distinct_goldens(suite, &scenario.name)? {
            for (step, mut observations) in record.0.into_iter().filter(|(step, _)| !heals(step)) {
                if observations.values().any(is_warned) {
                    observations.retain(|_, observation| !is_bystander(observation));
                }
                self.sightings.extend(observations.into_iter().map(|(subject, observation)| Sighting {
                    scenario: self.scenarios.len(),
                    step: step.clone(),
                    subject,
                    observation,
                    versions: versions.clone(),
                    names: names.clone(),
                }));
            }
            self.versions.extend(versions);
        }
        self.scenarios.push(scenario.clone());
        Ok(())
    }
}

fn is_warned(observation: &Observation) -> bool {
    observation.events.iter().flatten().any(|event| event.type_ == "Warning")
}

/// Beside an object that is warned, one that has only had good news is not what is stuck.
fn is_bystander(observation: &Observation) -> bool {
    let waits =
        observation.phase.as_deref() == Some("Pending") || observation.waiting.is_some() || observation.deleting;
    observation.events.is_some() && !is_warned(observation) && !waits
}

/// Parsing is most of a look-up's time, and most versions share their golden byte for byte.
fn distinct_goldens(suite: &Suite, scenario: &str) -> Result<Vec<(Record, Vec<Version>)>> {
    let mut distinct: IndexMap<String, (String, Vec<Version>)> = IndexMap::new();
    for version in suite.goldens.versions_of(scenario) {
        if let Some(Text { name, body }) = suite.goldens.text(version, scenario)? {
            distinct.entry(body).or_insert((name, Vec::new())).1.push(version);
        }
    }
    distinct.into_iter().map(|(body, (name, versions))| Ok((yaml::parse(&Text { name, body })?, versions))).collect()
}
