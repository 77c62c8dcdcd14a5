//! `docs`

use std::fmt;
use std::path::PathBuf;

use anstyle::Style;

use super::flags::ClusterFlags;
use crate::docs::page::{self, Page, Request};
use crate::docs::{Answer, visit};
use crate::error::{Error, Exit, Fault, Result};
use crate::report::NOTHING_RAN;
use crate::report::style::{GREEN, RED, YELLOW};
use crate::report::terminal::{self, Terminal};
use crate::runtime::block_on;
use crate::suite::{Scrutiny, Suite};
use crate::text::printable;
use crate::verdict::{Outcome, Verdict};

#[derive(Debug, clap::Args)]
#[command(after_help = "A block is the lines between two markers:
  <!-- standstill scenario: missing-provisioner, kubectl: describe pvc data, section: Events -->
  <!-- /standstill -->

In place of `kubectl`, `show` takes cause, manifests, commands, refusal or wording.
`at` names a step, `k8s` pins a version, and `pattern` keeps the lines that match.")]
pub struct Arguments {
    /// Markdown files, or folders to search [default: the suite's folder, else this one]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Write nothing, print the diff, and exit 1 if there is one
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    cluster: ClusterFlags,
}

impl Arguments {
    pub fn execute(self) -> Result<Exit> {
        let suite = self.cluster.suite.open(Scrutiny::Scenarios)?;
        let pages = self.pages(&suite)?;
        let mut visited = self.visit(&suite, &pages)?.into_iter();
        let mut tally = Tally { check: self.check, ..Tally::default() };
        for page in &pages {
            let answers = page.requests().filter_map(|(_, request)| match request {
                Request::Answered(answer) => Some(answer.clone()),
                Request::Visit(_) => visited.next(),
            });
            self.settle(page, &answers.collect::<Vec<_>>(), &mut tally)?;
        }
        if tally.current + tally.changed + tally.failed == 0 {
            terminal::note(NOTHING_RAN);
        }
        terminal::print(format_args!("{tally}\n"));
        Ok(tally.exit())
    }

    /// Every page is read before any cluster starts, so that all faults show at once.
    fn pages<'a>(&self, suite: &'a Suite) -> Result<Vec<Page<'a>>> {
        let [pin] = self.cluster.versions.pins(suite)?[..] else {
            return Err(Fault::new("`docs` takes one version").help("a marker's `k8s` key pins another").into());
        };
        let root = suite.source.root()?;
        let mut paths = Vec::new();
        for path in if self.files.is_empty() { std::slice::from_ref(&root) } else { &self.files } {
            paths.extend(if path.is_dir() { page::discover(path)? } else { vec![path.clone()] });
        }
        let mut seen = std::collections::HashSet::new();
        paths.retain(|path| seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())));

        let (mut pages, mut faults) = (Vec::new(), Vec::new());
        for path in paths {
            match Page::open(&path, suite, pin.version) {
                Ok(page) => pages.push(page),
                Err(Error::Input(found)) => faults.extend(found),
                Err(error) => return Err(error),
            }
        }
        if faults.is_empty() && pages.iter().flat_map(Page::requests).next().is_none() {
            faults.push(Fault::new("found no marked block").help("`standstill docs --help` shows how to mark one"));
        }
        if faults.is_empty() { Ok(pages) } else { Err(Error::Input(faults)) }
    }

    /// The answers to the blocks that need a cluster, in the order of the pages.
    fn visit(&self, suite: &Suite, pages: &[Page]) -> Result<Vec<Answer>> {
        let visits = pages.iter().flat_map(Page::requests).filter_map(|(_, request)| match request {
            Request::Visit(visit) => Some(&**visit),
            Request::Answered(_) => None,
        });
        let (visits, terminal, flags) = (visits.collect::<Vec<_>>(), Terminal::new(None), self.cluster.to_repeat());
        let done = |outcome: &Outcome| {
            if matches!(outcome.verdict, Verdict::Failed(_)) {
                terminal.outcome(outcome, &flags);
            }
        };
        let answers = block_on(visit::answer(suite, &visits, self.cluster.choice, terminal.progress(), done));
        terminal.clear();
        answers
    }

    /// Reports a page's blocks, and writes the page or prints its diff.
    fn settle(&self, page: &Page, answers: &[Answer], tally: &mut Tally) -> Result<()> {
        let changes = page.changes(answers);
        for (((place, _), answer), change) in page.requests().zip(answers).zip(&changes) {
            let report = |word: &str, style: Style, reason: &str| {
                terminal::print(format_args!("{style}{word}{style:#} {place}: {}\n", printable(reason)));
            };
            match answer {
                Answer::Fresh { .. } if change.is_some() => tally.changed += 1,
                Answer::Fresh { .. } => tally.current += 1,
                Answer::Left(reason) => {
                    report("SKIP", YELLOW, reason);
                    tally.skipped += 1;
                }
                Answer::Failed(reason) => {
                    report("FAIL", RED.bold(), reason);
                    tally.failed += 1;
                }
            }
        }
        if changes.iter().all(Option::is_none) {
            return Ok(());
        }
        let (name, new) = (&page.text.name, page.with(changes));
        if self.check {
            print_diff(name, &page.text.body, &new);
        } else {
            page.save(&new)?;
            terminal::print(format_args!("wrote {}\n", printable(name)));
        }
        Ok(())
    }
}

fn print_diff(name: &str, old: &str, new: &str) {
    let diff = similar::TextDiff::from_lines(old, new).unified_diff().header(name, name).to_string();
    for line in diff.lines() {
        let style = match line.chars().next() {
            Some('-') => RED,
            Some('+') => GREEN,
            _ => Style::new(),
        };
        terminal::print(format_args!("{style}{}{style:#}\n", printable(line)));
    }
}

/// Counts blocks.
#[derive(Default)]
struct Tally {
    check: bool,
    current: usize,
    changed: usize,
    failed: usize,
    skipped: usize,
}

impl Tally {
    fn exit(&self) -> Exit {
        let is_stale = self.check && self.changed > 0;
        if is_stale || self.failed > 0 || self.current + self.changed == 0 { Exit::Failed } else { Exit::Held }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { check, current, changed, failed, skipped } = self;
        let verb = if *check { "out of date" } else { "rewritten" };
        write!(f, "{current} up to date, {changed} {verb}, {failed} failed, {skipped} skipped")
    }
}
