//! What the goldens hold of stuck states. What a `healed` step recorded explains nothing, and is left out.

use std::collections::{BTreeSet, HashSet};

use crate::error::Result;
use crate::record::Observation;
use crate::suite::scenario::Scenario;
use crate::suite::step::Action;
use crate::suite::{Scrutiny, Source, Suite};
use crate::version::Version;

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
    /// `suite`, and of the built-in catalogue the scenarios whose names it has not taken.
    pub fn with_catalogue(suite: &Suite) -> Result<Self> {
        let mut corpus = Self::default();
        // Parsing is most of a look-up's time, so the two are read side by side.
        std::thread::scope(|threads| {
            let open = || Suite::open(Source::BuiltIn, Scrutiny::Scenarios);
            let catalogue = (suite.source != Source::BuiltIn).then(|| threads.spawn(open));
            corpus.add_new(suite)?;
            catalogue.map_or(Ok(()), |catalogue| corpus.add_new(&catalogue.join().expect("opening does not panic")?))
        })?;
        Ok(corpus)
    }

    fn add_new(&mut self, suite: &Suite) -> Result<()> {
        let taken: HashSet<_> = self.scenarios.iter().map(|scenario| scenario.name.clone()).collect();
        let is_new = |name| suite.goldens.versions_of(name).next().is_some() && !taken.contains(name);
        suite
            .scenarios
            .iter()
            .filter(|scenario| is_new(&scenario.name))
            .try_for_each(|scenario| self.add(suite, scenario))
    }

    fn add(&mut self, suite: &Suite, scenario: &Scenario) -> Result<()> {
        let heals = |label: &str| {
            scenario.steps.iter().any(|step| step.label == label && matches!(step.action, Action::Healed(_)))
        };
        let documents = scenario.manifests().flat_map(|(_, path)| &suite.manifest(path).documents);
        let names: Vec<_> = documents.filter_map(|document| document.object.metadata.name.clone()).collect();
        let name = scenario.name.as_str();
        for golden in suite.goldens.distinct(suite.goldens.versions_of(name).map(|version| (version, name))) {
            let (record, versions) = golden?;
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
