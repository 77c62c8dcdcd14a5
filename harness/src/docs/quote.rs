//! The blocks that quote a suite's own files.

use indexmap::IndexSet;

use super::query::{guard_secrets, writes_secret};
use crate::error::Fault;
use crate::report::markdown::{fence, prose};
use crate::suite::Suite;
use crate::suite::scenario::Scenario;
use crate::suite::step::{Action, NodeFault, Step};

pub fn cause(scenario: &Scenario) -> String {
    let fix = scenario.fix.as_deref().map_or_default(|fix| format!("\n**Fix.** {}\n", prose(fix)));
    format!("**Cause.** {}\n{fix}", prose(&scenario.why))
}

/// The files that `steps` use, as one YAML stream.
pub fn manifests(suite: &Suite, scenario: &Scenario, steps: &[&Step], secrets: bool) -> Result<String, Fault> {
    let is_shown = |step: &Step| steps.iter().any(|shown| shown.number == step.number);
    let paths: IndexSet<_> = scenario.manifests().filter(|(step, _)| is_shown(step)).map(|(_, path)| path).collect();
    let mut files = Vec::new();
    for path in paths {
        let manifest = suite.manifest(path);
        if manifest.documents.iter().any(|document| document.kind() == "Secret") {
            guard_secrets(&format!("manifests/{path}"), secrets)?;
        }
        files.push(format!("# manifests/{path}\n{}\n", manifest.text.body.trim_end()));
    }
    if files.is_empty() {
        Err(Fault::new("these steps use no manifest"))
    } else {
        Ok(fence("yaml", &files.join("---\n")))
    }
}

/// What a reader would type to take `steps`.
pub fn commands(steps: &[&Step], secrets: bool) -> Result<String, Fault> {
    let mut lines = Vec::new();
    for step in steps {
        let line = match &step.action {
            Action::Apply(paths) => paths.iter().fold("kubectl apply".to_owned(), |line, path| {
                format!("{line} -f {}", shell_words::quote(&format!("manifests/{path}")))
            }),
            Action::Kubectl(line) => {
                if writes_secret(line) {
                    guard_secrets(&format!("step `{}`", step.label), secrets)?;
                }
                line.to_string()
            }
            Action::Node(change) => format!("# {} {}", change.name, symptom(change.fault)),
            Action::Wait(_) | Action::Stuck { .. } | Action::Healed(_) => continue,
        };
        lines.push(if step.refused.is_some() { format!("{line}  # refused") } else { line });
    }
    if lines.is_empty() { Err(Fault::new("these steps have no command")) } else { Ok(fence("sh", &lines.join("\n"))) }
}

fn symptom(fault: NodeFault) -> &'static str {
    match fault {
        NodeFault::None => "recovers",
        NodeFault::NotReady => "stops being ready",
        NodeFault::DiskPressure => "runs short of disk",
        NodeFault::MemoryPressure => "runs short of memory",
        NodeFault::PidPressure => "runs short of process ids",
        NodeFault::PodCeiling => "reaches its pod ceiling",
    }
}
