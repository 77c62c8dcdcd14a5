//! A scenario file: what is stuck, why, and the steps that show it.

use std::collections::HashMap;
use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_saphyr::Spanned;

use super::layout::Layout;
use super::step::{Action, Step};
use crate::error::{Fault, Place};
use crate::text::Text;
use crate::version::{Version, VersionRange};
use crate::yaml;

/// A stuck state, and the steps that reproduce and fix it.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    /// The file's name without its ending.
    #[serde(skip)]
    pub name: String,
    /// The folder under `scenarios/`, or nothing.
    #[serde(skip)]
    pub group: String,
    #[serde(skip)]
    pub file: String,
    /// The state in a few words.
    pub title: String,
    /// The cause, for someone on call.
    pub why: String,
    /// What to do about it.
    pub fix: Option<String>,
    /// The nodes that the scenario runs on.
    #[serde(default)]
    pub cluster: Layout,
    /// What the scenario needs beyond a control plane. It is skipped where that is missing.
    #[serde(default)]
    pub needs: Vec<Need>,
    /// Gives the scenario the cluster to itself, and lets it change nodes and shared objects.
    #[serde(default)]
    pub exclusive: bool,
    /// The versions that have this state, such as ">=1.27".
    #[serde(default)]
    #[schemars(with = "Option<VersionRange>")]
    pub versions: VersionRange,
    /// How long each step may take, such as `2m`.
    #[serde(default, with = "humantime_serde")]
    #[schemars(with = "Option<String>")]
    pub timeout: Option<Duration>,
    #[serde(deserialize_with = "steps_with_lines")]
    pub steps: Vec<Step>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Need {
    /// A real kubelet, whose words then enter the record.
    Kubelet,
    /// An image registry on the node's loopback, at `localhost:5000`. Implies `kubelet`.
    Registry,
}

impl Scenario {
    /// Parses `text`, which is the file at `path` below `scenarios/`.
    pub fn parse(path: &str, text: &Text) -> Result<Self, Fault> {
        let mut scenario: Self = yaml::parse(text)?;
        let (group, file) = path.rsplit_once('/').unwrap_or(("", path));
        scenario.name = file.rsplit_once('.').map_or(file, |(stem, _)| stem).to_owned();
        scenario.group = group.to_owned();
        scenario.file.clone_from(&text.name);
        scenario.label_steps();
        Ok(scenario)
    }

    /// Like `parse`, but goes on past misspelt keys as if they were right, so that one run finds every fault.
    pub fn parse_leniently(path: &str, mut text: Text, faults: &mut Vec<Fault>) -> Option<Self> {
        loop {
            let fault = match Self::parse(path, &text) {
                Ok(scenario) => return Some(scenario),
                Err(fault) if faults.contains(&fault) => return None,
                Err(fault) => fault,
            };
            faults.push(fault.clone());
            let ((written, meant), line) = (*fault.typo?, fault.place?.line?);
            let mend = |(number, text): (u64, &str)| match number == line {
                true => text.replacen(&format!("{written}:"), &format!("{meant}:"), 1),
                false => text.to_owned(),
            };
            text.body = (1..).zip(text.body.split_inclusive('\n')).map(mend).collect();
        }
    }

    /// Steps without an `id` are `stuck`, `stuck-2` and so on, so that a new action renames nothing.
    fn label_steps(&mut self) {
        let mut seen = HashMap::new();
        for (index, step) in self.steps.iter_mut().enumerate() {
            step.number = index + 1;
            if step.label.is_empty() {
                let word = step.word();
                let count = seen.entry(word).and_modify(|count| *count += 1).or_insert(1);
                step.label = if *count == 1 { word.to_owned() } else { format!("{word}-{count}") };
            }
        }
    }

    /// Whether anything is left to record on `version`.
    pub fn runs_on(&self, version: Version) -> bool {
        self.versions.contains(version) && self.steps_on(version).any(Step::records)
    }

    pub fn steps_on(&self, version: Version) -> impl Iterator<Item = &Step> {
        self.steps.iter().filter(move |step| step.versions.contains(version))
    }

    /// Finds a step by its label or number. `stuck` and `healed` mean the first such step on `version`.
    pub fn step_at(&self, version: Version, point: &str) -> Option<&Step> {
        let mut named = self.steps_on(version).filter(|step| step.label == point || step.number.to_string() == point);
        named.next().or_else(|| self.steps_on(version).find(|step| step.word() == point))
    }

    /// Where a visitor comes in unless told otherwise: the first `stuck`, else the first step that records.
    pub fn first_stop(&self, version: Version) -> Option<&Step> {
        let stuck = self.steps_on(version).find(|step| matches!(step.action, Action::Stuck { .. }));
        stuck.or_else(|| self.steps_on(version).find(|step| step.records()))
    }

    /// The files under `manifests/` that the steps use, each with the step that names it.
    pub fn manifests(&self) -> impl Iterator<Item = (&Step, &str)> {
        self.steps.iter().flat_map(|step| {
            let paths = match &step.action {
                Action::Apply(paths) => paths.as_slice(),
                Action::Kubectl(line) => line.manifests(),
                _ => &[],
            };
            paths.iter().map(move |path| (step, path.as_str()))
        })
    }

    pub fn needs_kubelet(&self) -> bool {
        !self.needs.is_empty()
    }

    pub fn place(&self, step: &Step) -> Place {
        Place::line(&self.file, step.line)
    }
}

fn steps_with_lines<'de, D: serde::Deserializer<'de>>(input: D) -> Result<Vec<Step>, D::Error> {
    let steps = Vec::<Spanned<Step>>::deserialize(input)?;
    Ok(steps.into_iter().map(|step| Step { line: step.referenced.line(), ..step.value }).collect())
}
