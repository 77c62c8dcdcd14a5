//! From an object and its events to an observation: whether it meets an expectation, and what is kept.

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value;

use super::normalise::{self, Normaliser};
use super::{Condition, Event, Observation};
use crate::suite::expectation::{EventPattern, Expectation};

pub const SCHEDULER: &str = "default-scheduler";
pub const CLAIM_CONTROLLER: &str = "persistentvolume-controller";
pub const KUBELET: &str = "kubelet";
const POD_SCHEDULED: &str = "PodScheduled";

/// One object as it is now, with its words normalised.
pub struct Seen<'a> {
    kind: &'a str,
    object: &'a Value,
    /// Ordered by when each was last said, and paired with the order in which they were first said.
    events: Vec<(usize, Event)>,
    normaliser: &'a Normaliser,
}

/// Which events are current.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Moment {
    /// The controllers have been seen to answer, so their last words stand.
    Stuck,
    /// Events trail the state that they tell of, so only those that were waited for are sure.
    Passing,
}

impl<'a> Seen<'a> {
    pub fn new(kind: &'a str, object: &'a Value, mut events: Vec<(usize, Event)>, normaliser: &'a Normaliser) -> Self {
        events.retain(|(_, event)| !normalise::is_noise(event));
        events.iter_mut().for_each(|(_, event)| event.message = normaliser.text(&event.message));
        let mut seen = Self { kind, object, events, normaliser };
        // The scheduler hands one text to both the condition and its event recorder, but the recorder
        // folds a repeat into the earlier event even if the text is new.
        if let Some(verdict) = seen.verdict()
            && let Some((_, event)) = seen.events.iter_mut().rfind(|(_, event)| event.reason == "FailedScheduling")
        {
            event.message = verdict;
        }
        seen
    }

    /// Why the scheduler has turned this pod down.
    pub fn verdict(&self) -> Option<String> {
        let condition = self.conditions().swap_remove(POD_SCHEDULED)?;
        (condition.status == "False" && condition.reason == "Unschedulable").then_some(condition.message)
    }

    pub fn has_event_from(&self, component: &str) -> bool {
        self.events.iter().any(|(_, event)| event.component == component)
    }

    /// The first demand that is not met, as what was expected and what is there.
    pub fn unmet(&self, expectation: &Expectation) -> Option<Unmet> {
        let unmet = |expected: String, seen: String| Some(Unmet { expected, seen });
        if let Some(deleting) = expectation.deleting.filter(|deleting| *deleting != self.deleting()) {
            return unmet(format!("deleting: {deleting}"), format!("deleting: {}", !deleting));
        }
        for (path, expected) in &expectation.fields {
            let seen = self.value(path.find(self.object));
            // The API spells quantities as strings, and people write `cpu: 1`.
            if seen != *expected && seen.as_str() != Some(&expected.to_string()) {
                return unmet(format!("{path}: {expected}"), format!("{path}: {seen}"));
            }
        }
        for (key, expected) in &expectation.annotations {
            let seen = self.object["metadata"]["annotations"][key].as_str().map(|text| self.normaliser.text(text));
            if seen != *expected {
                let show = |value: Option<&str>| format!("annotation {key}: {}", value.unwrap_or("not set"));
                return unmet(show(expected.as_deref()), show(seen.as_deref()));
            }
        }
        let conditions = self.conditions();
        for (name, pattern) in &expectation.conditions {
            let meets = |seen: &&Condition| {
                seen.status == pattern.status.as_str()
                    && pattern.reason.as_ref().is_none_or(|reason| *reason == seen.reason)
                    && pattern.message.as_ref().is_none_or(|part| seen.message.contains(part))
            };
            if conditions.get(name).filter(meets).is_none() {
                let seen = conditions.get(name).map_or_else(|| "not set".into(), inline);
                return unmet(format!("condition {name}: {}", inline(pattern)), format!("condition {name}: {seen}"));
            }
        }
        if let Some(expected) = &expectation.taints {
            let seen = taints(self.object);
            if seen.len() != expected.len() || expected.iter().any(|taint| !seen.contains(taint)) {
                return unmet(format!("taints: {}", inline(expected)), format!("taints: {}", inline(&seen)));
            }
        }
        if let Some(expected) = &expectation.waiting
            && !self.waiting().contains(&normalise::waiting_reason(expected))
        {
            return unmet(format!("waiting: {expected}"), format!("waiting: {}", inline(&self.waiting())));
        }
        if let Some(pattern) = expectation.event.as_ref().filter(|pattern| self.named(pattern).is_none()) {
            return unmet(format!("event {}", inline(pattern)), describe(self.last_words()));
        }
        if let Some(patterns) = &expectation.events {
            let sequence = self.sequence();
            if sequence.len() != patterns.len()
                || !sequence.iter().zip(patterns).all(|(event, pattern)| matches(pattern, event))
            {
                let expected =
                    if patterns.is_empty() { "no events".into() } else { format!("events {}", inline(patterns)) };
                return unmet(expected, describe(sequence));
            }
        }
        None
    }

    /// Keeps what the control plane has settled, and of the rest only what `expectation` waited for.
    pub fn observe(&self, expectation: &Expectation, moment: Moment) -> Observation {
        let metadata = &self.object["metadata"];
        // A node's annotations and messages tell of the host, and a placed pod's phase is the kubelet's.
        let (is_node, is_placed) = (self.kind == "Node", self.kind == "Pod" && !self.awaits(SCHEDULER));
        let fields = expectation.fields.keys().map(|path| (path.to_string(), self.value(path.find(self.object))));
        let mut observation =
            Observation { deleting: self.deleting(), fields: fields.collect(), ..Observation::default() };
        if observation.fields.remove("status.phase").is_some() || !is_placed {
            observation.phase = self.object["status"]["phase"].as_str().map(str::to_owned);
        }
        for (key, value) in metadata["annotations"].as_object().into_iter().flatten() {
            let is_private = is_node || self.kind == "Secret";
            if expectation.annotations.contains_key(key) || !(is_private || normalise::is_bookkeeping(key)) {
                observation.annotations.insert(key.clone(), self.normaliser.text(value.as_str().unwrap_or_default()));
            }
        }
        observation.finalizers = Vec::deserialize(&metadata["finalizers"]).unwrap_or_default();
        observation.finalizers.retain(|name| !normalise::is_bookkeeping(name));
        observation.finalizers.sort();
        if is_node {
            observation.taints = taints(self.object);
        }
        for (name, condition) in self.conditions() {
            if expectation.conditions.contains_key(&name) || (name == POD_SCHEDULED && !is_placed) {
                let status_only = Condition { status: condition.status.clone(), ..Condition::default() };
                observation.conditions.insert(name, if is_node || is_placed { status_only } else { condition });
            }
        }
        observation.waiting = expectation.waiting.as_deref().map(|reason| normalise::waiting_reason(reason).to_owned());
        observation.events = self.recorded_events(expectation, moment);
        observation
    }

    fn recorded_events(&self, expectation: &Expectation, moment: Moment) -> Option<Vec<Event>> {
        if expectation.events.is_some() {
            return Some(self.sequence().into_iter().cloned().collect());
        }
        let is_current = |event: &&Event| match event.component.as_str() {
            KUBELET => false,
            component @ (SCHEDULER | CLAIM_CONTROLLER) => self.awaits(component),
            _ => event.type_ == "Warning" && self.kind != "Node",
        };
        let mut events = if moment == Moment::Stuck { self.last_words() } else { Vec::new() };
        events.retain(|event| is_current(event));
        events.extend(expectation.event.as_ref().and_then(|pattern| self.named(pattern)));
        events.sort_by_key(|event| &event.component);
        events.dedup();
        (!events.is_empty()).then(|| events.into_iter().cloned().collect())
    }

    /// Whether the object still waits for `component`. Once it has moved on, that one's events are history.
    fn awaits(&self, component: &str) -> bool {
        match (component, self.kind) {
            (SCHEDULER, "Pod") => self.object["spec"]["nodeName"].is_null(),
            (CLAIM_CONTROLLER, "PersistentVolumeClaim" | "PersistentVolume") => {
                self.object["status"]["phase"] != "Bound"
            }
            _ => false,
        }
    }

    /// Each component's last event.
    pub fn last_words(&self) -> Vec<&Event> {
        let last: IndexMap<_, _> = self.events.iter().map(|(_, event)| (&event.component, event)).collect();
        last.into_values().collect()
    }

    /// The kubelet cycles through several events while it retries, so any of its own will do.
    fn named(&self, pattern: &EventPattern) -> Option<&Event> {
        let kubelet = self.events.iter().map(|(_, event)| event).filter(|event| event.component == KUBELET);
        let others = self.last_words().into_iter().filter(|event| event.component != KUBELET);
        kubelet.chain(others).find(|event| matches(pattern, event))
    }

    /// The distinct events of the control plane, in the order in which each was first said.
    fn sequence(&self) -> Vec<&Event> {
        let mut events: Vec<_> = self.events.iter().filter(|(_, event)| event.component != KUBELET).collect();
        events.sort_by_key(|(first, _)| first);
        let mut sequence = Vec::new();
        for (_, event) in events {
            if !sequence.contains(&event) {
                sequence.push(event);
            }
        }
        sequence
    }

    /// By type.
    pub fn conditions(&self) -> IndexMap<String, Condition> {
        let text = |value: &Value| self.normaliser.text(value.as_str().unwrap_or_default());
        let parse = |found: &Value| {
            let condition = Condition {
                status: text(&found["status"]),
                reason: text(&found["reason"]),
                message: text(&found["message"]),
            };
            (text(&found["type"]), condition)
        };
        items(&self.object["status"]["conditions"]).map(parse).collect()
    }

    fn waiting(&self) -> Vec<&str> {
        waiting_reasons(self.object).map(normalise::waiting_reason).collect()
    }

    pub fn deleting(&self) -> bool {
        !self.object["metadata"]["deletionTimestamp"].is_null()
    }

    fn value(&self, value: &Value) -> Value {
        match value {
            Value::String(text) => self.normaliser.text(text).into(),
            Value::Array(items) => items.iter().map(|item| self.value(item)).collect(),
            Value::Object(fields) => fields.iter().map(|(key, field)| (key.clone(), self.value(field))).collect(),
            other => other.clone(),
        }
    }
}

/// A demand, and what was there in its place.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
pub struct Unmet {
    pub expected: String,
    pub seen: String,
}

/// A node's taints as kubectl spells them, sorted.
pub fn taints(node: &Value) -> Vec<String> {
    let spell = |taint: &Value| {
        let part = |key: &str| taint[key].as_str().unwrap_or_default();
        let equals = if part("value").is_empty() { "" } else { "=" };
        format!("{}{equals}{}:{}", part("key"), part("value"), part("effect"))
    };
    let mut taints: Vec<_> =
        items(&node["spec"]["taints"]).map(spell).filter(|taint| !normalise::is_timed_taint(taint)).collect();
    taints.sort();
    taints
}

/// The reasons for which a pod's containers wait.
pub fn waiting_reasons(pod: &Value) -> impl Iterator<Item = &str> {
    let containers = items(&pod["status"]["initContainerStatuses"]).chain(items(&pod["status"]["containerStatuses"]));
    containers.filter_map(|container| container["state"]["waiting"]["reason"].as_str())
}

/// The items of a list that may be missing.
pub fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn matches(pattern: &EventPattern, event: &Event) -> bool {
    pattern.reason == event.reason
        && pattern.message.as_ref().is_none_or(|part| event.message.contains(part))
        && pattern.component.as_ref().is_none_or(|component| *component == event.component)
}

fn describe(events: Vec<&Event>) -> String {
    let lines: Vec<_> = events.into_iter().map(|event| format!("event {}: {}", event.reason, event.message)).collect();
    if lines.is_empty() { "no events".into() } else { lines.join("\n") }
}

fn inline(value: &impl serde::Serialize) -> String {
    serde_json::json!(value).to_string()
}
