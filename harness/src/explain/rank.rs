//! Chooses among the scenarios whose words fit.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::align::{Fit, Strength};
use super::corpus::Sighting;
use super::passage::Role;
use super::status::Shown;
use super::wording::{Use, Wording};
use super::{Alternative, Finding, Index, name, passage};
use crate::version::Version;

/// A reason that more scenarios give, such as `FailedCreate`, points to none of them.
const MOST_SCENARIOS_OF_A_REASON: usize = 3;

/// How well a scenario explains a passage. Each field only breaks the ties of those above it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    exact: bool,
    /// In hundredths.
    score: u32,
    /// A scenario that gives this reason and no other is about it. In the rest it may be scenery.
    alone: bool,
    relevance: Relevance,
}

/// What tells scenarios apart that say the very same.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Relevance {
    /// How many of the object's annotations the text shows, as a whole `kubectl describe` does.
    annotations: usize,
    /// How much of the scenario's name is in its words, in per cent.
    named_after: usize,
    shared_names: usize,
    /// The fewer other objects and steps a scenario has, the more it is about this one.
    simplicity: Reverse<usize>,
}

struct Candidate<'a> {
    wording: &'a Wording,
    used: &'a Use,
    fit: Fit,
    merit: Merit,
}

impl Index {
    /// One finding for each stretch of `passage` that a wording fits. `whole` is the text that it is a part of.
    pub(super) fn search(&self, passage: &str, whole: &str) -> Vec<Finding> {
        let words: Vec<_> = passage::words(passage).collect();
        let general: Vec<_> = words.iter().map(|word| self.vocabulary.recognise(word)).collect();
        let weight = self.vocabulary.weight(&general);
        let mut candidates = Vec::new();
        for wording in &self.wordings {
            let Some(fit) = self.vocabulary.fit(&wording.words, &general, weight) else { continue };
            let phrases = self.vocabulary.shared_phrases(&wording.words, &general);
            let is_told_of = |used: &Use| {
                let is_subject = |word: &str| name::is_about(self.name_behind(used), word);
                phrases.iter().any(|phrase| self.vocabulary.tells_of(phrase, is_subject))
            };
            let is_meant = |used: &&Use| self.is_credible(wording, used, &fit, &general) || is_told_of(used);
            for used in wording.uses.iter().filter(is_meant) {
                let shared_names = used.names.iter().filter(|name| words.contains(name)).count();
                let sighting = &self.corpus.sightings[used.sighting];
                let merit = Merit {
                    exact: fit.exact,
                    alone: used.alone,
                    score: (fit.score * 100.0) as u32,
                    relevance: Relevance { shared_names, ..self.relevance(sighting, &used.text, whole) },
                };
                candidates.push(Candidate { wording, used, fit: fit.clone(), merit });
            }
        }
        candidates.sort_by_key(|candidate| Reverse(candidate.merit));

        let mut stretches: Vec<Vec<Candidate>> = Vec::new();
        for candidate in candidates {
            let span = &candidate.fit.span;
            let overlaps = |lead: &Fit| lead.span.start() <= span.end() && span.start() <= lead.span.end();
            match stretches.iter_mut().find(|rivals| overlaps(&rivals[0].fit)) {
                Some(rivals) => rivals.push(candidate),
                None => stretches.push(vec![candidate]),
            }
        }
        stretches.sort_by_key(|rivals| *rivals[0].fit.span.start());
        stretches.iter().map(|rivals| self.conclude(rivals)).collect()
    }

    /// A weak fit counts if the passage also speaks of what the scenario is named after.
    fn is_credible(&self, wording: &Wording, used: &Use, fit: &Fit, passage: &[&str]) -> bool {
        let name = self.name_behind(used);
        let is_quoted =
            |clause: &Vec<String>| name::has_a_word_of(name, clause) && self.vocabulary.quotes(clause, passage);
        match fit.strength {
            Strength::Convincing => true,
            Strength::Suggestive if name::is_spoken_of(name, passage) => true,
            Strength::Suggestive | Strength::Slight => wording.clauses.iter().any(is_quoted),
        }
    }

    fn name_behind(&self, used: &Use) -> &str {
        &self.corpus.scenarios[self.corpus.sightings[used.sighting].scenario].name
    }

    /// For a reason in a tally that no wording fits. The scheduler has so few that their subject tells them apart.
    pub(super) fn by_name(&self, reason: &str) -> Option<Finding> {
        let words: Vec<_> = passage::words(reason).collect();
        let words: Vec<_> = words.iter().map(String::as_str).collect();
        let last = words.last()?;
        let uses = self.wordings.iter().flat_map(|wording| wording.uses.iter().map(move |used| (wording, used)));
        let (wording, used) = uses
            .filter(|(_, used)| used.role == Role::Reason)
            .filter(|(wording, used)| {
                let name = self.name_behind(used);
                // A terse reason ends with what is lacking.
                let lacks_the_same = words.len() == 2
                    && wording.words.last().is_some_and(|word| word == last)
                    && name.rsplit('-').next() == Some(last);
                lacks_the_same || name::is_spoken_of(name, &words)
            })
            .max_by_key(|(_, used)| (used.alone, name::share_in(self.name_behind(used), &used.text)))?;
        let versions = wording.uses.iter().flat_map(|used| &self.corpus.sightings[used.sighting].versions);
        Some(self.finding(&[&self.corpus.sightings[used.sighting]], &used.text, false, versions))
    }

    fn conclude(&self, rivals: &[Candidate]) -> Finding {
        let sighting = |used: &Use| &self.corpus.sightings[used.sighting];
        let lead = &rivals[0];
        // Where only the words that several wordings share have matched, any of them may be meant.
        let is_open = |rival: &Candidate| !lead.fit.exact && rival.fit.span == lead.fit.span;
        let peers = rivals.iter().filter(|rival| rival.wording.words == lead.wording.words || is_open(rival));
        let versions = lead.wording.uses.iter().flat_map(|used| &sighting(used).versions);
        let peers: Vec<_> = peers.map(|peer| sighting(peer.used)).collect();
        self.finding(&peers, &lead.used.text, lead.fit.exact, versions)
    }

    /// For text without a message: a container's or a node's status, a held deletion, or a bare reason.
    pub(super) fn by_status(&self, text: &str) -> Option<Finding> {
        let shown = Shown::new(text);
        let sightings = self.corpus.sightings.iter();
        let mut found: Vec<_> =
            sightings.filter_map(|sighting| Some((sighting, shown.state_of(&sighting.observation)?))).collect();
        // The text holds no message, so a scenario that has none fits it best.
        let speaks = |scenario| {
            self.corpus
                .sightings
                .iter()
                .any(|other| other.scenario == scenario && !other.observation.messages().is_empty())
        };
        found.sort_by_cached_key(|(sighting, status)| {
            (speaks(sighting.scenario), Reverse(self.relevance(sighting, status, text)))
        });
        let (_, lead) = found.first()?;
        let peers: Vec<_> = found.iter().filter(|(_, status)| status == lead).map(|(sighting, _)| *sighting).collect();
        Some(self.finding(&peers, lead, true, peers.iter().flat_map(|peer| &peer.versions)))
    }

    /// For a warning in unknown words, such as a storage driver's, under a reason that few scenarios give.
    pub(super) fn by_reason(&self, text: &str) -> Option<Finding> {
        let shown = Shown::new(text);
        let mut by_reason: BTreeMap<&str, Vec<(&Sighting, &str)>> = BTreeMap::new();
        for sighting in &self.corpus.sightings {
            let events = sighting.observation.events.iter().flatten();
            for event in events.filter(|event| event.type_ == "Warning" && shown.has_reason(&event.reason)) {
                by_reason.entry(&event.reason).or_default().push((sighting, &event.message));
            }
        }
        let breadth = |warned: &[(&Sighting, &str)]| {
            warned.iter().map(|(sighting, _)| sighting.scenario).collect::<HashSet<_>>().len()
        };
        let specific = by_reason.into_iter().filter(|(_, warned)| breadth(warned) <= MOST_SCENARIOS_OF_A_REASON);
        // What follows from a failure is reported after it.
        let (reason, mut warned) = specific.min_by_key(|(reason, _)| text.find(reason))?;
        warned.sort_by_cached_key(|(sighting, _)| Reverse(self.relevance(sighting, text, text)));
        let (_, lead) = warned[0];
        let versions = warned.iter().filter(|(_, said)| *said == lead).flat_map(|(sighting, _)| &sighting.versions);
        let peers: Vec<_> = warned.iter().map(|(sighting, _)| *sighting).collect();
        Some(Finding { reason_only: Some(reason.to_owned()), ..self.finding(&peers, lead, false, versions) })
    }

    fn relevance(&self, sighting: &Sighting, said: &str, whole: &str) -> Relevance {
        let scenario = &self.corpus.scenarios[sighting.scenario];
        let checked = scenario.steps.iter().filter_map(|step| step.expectations());
        Relevance {
            annotations: sighting.observation.annotations.keys().filter(|key| whole.contains(*key)).count(),
            named_after: name::share_in(&scenario.name, said),
            shared_names: 0,
            simplicity: Reverse(checked.map(|expectations| expectations.len()).sum()),
        }
    }

    /// `ranked` is never empty.
    fn finding<'a>(
        &self,
        ranked: &[&Sighting],
        wording: &str,
        exact: bool,
        versions: impl Iterator<Item = &'a Version>,
    ) -> Finding {
        let lead = &self.corpus.scenarios[ranked[0].scenario];
        let mut seen = HashSet::from([ranked[0].scenario]);
        let others = ranked.iter().filter(|other| seen.insert(other.scenario));
        Finding {
            scenario: lead.name.clone(),
            title: lead.title.trim().to_owned(),
            why: lead.why.trim().to_owned(),
            fix: lead.fix.as_ref().map(|fix| fix.trim().to_owned()),
            wording: wording.to_owned(),
            exact,
            reason_only: None,
            routine: (ranked[0].observation.events.iter().flatten())
                .any(|event| event.type_ == "Normal" && event.message == wording),
            versions: BTreeSet::from_iter(versions.copied()).into_iter().collect(),
            alternatives: others
                .map(|other| &self.corpus.scenarios[other.scenario])
                .map(|other| Alternative { scenario: other.name.clone(), title: other.title.trim().to_owned() })
                .collect(),
        }
    }
}
