//! `list`

use serde::Serialize;

use super::flags::SuiteFlag;
use crate::error::{Exit, Result};
use crate::plan;
use crate::report::json;
use crate::report::style::{BOLD, DIM};
use crate::report::terminal::print;
use crate::suite::layout::Layout;
use crate::suite::scenario::{Need, Scenario};
use crate::suite::{Scrutiny, Suite};
use crate::text::printable;
use crate::version::Version;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// Scenario names, groups or globs [default: all]
    #[arg(value_name = "FILTER")]
    filters: Vec<String>,
    /// Print the scenarios and the pinned versions as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    suite: SuiteFlag,
}

#[derive(Serialize)]
struct Listing<'a> {
    scenarios: Vec<Entry<'a>>,
    versions: Vec<Release>,
}

#[derive(Serialize)]
struct Entry<'a> {
    name: &'a str,
    group: &'a str,
    title: &'a str,
    why: &'a str,
    fix: Option<&'a str>,
    cluster: Layout,
    needs: &'a [Need],
    exclusive: bool,
    recorded: Vec<Version>,
}

#[derive(Serialize)]
struct Release {
    version: Version,
    recorded: bool,
    /// Whether it has packages, which the embedded backend and built images need.
    embedded: bool,
    /// The oldest kind that boots its published image.
    kind: Option<Version>,
}

impl Arguments {
    pub fn execute(self) -> Result<Exit> {
        let suite = self.suite.open(Scrutiny::Scenarios)?;
        let release = |pin: &crate::pins::Pin| Release {
            version: pin.version,
            recorded: suite.goldens.versions().any(|version| version == pin.version),
            embedded: pin.packages.is_some(),
            kind: pin.kind,
        };
        let scenarios =
            plan::scenarios(&suite, &self.filters)?.into_iter().map(|scenario| entry(&suite, scenario)).collect();
        let listing = Listing { scenarios, versions: suite.pins().map(release).collect() };
        print(if self.json { json::to_string(&listing) } else { table(&listing) });
        Ok(Exit::Held)
    }
}

fn entry<'a>(suite: &Suite, scenario: &'a Scenario) -> Entry<'a> {
    let Scenario { name, group, title, why, fix, cluster, needs, exclusive, .. } = scenario;
    let recorded = suite.goldens.versions_of(name).collect();
    Entry { name, group, title, why, fix: fix.as_deref(), cluster: *cluster, needs, exclusive: *exclusive, recorded }
}

fn table(listing: &Listing) -> String {
    let versions =
        |recorded| listing.versions.iter().filter(move |found| found.recorded == recorded).map(|found| found.version);
    let join = |versions: &[Version]| versions.iter().map(Version::to_string).collect::<Vec<_>>().join(" ");
    let recorded: Vec<_> = versions(true).collect();
    let width = listing.scenarios.iter().map(|entry| entry.name.len()).max().unwrap_or_default();
    let mut text = String::new();
    for group in listing.scenarios.chunk_by(|a, b| a.group == b.group) {
        if !group[0].group.is_empty() {
            text += &format!("{BOLD}{}{BOLD:#}\n", printable(group[0].group));
        }
        for entry in group {
            let notes = [
                (!entry.needs.is_empty()).then(|| "needs a kubelet".to_owned()),
                (entry.cluster != Layout::Single).then(|| entry.cluster.to_string()),
                entry.recorded.is_empty().then(|| "unrecorded".to_owned()),
                (!entry.recorded.is_empty() && entry.recorded != recorded)
                    .then(|| format!("recorded on {}", join(&entry.recorded))),
            ];
            let notes: String = notes.into_iter().flatten().map(|note| format!(" {DIM}[{note}]{DIM:#}")).collect();
            text += &format!("  {:width$}  {}{notes}\n", entry.name, printable(entry.title.trim()));
        }
    }
    let unrecorded: Vec<_> = versions(false).collect();
    text + &format!("\nrecorded:   {}\nunrecorded: {}\n", join(&recorded), join(&unrecorded))
}
