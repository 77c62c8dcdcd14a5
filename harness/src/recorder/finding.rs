//! One stuck or refused thing: what was said about it, and how a scenario would recognise it.

use std::sync::LazyLock;

use kube::ResourceExt;
use regex::Regex;
use serde::Serialize;

use super::standing::{Obstacle, Standing, waiting_reason};
use super::world::{Item, View};
use crate::error::Place;
use crate::record::normalise::Normaliser;
use crate::record::observe::{KUBELET, Moment, Seen};
use crate::record::{Observation, events};
use crate::suite::expectation::{ConditionPattern, EventPattern, Expectation, Status};
use crate::suite::target::Target;
use crate::text::pattern;

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Finding {
    /// As records name it, such as `pod/web-xxxxxxxxxx-xxxxx`.
    pub object: String,
    pub namespace: Option<String>,
    /// How many objects have this name once it is normalised, and this state.
    pub count: usize,
    /// The top of its chain of owners, which may be the object itself.
    pub owner: String,
    /// Where the input has the owner.
    pub place: Option<Place>,
    #[serde(flatten)]
    pub observation: Observation,
    pub obstacle: Option<Obstacle>,
    /// How a scenario recognises the state. A refusal has none, nor has a state that only follows from another.
    #[serde(skip)]
    pub check: Option<(Target, Expectation)>,
}

impl Finding {
    /// The object as kubectl would be asked for it from the namespace `home`.
    pub fn subject(&self, home: &str) -> String {
        match self.namespace.as_deref().filter(|namespace| *namespace != home) {
            Some(namespace) => format!("{} -n {namespace}", self.object),
            None => self.object.clone(),
        }
    }
}

impl View<'_> {
    pub fn normaliser(&self, mut normaliser: Normaliser) -> Normaliser {
        self.items.iter().for_each(|item| normaliser.learn(item.kind.name(), &item.object.metadata));
        normaliser
    }

    pub fn seen<'s>(&self, item: Item<'s>, normaliser: &'s Normaliser) -> Seen<'s> {
        Seen::new(
            item.kind.name(),
            &item.object.json,
            events::about(&item.object.metadata, self.events(item)),
            normaliser,
        )
    }

    /// Each with one of the objects that it stands for. `normaliser` must be this view's.
    pub fn findings(&self, normaliser: &Normaliser) -> Vec<(Item<'_>, Finding)> {
        let mut findings: Vec<(Item, Finding)> = Vec::new();
        for &item in &self.items {
            let Standing::Stuck(obstacle) = self.standing(item) else { continue };
            let found = self.finding(item, obstacle, normaliser);
            let is_alike = |known: &Finding| {
                (&known.object, &known.namespace, &known.observation)
                    == (&found.object, &found.namespace, &found.observation)
            };
            match findings.iter_mut().find(|(_, known)| is_alike(known)) {
                Some((_, known)) => known.count += 1,
                None => findings.push((item, found)),
            }
        }
        for (item, finding) in &mut findings {
            if let Some((target, expectation)) = finding.check.as_mut().filter(|(target, _)| target.name.is_none()) {
                expectation.count = Some(self.count_alike(*item, expectation, normaliser));
                let labels: Vec<_> = lasting_labels(*item).map(|(key, value)| format!("{key}={value}")).collect();
                target.labels = (!labels.is_empty()).then(|| labels.join(","));
            }
        }
        findings
    }

    fn finding(&self, item: Item, obstacle: Option<Obstacle>, normaliser: &Normaliser) -> Finding {
        let subject = |item: Item| format!("{}/{}", item.kind.word(), normaliser.text(item.name()));
        let seen = self.seen(item, normaliser);
        let expectation = expectation(item, &seen, obstacle.as_ref());
        let mut observation = seen.observe(&expectation, Moment::Stuck);
        // These tell nothing of the cause, and a user's annotations can hold anything.
        (observation.annotations, observation.finalizers, observation.fields) = Default::default();
        let name = (normaliser.text(item.name()) == item.name()).then(|| item.name().to_owned());
        let target = Target { kind: item.kind.word(), name, labels: None, namespace: item.object.namespace() };
        // Whether the scheduler spoke in passing before it fell silent is a race. The claim shows the state.
        let is_silent = matches!(obstacle, Some(Obstacle::Provisioning(_)));
        if is_silent {
            (observation.conditions, observation.events) = Default::default();
        }
        Finding {
            object: subject(item),
            namespace: item.object.namespace(),
            count: 1,
            owner: subject(self.root(item)),
            place: None,
            observation,
            obstacle: obstacle.map(|obstacle| match obstacle {
                Obstacle::Provisioning(claim) => Obstacle::Provisioning(normaliser.text(&claim)),
                other => other,
            }),
            check: (!is_silent).then_some((target, expectation)),
        }
    }

    /// How many objects a target with `item`'s labels would find to meet `expectation`.
    fn count_alike(&self, item: Item, expectation: &Expectation, normaliser: &Normaliser) -> usize {
        let is_alike = |other: &&Item| {
            other.kind == item.kind
                && other.namespace() == item.namespace()
                && lasting_labels(item).all(|(key, value)| other.object.labels().get(key) == Some(value))
                && self.seen(**other, normaliser).unmet(expectation).is_none()
        };
        self.items.iter().filter(is_alike).count()
    }
}

/// The labels that the object will have again in another run.
fn lasting_labels(item: Item<'_>) -> impl Iterator<Item = (&String, &String)> {
    let fleeting = ["-hash", "controller-uid", "pod-template-generation", "batch.kubernetes.io/job-name", "-index"];
    item.object.labels().iter().filter(move |(key, _)| !fleeting.iter().any(|ending| key.ends_with(ending)))
}

fn expectation(item: Item, seen: &Seen, obstacle: Option<&Obstacle>) -> Expectation {
    let mut expectation = Expectation::default();
    let mut demand = |path: &str, value| expectation.fields.insert(path.parse().expect("a valid path"), value);
    if !item.phase().is_empty() {
        demand("status.phase", item.phase().into());
    }
    if obstacle == Some(&Obstacle::NoEligibleNode) {
        demand("status.observedGeneration", item.status()["observedGeneration"].clone());
        demand("status.desiredNumberScheduled", 0.into());
    }
    let scheduled = seen.conditions().swap_remove("PodScheduled");
    let events = seen.last_words();
    let last_word = match &scheduled {
        // For a pod the condition is the last word: its events may stay at an earlier verdict.
        Some(condition) if condition.status == "False" => {
            let (reason, message) = (Some(condition.reason.clone()), excerpt(&condition.message));
            let pattern = ConditionPattern { status: Status::False, reason, message };
            expectation.conditions.insert("PodScheduled".into(), pattern);
            None
        }
        Some(_) => {
            expectation.conditions.insert("PodScheduled".into(), Status::True.into());
            events.iter().rfind(|event| event.type_ == "Warning" && event.reason != "FailedScheduling")
        }
        None => events.last(),
    };
    expectation.waiting = waiting_reason(item).map(str::to_owned);
    expectation.event = last_word.map(|event| EventPattern {
        reason: event.reason.clone(),
        message: excerpt(&event.message).filter(|_| event.component != KUBELET),
        component: None,
    });
    if events.is_empty() && scheduled.is_none() && obstacle.is_some() {
        expectation.events = Some(Vec::new());
    }
    expectation
}

/// The part of a message that tells this state from others, and is likely to outlast a new release.
pub fn excerpt(message: &str) -> Option<String> {
    static TALLY: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\d+/\d+ nodes are available: (?:\d+ )?"));
    // Placeholders for random names, the namespace, which a scenario renames, and the starts of lists.
    static BREAKS: LazyLock<Regex> = LazyLock::new(|| pattern(r"\S*(?:xxxxx|\bdefault\b)\S*|[,({\[\n]\s|\s[({\[]"));
    let message = TALLY.replace(message, "");
    let sentence = message.split(". ").next().unwrap_or_default();
    let pieces = || BREAKS.split(sentence).map(|piece| piece.trim_matches([' ', '.', ':']));
    let telling = pieces().find(|piece| piece.split(' ').count() > 3);
    telling.or_else(|| pieces().max_by_key(|piece| piece.len())).filter(|piece| !piece.is_empty()).map(str::to_owned)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_excerpt_leaves_out_what_differs_between_runs_and_releases() {
        for (message, expected) in [
            ("0/1 nodes are available: 1 Insufficient cpu. preemption: 0/1 nodes are available", "Insufficient cpu"),
            ("0/3 nodes are available: 3 node(s) had untolerated taint {a: b}.", "node(s) had untolerated taint"),
            (
                r#"Error creating: pods "a-xxxxxxxxxx-" is forbidden: error looking up service account default/b: no"#,
                "is forbidden: error looking up service account",
            ),
            (r#"volume "a" already bound to a different claim."#, r#"volume "a" already bound to a different claim"#),
        ] {
            assert_eq!(excerpt(message).as_deref(), Some(expected));
        }
        assert_eq!(excerpt(""), None);
    }
}
