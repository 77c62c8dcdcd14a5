//! A failure in words: what was expected, what was seen, and what to do next.

use std::fmt::Write;

use anstyle::Style;

use super::style::{GREEN, RED};
use crate::plan::Job;
use crate::record::change::{Change, Words, words};
use crate::text::printable;
use crate::verdict::{Failure, Problem};

/// One line that says which kind of failure this is.
pub fn headline(job: Job, failure: &Failure) -> String {
    let step = |label: &str| job.scenario.steps.iter().find(|step| step.label == label).map(|step| step.number);
    match failure {
        Failure::Step(failure) => {
            let what = match failure.problem {
                Problem::NeverHappened(_) => "never came true",
                Problem::NeverStuck(_) => "did not get stuck",
                Problem::DidNotHold(_) => "did not stay stuck",
                Problem::NotHealed(_) => "did not heal: the fix does not work",
                Problem::Action { .. } => "failed",
            };
            format!("step {} ({}) {what}", failure.number, failure.label)
        }
        Failure::Differs { golden, changes } => {
            match changes.first().and_then(|first| Some((step(&first.step)?, &first.step))) {
                Some((number, label)) => format!("step {number} ({label}) differs from {golden}"),
                None => format!("the record differs from {golden}"),
            }
        }
        Failure::MissingGolden { golden, .. } => format!("the expectations hold, but the golden {golden} is missing"),
    }
}

/// The lines below the headline, with terminal styles. `flags` are those that a rerun needs again.
pub fn details(job: Job, failure: &Failure, flags: &str) -> String {
    let differences = match failure {
        Failure::Step(_) => String::new(),
        Failure::Differs { changes, .. } | Failure::MissingGolden { nearest: None, changes, .. } => diff(changes),
        Failure::MissingGolden { nearest: Some(nearest), changes, .. } if changes.is_empty() => {
            format!("  the record is the same as on {nearest}\n")
        }
        Failure::MissingGolden { nearest: Some(nearest), changes, .. } => {
            format!("  against {nearest}:\n{}", diff(changes))
        }
    };
    differences + &advice(job, failure, flags)
}

/// The details without the diff: what went wrong in a step, and the commands to run next.
pub fn advice(job: Job, failure: &Failure, flags: &str) -> String {
    let target = format!("{} --k8s {}{flags}", job.scenario.name, job.version);
    let mut text = String::new();
    let mut line = |label: &str, value: &str| {
        writeln!(text, "  {label:<9} {}", printable(value).replace('\n', "\n            ")).ok();
    };
    match failure {
        Failure::Step(failure) => {
            match &failure.problem {
                Problem::NeverHappened(miss)
                | Problem::NeverStuck(miss)
                | Problem::DidNotHold(miss)
                | Problem::NotHealed(miss) => {
                    line("object:", &miss.subject);
                    line("expected:", &miss.unmet.expected);
                    line("seen:", &miss.unmet.seen);
                }
                Problem::Action { message } => line("cause:", message),
            }
            line("at:", &failure.place.to_string());
            if let Some(before) =
                job.scenario.steps_on(job.version).take_while(|step| step.number < failure.number).last()
            {
                line("look:", &format!("standstill exec {target} --at {}", before.label));
            }
            line("rerun:", &format!("standstill run {target}"));
        }
        Failure::Differs { changes, .. } => {
            let at = changes.first().map_or_default(|first| format!(" --at {}", printable(&first.step)));
            line("look:", &format!("standstill exec {target}{at}"));
            line("accept:", &format!("standstill run {target} --bless"));
        }
        Failure::MissingGolden { .. } => {
            line("record:", &format!("standstill run {target} --bless"));
        }
    }
    text
}

/// The details without styles, for files.
pub fn plain_details(job: Job, failure: &Failure, flags: &str) -> String {
    anstream::adapter::strip_str(&details(job, failure, flags)).to_string()
}

/// The headline and the details, without styles.
pub fn plain(job: Job, failure: &Failure, flags: &str) -> String {
    format!("{}\n{}", headline(job, failure), plain_details(job, failure, flags))
}

fn diff(changes: &[Change]) -> String {
    let one = |change: &Change| {
        let title = format!("  {}  {}  ({})\n", change.subject, change.aspect, change.step);
        printable(&title).into_owned() + &before_and_after(change.before.as_deref(), change.after.as_deref())
    };
    changes.iter().map(one).collect()
}

/// A `-` line and a `+` line, with the words that differ in bold.
pub fn before_and_after(before: Option<&str>, after: Option<&str>) -> String {
    let runs = words(before.unwrap_or_default(), after.unwrap_or_default());
    let side = |sign: char, colour: Style| {
        let strong = colour.bold().underline();
        let piece = |run: &Words| match (run, sign) {
            (Words::Kept(text), _) => format!("{colour}{}{colour:#}", printable(text)),
            (Words::Removed(text), '-') | (Words::Added(text), '+') => format!("{strong}{}{strong:#}", printable(text)),
            _ => String::new(),
        };
        format!(
            "  {colour}{sign}{colour:#} {}\n",
            runs.iter().map(piece).collect::<String>().replace('\n', &format!("\n  {sign} "))
        )
    };
    [before.map(|_| side('-', RED)), after.map(|_| side('+', GREEN))].into_iter().flatten().collect()
}
