//! `standstill.yaml`: what a suite changes about its clusters and records.

use std::collections::BTreeMap;

use regex::Regex;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::pins::Pin;

pub const FILE: &str = "standstill.yaml";

/// A suite's own settings.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Settings {
    /// More releases, or other images and packages for the built-in ones.
    pub versions: Vec<Pin>,
    /// Feature gates for every component.
    pub feature_gates: BTreeMap<String, bool>,
    /// Images in the local container engine, to load into each kind node.
    pub images: Vec<String>,
    /// Files below `manifests/` to apply once to each cluster. Their workloads are awaited.
    pub setup: Vec<String>,
    /// Replacements for the suite's own ids, made before the built-in ones.
    pub redact: Vec<Redaction>,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Redaction {
    /// A regular expression.
    #[serde(deserialize_with = "regex")]
    #[schemars(with = "String")]
    pub pattern: Regex,
    /// What stands for each match. `$1` is its first group.
    pub with: String,
}

fn regex<'de, D: serde::Deserializer<'de>>(input: D) -> Result<Regex, D::Error> {
    Regex::new(&String::deserialize(input)?).map_err(serde::de::Error::custom)
}
