//! Finds a wording in a passage: its words in their order, the rare ones counting most.

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use super::wording::{Wording, generalise};

/// The share of a wording that must be matched, or else the share of the passage.
const MOST_OF_WORDING: f64 = 0.6;
const MOST_OF_PASSAGE: f64 = 0.8;
/// The share of a wording, and the weight of a whole clause, that count only with other evidence.
const MUCH_OF_WORDING: f64 = 0.35;
const TELLING_CLAUSE: f64 = 2.0;
/// The weight of a phrase that counts if it names a scenario's subject, and of its other words.
const TELLING_PHRASE: f64 = 1.7;
const BESIDES_SUBJECT: f64 = 0.85;
/// The weight of a run of words that nobody writes by chance, whatever surrounds it.
const UNMISTAKABLE: f64 = 3.0;
/// The most foreign words between two that match, and what each of them costs.
const LONGEST_GAP: usize = 8;
const GAP_COST: f64 = 0.05;
/// A few dozen messages are too few to show that these are common.
const FILLER: &str = "a an and are as at be by for from had has have in is it of on or s that the this to was with";
const FILLER_WEIGHT: f64 = 0.2;
/// A word that no wording has is as likely a name as a sign of another message.
const FOREIGN_WEIGHT: f64 = 0.5;

/// A weight for each word, up to 1 for a word that only one wording has.
#[derive(Debug)]
pub struct Vocabulary(HashMap<String, f64>);

/// Where and how well a wording fits a passage.
#[derive(Debug, Clone)]
pub struct Fit {
    pub span: RangeInclusive<usize>,
    /// The weight of the matched words, times the share of the wording that they are.
    pub score: f64,
    pub exact: bool,
    pub strength: Strength,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Strength {
    /// Good enough to tell a user.
    Convincing,
    /// As much as another release's phrasing keeps, or as an unrelated message may share.
    Suggestive,
    Slight,
}

/// The best run of matches that ends with one word of the passage and one of the wording.
#[derive(Clone, Copy)]
struct Chain {
    first: usize,
    last: usize,
    in_wording: usize,
    length: usize,
    weight: f64,
}

impl Chain {
    fn worth(&self) -> f64 {
        self.weight - GAP_COST * (self.last + 1 - self.first - self.length) as f64
    }
}

impl Vocabulary {
    pub fn weigh(wordings: &[Wording]) -> Self {
        let mut counts: HashMap<&str, f64> = HashMap::new();
        for word in wordings.iter().flat_map(|wording| HashSet::<&String>::from_iter(&wording.words)) {
            *counts.entry(word).or_default() += 1.0;
        }
        let all = wordings.len() as f64;
        let rarity = counts.into_iter().map(|(word, count)| (word, (all / count).ln_1p() / all.ln_1p()));
        let filler = FILLER.split(' ').map(|word| (word, FILLER_WEIGHT));
        Self(rarity.chain(filler).map(|(word, weight)| (word.to_owned(), weight)).collect())
    }

    pub fn knows(&self, word: &str) -> bool {
        self.0.contains_key(word)
    }

    /// `word` in the form that wordings have it, which may be its singular or its British spelling.
    pub fn recognise<'a>(&'a self, word: &'a str) -> &'a str {
        let known = |form: &str| self.0.get_key_value(form).map(|(known, _)| known.as_str());
        let form = known(word).or_else(|| known(word.strip_suffix('s')?)).or_else(|| known(&word.replace("iz", "is")));
        generalise(form.unwrap_or(word))
    }

    pub fn weight(&self, words: &[impl AsRef<str>]) -> f64 {
        words.iter().map(|word| self.0.get(word.as_ref()).copied().unwrap_or(FOREIGN_WEIGHT)).sum()
    }

    /// The best fit of `wording` in `passage`, whose weight is given.
    pub fn fit(&self, wording: &[String], passage: &[&str], passage_weight: f64) -> Option<Fit> {
        let chain = self.best_chain(wording, passage).filter(|chain| chain.length > 1)?;
        let (share, exact) = (chain.weight / self.weight(wording), chain.length == wording.len());
        // Two words such as `not found` can be most of a short wording, and still mean nothing.
        let is_variant = chain.length > 2 && share >= MOST_OF_WORDING;
        // People also search for the few words that they remember.
        let is_excerpt = chain.first == 0 && chain.weight >= 1.0 && chain.weight / passage_weight >= MOST_OF_PASSAGE;
        // An error starts with what failed and ends with a cause, which varies and which other errors share.
        let opens_alike = || {
            let opening = self.best_chain(&wording[..wording.len() / 2], passage);
            opening.is_some_and(|opening| opening.worth() >= UNMISTAKABLE)
        };
        let strength = if exact || is_variant || is_excerpt || opens_alike() {
            Strength::Convincing
        } else if chain.length > 2 && share >= MUCH_OF_WORDING {
            Strength::Suggestive
        } else {
            Strength::Slight
        };
        Some(Fit { span: chain.first..=chain.last, score: chain.weight * share, exact, strength })
    }

    /// Whether `passage` has `clause` word for word, and that is unlikely to be chance.
    pub fn quotes(&self, clause: &[String], passage: &[&str]) -> bool {
        clause.len() > 2
            && self.weight(clause) >= TELLING_CLAUSE
            && passage.windows(clause.len()).any(|run| run == clause)
    }

    /// Whether `phrase` names a subject and says something rare of it.
    pub fn tells_of(&self, phrase: &[String], is_subject: impl Fn(&str) -> bool) -> bool {
        let rest: Vec<_> = phrase.iter().filter(|word| !is_subject(word)).collect();
        rest.len() < phrase.len() && self.weight(&rest) >= BESIDES_SUBJECT
    }

    /// The weighty runs of `wording` that `passage` has word for word.
    pub fn shared_phrases<'a>(&self, wording: &'a [String], passage: &[&str]) -> Vec<&'a [String]> {
        let longest_from = |start: usize| {
            let rest = &wording[start..];
            let length = |at: usize| rest.iter().zip(&passage[at..]).take_while(|(a, b)| a == *b).count();
            &rest[..(0..passage.len()).map(length).max().unwrap_or(0)]
        };
        (0..wording.len()).map(longest_from).filter(|phrase| self.weight(phrase) >= TELLING_PHRASE).collect()
    }

    fn best_chain(&self, wording: &[String], passage: &[&str]) -> Option<Chain> {
        let by_worth = |a: &Chain, b: &Chain| a.worth().total_cmp(&b.worth());
        let mut chains: Vec<Chain> = Vec::new();
        for (last, word) in passage.iter().enumerate() {
            for (in_wording, _) in wording.iter().enumerate().filter(|(_, known)| known == word) {
                let weight = self.weight(&[word]);
                let fresh = Chain { first: last, last, in_wording, length: 1, weight };
                let near = chains.iter().rev().take_while(|chain| last - chain.last <= LONGEST_GAP + 1);
                let longer = near.filter(|chain| chain.last < last && chain.in_wording < in_wording).map(|chain| {
                    Chain { first: chain.first, length: chain.length + 1, weight: chain.weight + weight, ..fresh }
                });
                let best = longer.chain([fresh]).max_by(by_worth);
                chains.extend(best);
            }
        }
        chains.into_iter().max_by(by_worth)
    }
}
