//! From a message that someone has seen to the scenarios that say the same.
//!
//! Recorded and pasted text are cut into passages by the same rules. Each recorded passage is a wording,
//! which is aligned word by word with each pasted one. Nothing here knows any particular scenario.

mod align;
mod corpus;
mod name;
mod passage;
pub mod pattern;
mod rank;
mod status;
mod wording;

use serde::Serialize;

use self::align::Vocabulary;
use self::corpus::Corpus;
use self::passage::Role;
use self::wording::Wording;
use crate::error::Result;
use crate::suite::Suite;
use crate::version::Version;

/// Everything that some suites have recorded of stuck states, ready to be searched.
#[derive(Debug)]
pub struct Index {
    corpus: Corpus,
    wordings: Vec<Wording>,
    vocabulary: Vocabulary,
}

/// One recognised message, or one reason of a scheduler's tally.
#[derive(Debug, Clone, Serialize)]
pub struct Finding {
    pub scenario: String,
    pub title: String,
    pub why: String,
    pub fix: Option<String>,
    /// The scenario's own words, with its own names and numbers.
    pub wording: String,
    /// Whether the text has every word of that wording, names and numbers aside.
    pub exact: bool,
    /// The event's reason, where the text has that and none of the wording.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason_only: Option<String>,
    /// Whether it is only a `Normal` event, which tells less of a cause than a warning does.
    #[serde(skip)]
    routine: bool,
    /// The versions that use this wording.
    pub versions: Vec<Version>,
    /// Other scenarios that fit as well, best first.
    pub alternatives: Vec<Alternative>,
}

#[derive(Debug, Clone, Serialize)]
pub struct Alternative {
    pub scenario: String,
    pub title: String,
}

/// All that can be said of a text.
#[derive(Debug, Default, Serialize)]
pub struct Explanation {
    pub findings: Vec<Finding>,
    /// The reasons of a tally that no scenario gives.
    pub unrecognised: Vec<String>,
}

impl Index {
    /// `suite`, and the built-in catalogue behind it.
    pub fn with_catalogue(suite: &Suite) -> Result<Self> {
        let corpus = Corpus::with_catalogue(suite)?;
        let wordings = wording::gather(&corpus);
        Ok(Self { vocabulary: Vocabulary::weigh(&wordings), corpus, wordings })
    }

    /// The versions that have goldens, oldest first.
    pub fn versions(&self) -> Vec<Version> {
        self.corpus.versions.iter().copied().collect()
    }

    /// One finding for each recognised message or reason, best first, and what is left unexplained.
    pub fn examine(&self, text: &str) -> Explanation {
        let passages = passage::of_pasted(text, |word| self.vocabulary.knows(word));
        let Explanation { mut findings, mut unrecognised } = Explanation::default();
        for passage in passages.iter().filter(|passage| passage.role != Role::Aside) {
            let mut found = self.search(&passage.text, text);
            if found.is_empty() && passage.role == Role::Reason {
                found.extend(self.by_name(&passage.text));
            }
            if found.is_empty() && passage.role == Role::Reason && !unrecognised.contains(&passage.text) {
                unrecognised.push(passage.text.clone());
            }
            findings.extend(found);
        }
        // What preemption thinks, or a bare status, says less than any message. It must not hide an unknown reason.
        if findings.is_empty() && unrecognised.is_empty() {
            let asides = passages.iter().filter(|passage| passage.role == Role::Aside);
            findings.extend(asides.flat_map(|passage| self.search(&passage.text, text)));
            findings.extend(self.by_status(text));
            if findings.is_empty() {
                findings.extend(self.by_reason(text));
            }
        }
        findings.sort_by_key(|finding| (finding.routine, !finding.exact));
        let mut seen = std::collections::HashSet::new();
        findings.retain(|finding| seen.insert(finding.scenario.clone()));
        Explanation { findings, unrecognised }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::suite::{Scrutiny, Source};

    #[test]
    fn every_message_of_the_catalogue_leads_back_to_its_scenario() {
        let index = Index::with_catalogue(&Suite::open(Source::BuiltIn, Scrutiny::Scenarios).unwrap()).unwrap();
        assert!(!index.corpus.sightings.is_empty());
        for sighting in &index.corpus.sightings {
            let name = &index.corpus.scenarios[sighting.scenario].name;
            for message in sighting.observation.messages() {
                let Explanation { findings, unrecognised } = index.examine(message.text);
                let names_it = |found: &Finding| {
                    found.scenario == *name || found.alternatives.iter().any(|other| other.scenario == *name)
                };
                assert!(unrecognised.is_empty(), "{unrecognised:?}");
                assert!(
                    findings.iter().any(|found| found.exact && names_it(found)),
                    "{name}: {message:?}\n{findings:#?}"
                );
            }
        }
    }
}
