//! The table of what each recorded version says, made from the goldens.

use std::collections::BTreeSet;

use indexmap::IndexMap;

use crate::error::Fault;
use crate::report::markdown::inline;
use crate::report::prose::version_ranges;
use crate::suite::goldens::Goldens;
use crate::suite::scenario::Scenario;
use crate::version::Version;

/// The messages at `point`, or with no point, at every step that is not a `healed`.
pub fn table(goldens: &Goldens, scenario: &Scenario, point: Option<&str>) -> Result<String, Fault> {
    let recorded: Vec<_> = goldens.versions_of(&scenario.name).collect();
    // By reason and then by text, so that the wordings of one message stand together.
    let mut said: IndexMap<String, IndexMap<String, BTreeSet<Version>>> = IndexMap::new();
    for &version in &recorded {
        let labels: Vec<_> = match point {
            Some(point) => scenario.step_at(version, point).map(|step| step.label.as_str()).into_iter().collect(),
            None => {
                scenario.steps_on(version).filter(|step| step.word() != "healed").map(|step| &*step.label).collect()
            }
        };
        let record = goldens.read(version, &scenario.name)?.unwrap_or_default();
        let observations = record.observations().filter(|(label, ..)| labels.contains(label));
        for message in observations.flat_map(|(.., observation)| observation.messages()) {
            said.entry(message.reason.into()).or_default().entry(message.text.into()).or_default().insert(version);
        }
    }
    if recorded.is_empty() {
        return Ok("No version has been recorded.\n".into());
    }
    if said.is_empty() {
        return Ok(format!(
            "No message is recorded for this state on {}.\n",
            version_ranges(&recorded, &recorded, "–")
        ));
    }
    let mut table = "| Versions | Reason | Message |\n| --- | --- | --- |\n".to_owned();
    for (reason, texts) in said {
        for (text, versions) in texts {
            let versions = version_ranges(&Vec::from_iter(versions), &recorded, "–");
            table += &format!("| {versions} | {} | {} |\n", inline(&reason), inline(&text));
        }
    }
    Ok(table)
}
