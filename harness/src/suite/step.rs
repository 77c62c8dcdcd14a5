//! One step of a scenario: an action or a check.

use std::time::Duration;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::expectation::Expectation;
use super::kubectl_line::KubectlLine;
use super::target::Target;
use crate::version::VersionRange;

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(try_from = "WrittenStep")]
#[schemars(with = "WrittenStep")]
pub struct Step {
    /// Counted from 1.
    pub number: usize,
    pub line: u64,
    /// The step's name in goldens, docs markers and `--at`.
    pub label: String,
    pub versions: VersionRange,
    pub action: Action,
    /// Text that the action's refusal must contain.
    pub refused: Option<String>,
}

#[derive(Debug, Clone)]
pub enum Action {
    /// Paths below `manifests/`.
    Apply(Vec<String>),
    Kubectl(KubectlLine),
    Node(NodeChange),
    Wait(Expectations),
    Stuck {
        expectations: Expectations,
        hold: Option<Duration>,
    },
    Healed(Expectations),
}

pub type Expectations = IndexMap<Target, Expectation>;

impl Step {
    /// What kind of step this is, in a word.
    pub fn word(&self) -> &'static str {
        match self.action {
            _ if self.refused.is_some() => "refused",
            Action::Apply(_) => "apply",
            Action::Kubectl(_) => "kubectl",
            Action::Node(_) => "node",
            Action::Wait(_) => "wait",
            Action::Stuck { .. } => "stuck",
            Action::Healed(_) => "healed",
        }
    }

    pub fn records(&self) -> bool {
        self.refused.is_some() || matches!(self.action, Action::Stuck { .. } | Action::Healed(_))
    }

    pub fn expectations(&self) -> Option<&Expectations> {
        match &self.action {
            Action::Wait(expectations) | Action::Healed(expectations) | Action::Stuck { expectations, .. } => {
                Some(expectations)
            }
            _ => None,
        }
    }
}

/// Gives a node a fault, in place of any that it has.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NodeChange {
    /// The node, by default `node-1`.
    #[serde(default = "first_node")]
    pub name: String,
    pub fault: NodeFault,
}

fn first_node() -> String {
    "node-1".into()
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum NodeFault {
    /// Lifts the fault.
    #[default]
    None,
    NotReady,
    DiskPressure,
    MemoryPressure,
    PidPressure,
    /// Lowers the node's pod ceiling to the number of pods that it has now.
    PodCeiling,
}

/// Exactly one of `apply`, `kubectl`, `node`, `wait`, `stuck` and `healed`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct WrittenStep {
    /// A file below `manifests/`, or a list of them.
    apply: Option<Paths>,
    /// The arguments of a kubectl command, quoted as for a shell.
    kubectl: Option<KubectlLine>,
    /// Injects or lifts a node's fault.
    node: Option<NodeChange>,
    /// Waits until the expectations are true. Records nothing.
    wait: Option<Expectations>,
    /// Waits, proves that the state holds, and records it.
    stuck: Option<Expectations>,
    /// Waits and records: the fix works.
    healed: Option<Expectations>,
    /// With `apply` or `kubectl`: it must fail with this text, and the refusal is recorded.
    refused: Option<String>,
    /// With `stuck`: how long the state must last at least, such as `20s`.
    #[serde(default, with = "humantime_serde")]
    #[schemars(with = "Option<String>")]
    hold: Option<Duration>,
    /// Names the step in goldens, docs markers and `--at`.
    id: Option<String>,
    /// The versions on which the step runs, such as ">=1.26".
    versions: Option<VersionRange>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a manifest's path, or a list of paths")]
enum Paths {
    One(String),
    Many(Vec<String>),
}

impl TryFrom<WrittenStep> for Step {
    type Error = &'static str;

    fn try_from(step: WrittenStep) -> Result<Self, Self::Error> {
        let actions = [
            step.apply.map(|paths| match paths {
                Paths::One(path) => Action::Apply(vec![path]),
                Paths::Many(paths) => Action::Apply(paths),
            }),
            step.kubectl.map(Action::Kubectl),
            step.node.map(Action::Node),
            step.wait.map(Action::Wait),
            step.stuck.map(|expectations| Action::Stuck { expectations, hold: step.hold }),
            step.healed.map(Action::Healed),
        ];
        let mut actions = actions.into_iter().flatten();
        let (Some(action), None) = (actions.next(), actions.next()) else {
            return Err("a step has exactly one of apply, kubectl, node, wait, stuck and healed");
        };
        if step.refused.is_some() && !matches!(action, Action::Apply(_) | Action::Kubectl(_)) {
            return Err("`refused` goes only with apply or kubectl");
        }
        if step.hold.is_some() && !matches!(action, Action::Stuck { .. }) {
            return Err("`hold` goes only with stuck");
        }
        Ok(Self {
            number: 0,
            line: 0,
            label: step.id.unwrap_or_default(),
            versions: step.versions.unwrap_or_default(),
            action,
            refused: step.refused,
        })
    }
}
