//! What `diff` prints.

use super::failure::before_and_after;
use super::markdown::{fence, inline};
use super::prose::{count, hanging};
use super::style::{BOLD, DIM};
use crate::diff::{Diff, Difference};
use crate::record::change::{Words, words};
use crate::text::printable;

pub fn text(diff: &Diff) -> String {
    let mut text = format!("{BOLD}{} → {}{BOLD:#}: {}\n", diff.from, diff.to, summary(diff));
    for (heading, differences) in sections(diff) {
        text += &format!("\n{BOLD}{heading}{BOLD:#}\n");
        for difference in differences {
            text += &format!("\n{}\n", printable(&title(difference)));
            let [before, after] = [&difference.before, &difference.after].map(|side| side.as_deref().map(abridge));
            text += &before_and_after(before.as_deref(), after.as_deref());
            text += &format!("{DIM}{}{DIM:#}", hanging("    in ", &scenarios(difference)));
        }
    }
    text.extend(uncompared(diff).map(|sentence| format!("\n{}", hanging("", &sentence))));
    text
}

/// A dumped object would fill the screen. Markdown and JSON keep all of it.
fn abridge(text: &str) -> String {
    const MOST_LINES: usize = 3;
    let lines: Vec<_> = text.lines().collect();
    match lines.len().saturating_sub(MOST_LINES) {
        0 => text.to_owned(),
        rest => format!("{} … ({} more)", lines[..MOST_LINES].join("\n"), count(rest, "line")),
    }
}

pub fn markdown(diff: &Diff) -> String {
    let mut text = format!("# Kubernetes {} → {}\n\n{}.\n", diff.from, diff.to, summary(diff));
    for (heading, differences) in sections(diff) {
        text += &format!("\n## {heading}\n");
        for difference in differences {
            let body = match (&difference.before, &difference.after) {
                (Some(before), Some(after)) => format!(
                    "| Version | Says |\n| --- | --- |\n| {} | {} |\n| {} | {} |\n",
                    diff.from,
                    marked(after, before, "del"),
                    diff.to,
                    marked(before, after, "ins"),
                ),
                (Some(only), None) => format!("Only on {}:\n\n{}", diff.from, fence("text", only)),
                (None, only) => {
                    format!("Only on {}:\n\n{}", diff.to, fence("text", only.as_deref().unwrap_or_default()))
                }
            };
            text +=
                &format!("\n### {}\n\n{body}\nIn {}.\n", inline(&title(difference)), inline(&scenarios(difference)));
        }
    }
    text.extend(uncompared(diff).map(|sentence| format!("\n{}.\n", inline(&sentence))));
    text
}

/// `text`, with the words that `other` lacks inside `tag`.
fn marked(other: &str, text: &str, tag: &str) -> String {
    let piece = |run| match run {
        Words::Kept(text) => inline(&text),
        Words::Added(text) => format!("<{tag}>{}</{tag}>", inline(&text)),
        Words::Removed(_) => String::new(),
    };
    words(other, text).into_iter().map(piece).collect()
}

fn summary(diff: &Diff) -> String {
    let compared = count(diff.changed() + diff.unchanged.len(), "scenario");
    match diff.changed() {
        0 => format!("nothing changes in {compared}"),
        changed => format!(
            "{} of behaviour and {} of wording, in {changed} of {compared}",
            count(diff.behaviour.len(), "change"),
            diff.wording.len()
        ),
    }
}

fn sections<'a>(diff: &'a Diff) -> impl Iterator<Item = (&'static str, &'a Vec<Difference<'a>>)> {
    [("Behaviour", &diff.behaviour), ("Wording", &diff.wording)].into_iter().filter(|(_, found)| !found.is_empty())
}

fn title(difference: &Difference) -> String {
    format!("{} ({})", difference.aspect, count(difference.scenarios.len(), "scenario"))
}

fn scenarios(difference: &Difference) -> String {
    Vec::from_iter(difference.scenarios.iter().copied()).join(", ")
}

fn uncompared(diff: &Diff) -> impl Iterator<Item = String> {
    let sides = [(diff.from, &diff.only_from), (diff.to, &diff.only_to)].into_iter();
    let sides = sides.filter(|(_, names)| !names.is_empty());
    sides.map(|(version, names)| format!("Recorded only on {version}: {}", names.join(", ")))
}
