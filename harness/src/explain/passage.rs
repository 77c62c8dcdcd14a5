//! Cuts text into passages that each say one thing, and passages into words.

use std::sync::LazyLock;

use regex::Regex;

use crate::record::normalise::Normaliser;
use crate::text::pattern;

const TALLY: &str = "nodes are available:";
const PULL_FAILURE: &str = "Failed to pull image";

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Passage {
    pub text: String,
    pub role: Role,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Prose,
    /// One entry of the scheduler's tally.
    Reason,
    /// One entry of the tally after `preemption:`, which is about evicting other pods.
    Aside,
}

/// The passages of whatever someone has pasted, the latest event first.
///
/// `is_word` helps to mend words that a terminal has wrapped.
pub fn of_pasted(text: &str, is_word: impl Fn(&str) -> bool) -> Vec<Passage> {
    // Logs and JSON escape quotes, YAML doubles them, and web pages curl them.
    let text = anstream::adapter::strip_str(text).to_string();
    let text = text.replace("\\\"", "\"").replace(['“', '”'], "\"").replace('’', "'").replace("''", "'");
    let mut statements = vec![String::new()];
    for line in text.lines().map(str::trim) {
        let starts_event = line.split_whitespace().take(3).any(|word| matches!(word, "Normal" | "Warning"));
        let line = line.split_whitespace().collect::<Vec<_>>().join(" ");
        match statements.last_mut() {
            Some(statement) if !starts_event && !line.is_empty() => {
                if !splits_a_word(statement, &line, &is_word) {
                    statement.push(' ');
                }
                statement.push_str(&line);
            }
            _ => statements.push(line),
        }
    }
    statements.iter().rev().flat_map(|statement| of_message(&as_recorded(statement))).collect()
}

fn splits_a_word(line: &str, next: &str, is_word: impl Fn(&str) -> bool) -> bool {
    let head = line.rsplit(|c| !is_in_word(c)).next().unwrap_or_default().to_lowercase();
    let tail = next.split(|c| !is_in_word(c)).next().unwrap_or_default().trim_end_matches('.').to_lowercase();
    let whole = format!("{head}{tail}");
    let stands_alone = head.is_empty() || tail.is_empty() || (is_word(&head) && is_word(&tail));
    !stands_alone && words(&whole).all(|word| is_word(&word))
}

/// Goldens keep only the cause of a failed pull, so a pasted one must be cut down in the same way. A container's
/// status and the runtime's log give that cause without the kubelet's opening words.
fn as_recorded(statement: &str) -> String {
    static PULL: LazyLock<Regex> = LazyLock::new(|| pattern("ErrImagePull|[Pp]ull(ing)? [a-z ]{0,12}image"));
    let Some(pull) = PULL.find(statement) else { return statement.to_owned() };
    // A cause is known by the colon after it, which the last of a chain lacks.
    let failure = format!("{PULL_FAILURE} \"\": {}:", &statement[pull.end()..]);
    let cut = Normaliser::default().text(&failure);
    let has_cause = cut.strip_prefix(PULL_FAILURE).is_some_and(|rest| rest.starts_with(" \"\": <"));
    let end = statement.find(PULL_FAILURE).unwrap_or(pull.end());
    if has_cause { format!("{} {cut}", &statement[..end]) } else { statement.to_owned() }
}

/// The entries of each tally in `text`, and the prose around them.
pub fn of_message(text: &str) -> Vec<Passage> {
    let mut passages = Vec::new();
    let mut add = |text: &str, role| {
        if !text.trim().is_empty() {
            passages.push(Passage { text: text.trim().to_owned(), role });
        }
    };
    let mut rest = text;
    while let Some((before, after)) = rest.split_once(TALLY) {
        let before = before.trim_end_matches(|c: char| c.is_ascii_digit() || c == '/' || c == ' ');
        let role = if before.ends_with("preemption:") { Role::Aside } else { Role::Reason };
        let end = [". ", "preemption:"].iter().filter_map(|mark| after.find(mark)).min().unwrap_or(after.len());
        add(before, Role::Prose);
        entries(after[..end].trim_end_matches(['.', ' '])).for_each(|entry| add(entry, role));
        rest = &after[end..];
    }
    add(rest, Role::Prose);
    passages
}

/// An entry may hold commas of its own, but each new one starts with a count.
fn entries(tally: &str) -> impl Iterator<Item = &str> {
    let starts_entry = |comma: &usize| tally[comma + 1..].trim_start().starts_with(|c: char| c.is_ascii_digit());
    let ends = tally.match_indices(',').map(|(comma, _)| comma).filter(starts_entry).chain([tally.len()]);
    ends.scan(0, |start, end| Some(&tally[std::mem::replace(start, end + 1)..end]))
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '-' | '.' | '/' | '_' | '\'')
}

/// In lower case. A name such as `example.com/gpu` is one word, and `affinity/selector` is two. Numbers are none.
pub fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|c| !is_in_word(c))
        .map(|word| word.trim_matches(|c: char| !c.is_alphanumeric()))
        .flat_map(|word| word.split(move |c| c == '/' && !word.contains('.')))
        .filter(|word| word.starts_with(char::is_alphabetic))
        .map(|word| word.trim_end_matches("'s").to_lowercase())
}

/// The same, each with whether it is quoted: in quotes, in braces or as `key=value`.
pub fn words_with_quoting(text: &str) -> Vec<(String, bool)> {
    static QUOTED: LazyLock<Regex> = LazyLock::new(|| pattern(r#""[^"]*"|\{[^}]*\}| '[^' ]*'|[^ ,]+=[^ ,]+"#));
    let mut quotations = QUOTED.find_iter(text);
    let mut all = Vec::new();
    for plain in QUOTED.split(text) {
        all.extend(words(plain).map(|word| (word, false)));
        all.extend(quotations.next().into_iter().flat_map(|quoted| words(quoted.as_str())).map(|word| (word, true)));
    }
    all
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_tally_falls_into_reasons_and_asides() {
        let passages = of_message(
            "0/5 nodes are available: 2 Insufficient cpu, 3 node(s) had taint {a.b/c: d}, which is bad. \
             preemption: 0/5 nodes are available: 5 No victims..",
        );
        let entries: Vec<_> = passages.iter().filter(|passage| passage.role != Role::Prose).collect();
        assert_eq!(
            entries.iter().map(|entry| (entry.text.as_str(), entry.role)).collect::<Vec<_>>(),
            [
                ("2 Insufficient cpu", Role::Reason),
                ("3 node(s) had taint {a.b/c: d}, which is bad", Role::Reason),
                ("5 No victims", Role::Aside),
            ]
        );
    }

    #[test]
    fn only_a_known_word_is_mended_across_lines() {
        let passages = of_pasted("first consu\nmer of\nit", |word| ["first", "consumer"].contains(&word));
        assert_eq!(passages[0].text, "first consumer of it");
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn no_passage_is_blank(text in r"(nodes are available:|preemption:|, 1|\. |\n|Warning |\PC){0,30}") {
            prop_assert!(of_pasted(&text, |_| true).iter().all(|passage| !passage.text.trim().is_empty()));
        }
    }
}
