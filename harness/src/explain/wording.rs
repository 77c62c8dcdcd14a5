//! Recorded passages without their names and numbers: what stays the same on anyone's cluster.

use indexmap::IndexMap;

use super::corpus::Corpus;
use super::passage::{self, Passage, Role};
use crate::record::normalise::{NAMESPACE, SUFFIX};

/// Stands for any name under someone's domain, such as `example.com/gpu`.
const QUALIFIED_NAME: &str = "*/*";

#[derive(Debug)]
pub struct Wording {
    pub words: Vec<String>,
    /// The same words, cut where one error wraps another.
    pub clauses: Vec<Vec<String>>,
    pub uses: Vec<Use>,
}

/// One place where a wording was recorded.
#[derive(Debug)]
pub struct Use {
    /// A position in `Corpus::sightings`.
    pub sighting: usize,
    pub text: String,
    /// The words that the scenario chose, and Kubernetes only repeats.
    pub names: Vec<String>,
    /// Whether it is the whole message, or the only reason in a tally.
    pub alone: bool,
    pub role: Role,
}

pub fn gather(corpus: &Corpus) -> Vec<Wording> {
    let mut wordings: IndexMap<Vec<String>, Wording> = IndexMap::new();
    for (position, sighting) in corpus.sightings.iter().enumerate() {
        for message in sighting.observation.messages() {
            // Below its first line, a refusal dumps the object.
            let mut passages = passage::of_message(message.text.lines().next().unwrap_or_default());
            let reasons = passages.iter().filter(|passage| passage.role == Role::Reason).count();
            passages.retain(|passage| reasons == 0 || passage.role != Role::Prose);
            for Passage { text, role } in passages {
                let alone = reasons <= 1 && role != Role::Aside;
                let (words, names) = tell_apart(&text, &sighting.names, alone);
                let wording = wordings.entry(words).or_insert_with_key(|words| Wording {
                    words: words.clone(),
                    clauses: text.split(": ").map(|clause| tell_apart(clause, &sighting.names, alone).0).collect(),
                    uses: Vec::new(),
                });
                wording.uses.push(Use { sighting: position, text, names, alone, role });
            }
        }
    }
    wordings.into_values().collect()
}

/// Kubernetes' own words, and the scenario's names.
fn tell_apart(text: &str, given: &[String], alone: bool) -> (Vec<String>, Vec<String>) {
    let (mut words, mut names) = (Vec::new(), Vec::new());
    for (word, quoted) in passage::words_with_quoting(text) {
        // Among several reasons, a taint such as the control plane's is scenery, and any other would do.
        if is_reserved(&word) && (alone || !quoted) {
            words.push(word);
        } else if !quoted && generalise(&word) == QUALIFIED_NAME {
            words.push(QUALIFIED_NAME.to_owned());
            names.push(word);
        } else if quoted
            || word.contains(|c: char| c.is_ascii_digit() || c == '.')
            || word.contains(SUFFIX)
            || word == NAMESPACE
            || given.contains(&word)
        {
            names.push(word);
        } else {
            words.push(word);
        }
    }
    (words, names)
}

/// The form in which wordings hold `word`.
pub fn generalise(word: &str) -> &str {
    if word.contains('/') && !is_reserved(word) { QUALIFIED_NAME } else { word }
}

/// A name in one of Kubernetes' domains means the same on every cluster.
fn is_reserved(word: &str) -> bool {
    word.contains("kubernetes.io") || word.contains("k8s.io")
}
