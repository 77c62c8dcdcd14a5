//! Stable values that look real, in place of those that only one run has.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use indexmap::IndexSet;
use regex::{Captures, Regex};
use sha2::{Digest, Sha256};

use crate::record::normalise::{Normaliser, SUFFIX, UID, UIDS};
use crate::text::pattern;

pub const AGE: &str = "45s";

/// Values that a record never holds, so that normalising has no rule for them, and its mask for times.
static RULES: LazyLock<Vec<(Regex, String)>> = LazyLock::new(|| {
    let age = "(?:(?:[0-9]+[smhdy])+|<invalid>)";
    let digest = hex::encode(Sha256::digest("container"));
    let rules = [
        (r"[A-Z][a-z]{2}, [0-9]{2} [A-Z][a-z]{2} [0-9]{4} [0-9:]{8} [+-][0-9]{4}", "Tue, 06 Jan 2026 09:30:00 +0000"),
        ("2000-01-01([T ])00:00:00", "2026-01-06${1}09:30:00"),
        (&format!(r"\(lasts {age}\)"), &format!("(lasts {AGE})")),
        (&format!(r"\({age} ago\)"), &format!("({AGE} ago)")),
        // A Job's duration, and the last column of a table without headings.
        (&format!(r"^(Duration: +|\S+ {{3}}.* {{3}}){age}$"), &format!("${{1}}{AGE}")),
        (r#"(resourceVersion"?: ?")[0-9]+"#, "${1}1042"),
        ("(containerd://)[0-9a-f]{64}", &format!("${{1}}{digest}")),
        // The kubelet alternates between the two, and spends most of its time in the second.
        ("^( *Reason: +)?ErrImagePull$", "${1}ImagePullBackOff"),
        // An event's name ends in the time at which it was first said.
        (r"\.1[0-9a-f]{15}\b", ".18881a6f3c52e9d4"),
    ];
    rules.into_iter().map(|(source, with)| (pattern(source), with.to_owned())).collect()
});

/// Within one block, two values get the same placeholder only if they were the same.
#[derive(Debug, Clone, Default)]
pub struct Placeholders {
    pub names: Normaliser,
    /// Those that the cluster has handed out, as opposed to those that manifests state.
    pub addresses: BTreeSet<String>,
    uids: IndexSet<String>,
    suffixes: IndexSet<String>,
    shown_addresses: IndexSet<String>,
}

impl Placeholders {
    pub fn new(names: Normaliser, addresses: BTreeSet<String>) -> Self {
        Self { names, addresses, ..Self::default() }
    }

    /// `text` as it would be if it came first in its block, which is a key to sort by that no run can change.
    pub fn preview(&self, text: &str) -> String {
        Self::new(self.names.clone(), self.addresses.clone()).apply(text)
    }

    pub fn apply(&mut self, text: &str) -> String {
        text.split('\n').map(|line| self.line(line)).collect::<Vec<_>>().join("\n")
    }

    fn line(&mut self, line: &str) -> String {
        static NAMES: LazyLock<Regex> = LazyLock::new(|| pattern("[a-z0-9]+(?:[-.][a-z0-9]+)+"));
        static ADDRESSES: LazyLock<Regex> = LazyLock::new(|| pattern(r"[0-9]+(?:\.[0-9]+){3}"));

        let uids = UIDS.find_iter(line).map(|uid| uid.as_str()).filter(|uid| *uid != UID);
        let uids: Vec<_> = uids.map(|uid| self.uids.insert_full(uid.to_owned()).0).collect();
        let mut suffixes = Vec::new();
        for name in NAMES.find_iter(line).map(|name| name.as_str()) {
            let masked = self.names.text(name);
            let parts = name.rsplit('-').zip(masked.rsplit('-')).filter(|(real, mask)| *mask == SUFFIX && real != mask);
            suffixes.extend(parts.map(|(real, _)| self.suffixes.insert_full(real.to_owned()).0));
        }
        let line = fill(&self.names.text(line), UID, &uids, uid);
        let line = fill(&line, &format!("-{SUFFIX}"), &suffixes, suffix);
        let line = ADDRESSES.replace_all(&line, |found: &Captures| match self.addresses.get(&found[0]) {
            Some(address) => format!("10.244.0.{}", 5 + self.shown_addresses.insert_full(address.clone()).0),
            None => found[0].to_owned(),
        });
        RULES.iter().fold(line.into_owned(), |line, (rule, with)| rule.replace_all(&line, with).into_owned())
    }
}

/// Replaces each `mask` by the placeholder with the next of `numbers`. Events come masked, and get the first.
fn fill(line: &str, mask: &str, numbers: &[usize], placeholder: fn(usize) -> String) -> String {
    let mut numbers = numbers.iter().copied();
    let mut pieces = line.split(mask);
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |line, piece| {
        let is_whole = !piece.starts_with(|c: char| c.is_ascii_alphanumeric());
        line + &if is_whole { placeholder(numbers.next().unwrap_or_default()) } else { mask.to_owned() } + piece
    })
}

fn uid(number: usize) -> String {
    let digits = hex::encode(Sha256::digest(format!("uid {number}")));
    format!("{}-{}-4{}-9{}-{}", &digits[..8], &digits[8..12], &digits[12..15], &digits[15..18], &digits[18..30])
}

fn suffix(number: usize) -> String {
    const ALPHABET: &[u8] = b"bcdfghjklmnpqrstvwxz2456789";
    let digest = Sha256::digest(format!("suffix {number}"));
    let letters =
        digest.iter().take(SUFFIX.len()).map(|byte| char::from(ALPHABET[usize::from(*byte) % ALPHABET.len()]));
    std::iter::once('-').chain(letters).collect()
}
