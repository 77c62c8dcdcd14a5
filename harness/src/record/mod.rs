//! What Kubernetes said: the settled state at each recording step. A golden is a stored record.

pub mod change;
pub mod events;
pub mod normalise;
pub mod observe;
#[cfg(test)]
mod properties;

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// Observations by the step's label, and then by subject.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Record(pub IndexMap<String, Observations>);

/// By subject: an object such as `pvc/data`, or the command that was refused.
pub type Observations = IndexMap<String, Observation>;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Observation {
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub absent: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refusal: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub phase: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub deleting: bool,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub fields: BTreeMap<String, Value>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub annotations: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub finalizers: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub taints: Vec<String>,
    /// By type.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub conditions: BTreeMap<String, Condition>,
    /// Why a container has not started, in the kubelet's word.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub waiting: Option<String>,
    /// An empty list is proven silence. No list means that nothing current was said.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub events: Option<Vec<Event>>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Condition {
    pub status: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub reason: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub message: String,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Event {
    #[serde(rename = "type")]
    pub type_: String,
    pub reason: String,
    pub component: String,
    pub message: String,
}

/// A sentence of Kubernetes' own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Message<'a> {
    /// An event's or a condition's reason, or `refusal`.
    pub reason: &'a str,
    pub text: &'a str,
}

impl Record {
    /// Every observation, with its step's label and its subject.
    pub fn observations(&self) -> impl Iterator<Item = (&str, &str, &Observation)> {
        self.0
            .iter()
            .flat_map(|(step, all)| all.iter().map(move |(subject, one)| (step.as_str(), subject.as_str(), one)))
    }
}

impl Observation {
    /// What was said, each sentence once: the scheduler puts the same one in an event and a condition.
    pub fn messages(&self) -> Vec<Message<'_>> {
        let refusal = self.refusal.iter().map(|text| Message { reason: "refusal", text });
        let events = self.events.iter().flatten().map(|event| Message { reason: &event.reason, text: &event.message });
        let conditions = self.conditions.values().map(|found| Message { reason: &found.reason, text: &found.message });
        let mut messages: Vec<Message> = Vec::new();
        for message in refusal.chain(events).chain(conditions) {
            if !message.text.is_empty() && messages.iter().all(|known| known.text != message.text) {
                messages.push(message);
            }
        }
        messages
    }
}
