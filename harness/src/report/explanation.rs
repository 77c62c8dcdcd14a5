//! What `explain` prints.

use super::failure::before_and_after;
use super::prose::{count, hanging, some_of, version_ranges};
use super::style::{BOLD, DIM, GREEN, RED, YELLOW};
use crate::explain::pattern::Trial;
use crate::explain::{Explanation, Finding};
use crate::text::printable;
use crate::version::Version;

const MOST_NAMES: usize = 4;

/// `recorded` are all the versions that have goldens.
pub fn findings(explanation: &Explanation, recorded: &[Version]) -> String {
    let unknown = |reason: &String| format!("{YELLOW}not recognised:{YELLOW:#} {}\n", printable(reason));
    let findings = explanation.findings.iter().map(|found| finding(found, recorded));
    findings.chain(explanation.unrecognised.iter().map(unknown)).collect::<Vec<_>>().join("\n")
}

fn finding(finding: &Finding, recorded: &[Version]) -> String {
    let field = |label: &str, text: &str| hanging(&format!("  {label:<10}"), text);
    let mut text = format!("{BOLD}{}{BOLD:#}: {}\n", printable(&finding.scenario), printable(&finding.title));
    if let Some(reason) = &finding.reason_only {
        text += &field("weak:", &format!("Only the reason {reason} matches. Your message may have another cause."));
    }
    text += &field(if finding.exact { "wording:" } else { "closest:" }, &finding.wording);
    text += &field("versions:", &version_ranges(&finding.versions, recorded, " to "));
    text += &field("why:", &finding.why);
    text.extend(finding.fix.iter().map(|fix| field("fix:", fix)));
    if !finding.alternatives.is_empty() {
        text += &field("or:", &some_of(finding.alternatives.iter().map(|other| &other.scenario), MOST_NAMES));
    }
    text
}

/// A line for each version, and then an example from each place where the pattern stops matching.
pub fn trials(trials: &[Trial]) -> String {
    let mut text = String::new();
    for Trial { version, scenarios, .. } in trials {
        text += &match scenarios.len() {
            0 => format!("{version:<8} {RED}no match{RED:#}\n"),
            number => format!(
                "{version:<8} {GREEN}matches{GREEN:#} {}: {DIM}{}{DIM:#}\n",
                count(number, "scenario"),
                printable(&some_of(scenarios, MOST_NAMES))
            ),
        };
    }
    for Trial { version, scenarios, lost } in trials {
        let Some(example) = lost.iter().min_by_key(|loss| loss.before.len()) else { continue };
        let names = std::collections::BTreeSet::from_iter(lost.iter().map(|loss| loss.scenario));
        let extent = if scenarios.is_empty() { String::new() } else { format!(" in {}", some_of(names, MOST_NAMES)) };
        text += &format!("\n{BOLD}The pattern stops matching at {version}{}{BOLD:#}\n", printable(&extent));
        text += &format!("  {}\n", printable(example.scenario));
        text += &before_and_after(Some(example.before), example.after);
    }
    text
}
