//! Faults that parse well but would make a run wrong or pointless.

use std::collections::{HashMap, HashSet};

use super::Suite;
use super::expectation::{Expectation, FieldPath};
use super::layout::Layout;
use super::scenario::Scenario;
use super::step::{Action, Step};
use super::target::Target;
use crate::error::{Fault, Place};

/// Names become file names, and arguments of the commands that failures suggest.
pub fn check_name(name: &str) -> Result<(), Fault> {
    let allowed = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
    if name.len() <= 100 && name.starts_with(|c: char| c.is_ascii_alphanumeric()) && name.chars().all(allowed) {
        return Ok(());
    }
    Err(Fault::new(format!("`{name}` cannot be a name"))
        .help("use up to 100 letters, digits and `-_.`, as in `no-default-class`"))
}

pub fn scenarios(scenarios: &[Scenario]) -> Vec<Fault> {
    let mut faults = Vec::new();
    let mut files = HashMap::new();
    for scenario in scenarios {
        let mut found = Vec::from_iter(check_name(&scenario.name).err());
        // Goldens whose names differ only in case are one file on macOS.
        if let Some(first) = files.insert(scenario.name.to_lowercase(), &scenario.file) {
            found.push(
                Fault::new(format!("`{}` is also the name of {first}", scenario.name)).help("rename one of the files"),
            );
        }
        if !scenario.steps.iter().any(Step::records) {
            found.push(Fault::new("the scenario checks nothing").help("add a `stuck`, `healed` or `refused` step"));
        }
        if scenario.needs_kubelet() && scenario.cluster == Layout::Simulated {
            found.push(
                Fault::new("the `simulated` cluster has no kubelet").help("remove `needs`, or use `cluster: single`"),
            );
        }
        faults.extend(found.into_iter().map(|fault| fault.at(Place::line(&scenario.file, 1))));

        let mut labels = HashSet::new();
        for step in &scenario.steps {
            let mut found = self::step(scenario, step);
            if !labels.insert(&step.label) {
                found.push(
                    Fault::new(format!("two steps are called `{}`", step.label)).help("give one of them another `id`"),
                );
            }
            faults.extend(found.into_iter().map(|fault| fault.at(scenario.place(step))));
        }
    }
    faults
}

fn step(scenario: &Scenario, step: &Step) -> Vec<Fault> {
    let mut faults = Vec::from_iter(check_name(&step.label).err());
    if step.refused.as_ref().is_some_and(|text| text.trim().is_empty()) {
        faults.push(Fault::new("`refused` is empty, so any failure would do").help("quote a part of the refusal"));
    }
    if let Action::Node(change) = &step.action {
        if !scenario.exclusive {
            faults.push(Fault::new("a node's fault affects every scenario").help("add `exclusive: true`"));
        }
        let nodes: Vec<_> = scenario.cluster.nodes().iter().map(|node| node.name).collect();
        if !nodes.contains(&change.name.as_str()) {
            let message = format!("this cluster has no node `{}`", change.name);
            faults.push(Fault::new(message).help(format!("its nodes are {}", nodes.join(", "))));
        }
    }
    if let Some(expectations) = step.expectations() {
        if expectations.is_empty() {
            faults.push(Fault::new("the step checks nothing").help("name an object, such as `pvc/data`"));
        }
        faults.extend(expectations.iter().filter_map(|(target, found)| expectation(scenario, target, found)));
    }
    faults
}

fn expectation(scenario: &Scenario, target: &Target, expectation: &Expectation) -> Option<Fault> {
    let is_secret = ["secret", "secrets"].contains(&target.kind.to_lowercase().trim_end_matches('.'));
    // The metadata may hold a copy of the manifest.
    let reaches_contents = |path: &FieldPath| {
        let path = path.to_string();
        path.starts_with("data") || path == "metadata" || path.starts_with("metadata.annotations")
    };
    let (message, help) =
        if expectation.absent && *expectation != (Expectation { absent: true, ..Expectation::default() }) {
            ("is expected to be absent, so nothing else can be true of it", "remove `absent` or the other keys")
        } else if expectation.count.is_some() && target.name.is_some() {
            ("is one object, so it has no `count`", "select by label, as in `pods -l app=web`")
        } else if expectation.waiting.is_some() && !scenario.needs_kubelet() {
            ("can be `waiting` only by a kubelet's word", "add `needs: [kubelet]`")
        } else if is_secret && expectation.fields.keys().any(reaches_contents) {
            ("would put its contents into goldens and reports", "expect only that it exists, or its `type`")
        } else {
            return None;
        };
    Some(Fault::new(format!("{target} {message}")).help(help))
}

/// Goldens that no run would compare, and so could rot unseen. `names` includes scenarios that did not parse.
pub fn goldens(suite: &Suite, names: &[String]) -> Vec<Fault> {
    let stray = |file: &String| {
        Fault::new("this is not a golden")
            .at(Place::file(file))
            .help("goldens are expected/VERSION/SCENARIO.yaml: move or delete it")
    };
    let mut faults: Vec<_> = suite.goldens.strays.iter().map(stray).collect();
    for (version, name) in suite.goldens.all() {
        let fault = if !names.iter().any(|known| known == name) {
            Fault::new(format!("stale golden: there is no scenario `{name}`")).suggest(name, names)
        } else if suite.pin(version).is_none() {
            Fault::new(format!("stale golden: {version} is not pinned"))
        } else if suite.scenario(name).is_ok_and(|scenario| !scenario.runs_on(version)) {
            Fault::new(format!("stale golden: `{name}` does not run on {version}"))
        } else {
            continue;
        };
        faults.push(
            fault
                .at(Place::file(suite.goldens.name(version, name)))
                .help("delete it, or bring back what it belongs to"),
        );
    }
    faults
}
