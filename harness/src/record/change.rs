//! The differences between two records, for failures, reports and `diff` alike.

use indexmap::IndexMap;
use serde::Serialize;

use super::{Observation, Record};

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Change {
    pub step: String,
    pub subject: String,
    /// What changed: `phase`, `annotation KEY`, or the reason whose message did.
    pub aspect: String,
    pub nature: Nature,
    pub before: Option<String>,
    pub after: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Nature {
    /// The state is another, or is reported under another reason.
    Behaviour,
    /// The same thing is said in other words.
    Wording,
}

/// Empty only if the records are equal.
pub fn changes(before: &Record, after: &Record) -> Vec<Change> {
    let mut pairs: IndexMap<_, [Option<&Observation>; 2]> = IndexMap::new();
    for (side, record) in [before, after].into_iter().enumerate() {
        for (step, subject, observation) in record.observations() {
            pairs.entry((step, subject)).or_default()[side] = Some(observation);
        }
    }
    let mut changes: Vec<Change> = Vec::new();
    for ((step, subject), pair) in pairs {
        let mut aspects: IndexMap<_, [Option<String>; 2]> = IndexMap::new();
        for (side, observation) in pair.into_iter().enumerate() {
            for (aspect, value) in observation.map_or_default(self::aspects) {
                aspects.entry(aspect).or_default()[side] = Some(value);
            }
        }
        let first = changes.len();
        for ((aspect, nature), [before, after]) in aspects {
            let nature = if before.is_some() && after.is_some() { nature } else { Nature::Behaviour };
            // An event and a condition often carry one sentence.
            let repeats = changes[first..].iter().any(|known| known.before == before && known.after == after);
            let is_sentence = before.iter().chain(&after).any(|text| text.matches(' ').count() > 2);
            if before != after && !(repeats && is_sentence) {
                changes.push(Change { step: step.into(), subject: subject.into(), aspect, nature, before, after });
            }
        }
        if changes.len() == first && pair[0] != pair[1] {
            let [before, after] = pair.map(|side| side.and_then(|found| serde_json::to_string(found).ok()));
            let (aspect, nature) = ("record".into(), Nature::Behaviour);
            changes.push(Change { step: step.into(), subject: subject.into(), aspect, nature, before, after });
        }
    }
    changes
}

fn aspects(observation: &Observation) -> Vec<((String, Nature), String)> {
    use Nature::{Behaviour, Wording};
    let Observation {
        absent,
        refusal,
        phase,
        deleting,
        fields,
        annotations,
        finalizers,
        taints,
        conditions,
        waiting,
        events,
    } = observation;
    let mut aspects = Vec::new();
    let mut add = |name: &str, nature, value: &str| {
        if !value.is_empty() {
            aspects.push(((name.to_owned(), nature), value.to_owned()));
        }
    };
    add("absent", Behaviour, if *absent { "true" } else { "" });
    add("refusal", Wording, refusal.as_deref().unwrap_or_default());
    add("phase", Behaviour, phase.as_deref().unwrap_or_default());
    add("deleting", Behaviour, if *deleting { "true" } else { "" });
    fields.iter().for_each(|(path, value)| add(path, Behaviour, &value.to_string()));
    annotations.iter().for_each(|(key, value)| add(&format!("annotation {key}"), Behaviour, value));
    add("finalizers", Behaviour, &finalizers.join(", "));
    add("taints", Behaviour, &taints.join(", "));
    add("waiting", Behaviour, waiting.as_deref().unwrap_or_default());
    if let Some(events) = events {
        let kinds: Vec<_> =
            events.iter().map(|event| format!("{} {} from {}", event.type_, event.reason, event.component)).collect();
        add("events", Behaviour, &if kinds.is_empty() { "none".to_owned() } else { kinds.join(", ") });
        for (index, event) in events.iter().enumerate() {
            match events[..index].iter().filter(|earlier| earlier.reason == event.reason).count() {
                0 => add(&event.reason, Wording, &event.message),
                earlier => add(&format!("{} ({})", event.reason, earlier + 1), Wording, &event.message),
            }
        }
    }
    for (name, condition) in conditions {
        add(&format!("condition {name}"), Behaviour, format!("{} {}", condition.status, condition.reason).trim());
        add(&format!("message of {name}"), Wording, &condition.message);
    }
    aspects
}

/// A run of words that both texts have, or only one.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Words {
    Kept(String),
    Removed(String),
    Added(String),
}

/// The word-by-word way from `before` to `after`.
pub fn words(before: &str, after: &str) -> Vec<Words> {
    let [old, new] = [before, after].map(|text| text.split_inclusive(char::is_whitespace).collect::<Vec<_>>());
    let mut runs = Vec::new();
    for operation in similar::capture_diff_slices(similar::Algorithm::Myers, &old, &new) {
        let (tag, old_range, new_range) = operation.as_tag_tuple();
        if tag == similar::DiffTag::Equal {
            runs.push(Words::Kept(old[old_range].concat()));
        } else {
            runs.extend((!old_range.is_empty()).then(|| Words::Removed(old[old_range].concat())));
            runs.extend((!new_range.is_empty()).then(|| Words::Added(new[new_range].concat())));
        }
    }
    runs
}
