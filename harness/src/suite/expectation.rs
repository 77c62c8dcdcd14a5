//! What a step demands of an object. Blessing cannot override it.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use indexmap::IndexMap;
use regex::Regex;
use schemars::JsonSchema;
use serde::de::{self, Deserializer};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::text::{pattern, written_as_text};

/// What must be true of an object. With nothing stated, it must exist.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Expectation {
    /// There is no such object.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub absent: bool,
    /// Exactly this many of the objects meet the expectation. Without it, all must.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<usize>,
    /// Whether deletion is pending.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deleting: Option<bool>,
    /// Values by path, such as `status.phase: Pending`. `null` means not set.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub fields: IndexMap<FieldPath, Value>,
    /// Values by key. `null` means not set.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub annotations: IndexMap<String, Option<String>>,
    /// By type: a status, or a status with a reason and a part of the message.
    #[serde(skip_serializing_if = "IndexMap::is_empty", deserialize_with = "conditions")]
    #[schemars(with = "IndexMap<String, ConditionSchema>")]
    pub conditions: IndexMap<String, ConditionPattern>,
    /// All of a node's taints, as `key=value:Effect`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub taints: Option<Vec<String>>,
    /// The reason for which a container waits, such as `InvalidImageName`. Needs the kubelet.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub waiting: Option<String>,
    /// The last event of some component.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub event: Option<EventPattern>,
    /// Every distinct event, in order. `[]` demands silence.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub events: Option<Vec<EventPattern>>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct EventPattern {
    pub reason: String,
    /// A part of the message.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// Who sent it, such as `default-scheduler`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub component: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ConditionPattern {
    #[schemars(with = "StatusSchema")]
    pub status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// A part of the message.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Status {
    #[serde(alias = "true")]
    True,
    #[serde(alias = "false")]
    False,
    Unknown,
}

impl Status {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::True => "True",
            Self::False => "False",
            Self::Unknown => "Unknown",
        }
    }
}

impl From<Status> for ConditionPattern {
    fn from(status: Status) -> Self {
        Self { status, reason: None, message: None }
    }
}

#[derive(JsonSchema)]
#[serde(untagged)]
#[expect(dead_code, reason = "only describes the format")]
enum StatusSchema {
    Bare(bool),
    Quoted(Status),
}

#[derive(JsonSchema)]
#[serde(untagged)]
#[expect(dead_code, reason = "only describes the format")]
enum ConditionSchema {
    Short(StatusSchema),
    Long(ConditionPattern),
}

/// An untagged enum would do, but it would hide which key of the long form is misspelt.
fn conditions<'de, D: Deserializer<'de>>(input: D) -> Result<IndexMap<String, ConditionPattern>, D::Error> {
    struct Either(ConditionPattern);

    impl<'de> Deserialize<'de> for Either {
        fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
            serde_untagged::UntaggedEnumVisitor::new()
                .expecting("True, False, Unknown, or a map with status, reason and message")
                .bool(|status| Ok(if status { Status::True } else { Status::False }.into()))
                .string(|status| Status::deserialize(de::IntoDeserializer::into_deserializer(status)).map(Into::into))
                .map(|map| map.deserialize())
                .deserialize(input)
                .map(Self)
        }
    }

    let conditions = IndexMap::<String, Either>::deserialize(input)?;
    Ok(conditions.into_iter().map(|(name, Either(pattern))| (name, pattern)).collect())
}

/// A path into an object, such as `spec.containers[0].image`. A dot inside a key is `\.`, as in kubectl.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct FieldPath {
    text: String,
    pointer: String,
}

impl FieldPath {
    pub fn find<'a>(&self, object: &'a Value) -> &'a Value {
        object.pointer(&self.pointer).unwrap_or(&Value::Null)
    }
}

impl FromStr for FieldPath {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim_prefix('.');
        static SHAPE: LazyLock<Regex> = LazyLock::new(|| {
            let part = r"(?:[^.\[\]\\*\s]|\\\.)+(?:\[[0-9]+\])*";
            pattern(&format!(r"^{part}(?:\.{part})*$"))
        });
        // A path that finds nothing meets an expectation of `null`, so it must not be a mere typo of syntax.
        if !SHAPE.is_match(text) {
            return Err(format!("`{text}` is not a path such as status.phase or spec.containers[0].image"));
        }
        let escaped = text.replace('~', "~0").replace('/', "~1").replace(']', "");
        let keys: Vec<_> = escaped.split("\\.").map(|piece| piece.replace(['.', '['], "/")).collect();
        Ok(Self { text: text.to_owned(), pointer: format!("/{}", keys.join(".")) })
    }
}

impl fmt::Display for FieldPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

written_as_text!(FieldPath);

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn paths_reach_list_items_and_dotted_keys() {
        let object = json!({"spec": {"items": [{"example.com/gpu": "1"}]}});
        let find = |path: &str| path.parse::<FieldPath>().unwrap().find(&object).clone();
        assert_eq!(find(r"spec.items[0].example\.com/gpu"), "1");
        assert_eq!(find(".spec.items[1]"), Value::Null);
    }

    #[test]
    fn malformed_paths_are_refused() {
        for path in ["", "spec..items", "spec.items[*]", "spec.items[", "spec items"] {
            assert!(path.parse::<FieldPath>().is_err(), "{path}");
        }
    }
}
