//! A diagnosis in words.

use std::collections::HashSet;

use super::failure::before_and_after;
use super::prose::{hanging, some_of};
use super::style::{BOLD, DIM, RED, YELLOW};
use crate::recorder::diagnosis::{Account, Diagnosis, Difference, Explained};
use crate::text::printable;

pub fn diagnosis(diagnosis: &Diagnosis) -> String {
    let notes = diagnosis.notes.iter();
    let note = notes.map(|(liberty, names)| format!("note: {}: {}\n", some_of(names, 8), liberty.text()));
    let mut blocks = vec![printable(&note.collect::<String>()).into_owned()];
    let mut told = HashSet::new();
    for account in &diagnosis.versions {
        blocks.push(headline(account, diagnosis.containers_started));
        blocks.extend(account.findings.iter().map(|found| finding(found, diagnosis.namespace, &mut told)));
    }
    blocks.extend(diagnosis.differences.iter().map(difference));
    if diagnosis.versions.len() > 1 && diagnosis.differences.is_empty() {
        blocks.push("The versions do not differ.\n".into());
    }
    if !diagnosis.containers_started {
        blocks.push(format!("{DIM}Container start was not observed: no image was pulled and none ran.{DIM:#}\n"));
    }
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n")
}

fn headline(Account { take, .. }: &Account, containers_started: bool) -> String {
    let refused = take.findings.iter().filter(|found| found.observation.refusal.is_some()).count();
    let stuck = take.findings.iter().map(|found| found.count).sum::<usize>() - refused;
    let (pods, fate) = (take.placed, if containers_started { "started" } else { "given a node" });
    let mut text = format!(
        "{BOLD}Kubernetes {}{BOLD:#}: {stuck} stuck, {refused} refused; other pods {fate}: {pods}\n",
        take.version
    );
    if !take.settled {
        text += &format!("{YELLOW}Time ran out before the cluster was still, so this may change.{YELLOW:#}\n");
        text.extend((!take.moving.is_empty()).then(|| field("moving:", &some_of(&take.moving, 8))));
    }
    text
}

/// `told` are the scenarios whose cause and fix stand further up.
fn finding<'a>(explained: &'a Explained, home: &str, told: &mut HashSet<&'a str>) -> String {
    let Explained { finding, maybe_absent, explanations } = explained;
    let word = if finding.observation.refusal.is_some() { "REFUSED" } else { "STUCK" };
    let mut facts = Vec::from_iter(finding.observation.phase.clone());
    facts.extend(finding.observation.waiting.clone());
    facts.extend((finding.count > 1).then(|| format!("{} of them", finding.count)));
    facts.extend((finding.owner != finding.object).then(|| format!("of {}", finding.owner)));
    facts.extend(finding.place.iter().map(ToString::to_string));
    let (subject, facts) = (finding.subject(home), facts.join(", "));
    let mut text = format!("{RED}{word}{RED:#} {BOLD}{}{BOLD:#}  {}\n", printable(&subject), printable(&facts));

    let messages = finding.observation.messages();
    // Kubernetes' words are never wrapped, so that `grep` finds them.
    text.extend(messages.iter().map(|said| format!("  {}: {}\n", printable(said.reason), printable(said.text))));
    if messages.is_empty() {
        text += &format!("  {DIM}(no message from the control plane){DIM:#}\n");
    }
    text.extend(finding.obstacle.iter().map(|obstacle| field("why:", &format!("standstill sees that {obstacle}."))));
    for explanation in explanations {
        text += &field("like:", &format!("{}: {}", explanation.scenario, explanation.title));
        if told.insert(&explanation.scenario) {
            text += &field("why:", &explanation.why);
            text.extend(explanation.fix.iter().map(|fix| field("fix:", fix)));
        }
    }
    let caveat = |thing| field("caveat:", &format!("may only be absent from the test cluster: {thing}"));
    text.extend(maybe_absent.iter().map(caveat));
    text
}

fn difference(Difference { from, to, changes }: &Difference) -> String {
    let mut text = format!("{BOLD}From {from} to {to}{BOLD:#}\n");
    for change in changes {
        text += &printable(&format!("  {}  {}\n", change.subject, change.aspect));
        text += &before_and_after(change.before.as_deref(), change.after.as_deref());
    }
    text
}

fn field(label: &str, text: &str) -> String {
    hanging(&format!("  {label:<9}"), text)
}
