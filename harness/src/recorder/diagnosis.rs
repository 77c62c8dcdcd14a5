//! The takes, with what the catalogue knows about their messages and where the versions differ.

use serde::Serialize;

use super::absence::maybe_absent;
use super::bundle::Bundle;
use super::finding::Finding;
use super::note::Notes;
use super::take::Take;
use crate::explain::{self, Index};
use crate::record::change::{Change, changes};
use crate::suite::layout::Layout;
use crate::version::Version;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Diagnosis<'a> {
    pub namespace: &'a str,
    pub containers_started: bool,
    pub notes: Notes,
    pub versions: Vec<Account<'a>>,
    /// Between each version and the next, where there are any.
    pub differences: Vec<Difference>,
}

#[derive(Serialize)]
pub struct Account<'a> {
    #[serde(flatten)]
    pub take: &'a Take,
    pub findings: Vec<Explained<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Explained<'a> {
    #[serde(flatten)]
    pub finding: &'a Finding,
    pub maybe_absent: Option<String>,
    pub explanations: Vec<explain::Finding>,
}

#[derive(Serialize)]
pub struct Difference {
    pub from: Version,
    pub to: Version,
    pub changes: Vec<Change>,
}

impl<'a> Diagnosis<'a> {
    pub fn new(bundle: &'a Bundle, takes: &'a [Take], index: &Index) -> Self {
        let has_own_nodes = bundle.has("Node");
        let explained = |finding: &'a Finding| {
            let messages: Vec<_> = finding.observation.messages().iter().map(|message| message.text).collect();
            let mut explanations = index.examine(&messages.join("\n")).findings;
            // Nobody has retyped these messages, so one that is only similar is about something else.
            explanations.retain(|explanation| explanation.exact);
            Explained { finding, maybe_absent: maybe_absent(finding, has_own_nodes), explanations }
        };
        let account = |take: &'a Take| Account { take, findings: take.findings.iter().map(explained).collect() };
        let difference = |(from, to): (&Take, &Take)| {
            let changes = changes(&from.record(&bundle.home), &to.record(&bundle.home));
            (!changes.is_empty()).then_some(Difference { from: from.version, to: to.version, changes })
        };
        let mut notes = bundle.notes.clone();
        takes.iter().for_each(|take| notes.merge(&take.notes));
        Self {
            namespace: &bundle.home,
            containers_started: bundle.layout != Layout::Simulated,
            notes,
            versions: takes.iter().map(account).collect(),
            differences: takes.iter().zip(takes.iter().skip(1)).filter_map(difference).collect(),
        }
    }
}
