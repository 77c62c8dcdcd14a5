//! Cuts the rewording of a message into edits that can be recognised in other messages.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;
use similar::{Algorithm, DiffTag};

use crate::text::pattern;

/// One clause of a message, before and after.
#[derive(Debug, PartialEq, Eq)]
pub struct Edit {
    pub before: String,
    pub after: String,
    pub gist: Gist,
}

/// What was removed and what was added, without the names and numbers that differ between scenarios.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Gist([String; 2]);

/// Below its first line a message dumps an object, which has no clauses and changes as a whole.
pub fn edits(before: &str, after: &str) -> Vec<Edit> {
    let [(old, old_dump), (new, new_dump)] =
        [before, after].map(|text| text.split_at(text.find('\n').unwrap_or(text.len())));
    let mut edits = by_clause(old, new);
    if old_dump != new_dump {
        let [before, after] = [old_dump, new_dump].map(|dump| dump.trim_start_matches('\n').to_owned());
        edits.push(Edit { gist: Gist([before.clone(), after.clone()]), before, after });
    }
    edits
}

/// Changes belong to one edit unless a punctuation mark that both texts have stands between them.
fn by_clause(before: &str, after: &str) -> Vec<Edit> {
    let sides = [tokens(before), tokens(after)];
    let mut changed: Vec<[Range<usize>; 2]> = Vec::new();
    for operation in similar::capture_diff_slices(Algorithm::Myers, &sides[0], &sides[1]) {
        match (operation.as_tag_tuple(), changed.last_mut()) {
            ((DiffTag::Equal, ..), _) => {}
            ((_, old, new), Some([last_old, last_new]))
                if !sides[0].iter().take(old.start).skip(last_old.end).any(ends_clause) =>
            {
                (last_old.end, last_new.end) = (old.end, new.end);
            }
            ((_, old, new), _) => changed.push([old, new]),
        }
    }
    let edit = |ranges: [Range<usize>; 2]| {
        let [before, after] = [0, 1].map(|side| clause(&sides[side], &ranges[side]));
        let cores = [0, 1].map(|side| &sides[side][ranges[side].clone()]);
        let masked = cores.map(|core| core.iter().map(|token| mask(token)).collect::<String>());
        // Where only a name or a number has changed, that is the news.
        let gist = Gist(if masked[0] == masked[1] { cores.map(<[_]>::concat) } else { masked });
        Edit { before, after, gist }
    };
    changed.into_iter().map(edit).collect()
}

/// Quoted names, words and single marks, each with the space before it.
fn tokens(text: &str) -> Vec<&str> {
    static TOKEN: LazyLock<Regex> =
        LazyLock::new(|| pattern(r#"\s*(?:"[^"]*"|'[^' ]*'|\{[^{}]*\}|\w+(?:[-./']\w+)*|\S)|\s+"#));
    TOKEN.find_iter(text).map(|token| token.as_str()).collect()
}

fn ends_clause(token: &&str) -> bool {
    matches!(*token, "." | "," | ":" | ";")
}

fn clause(tokens: &[&str], core: &Range<usize>) -> String {
    let is_ahead = |token: &&&str| !ends_clause(token);
    let mut start = core.start - tokens[..core.start].iter().rev().take_while(is_ahead).count();
    let end = core.end + tokens[core.end..].iter().take_while(is_ahead).count();
    // Words that are added at the end of a message need the clause before them to make sense.
    if start > 0 && (start == core.start && end == core.end) {
        start -= 1 + tokens[..start - 1].iter().rev().take_while(is_ahead).count();
    }
    tokens[start..end].concat().trim().to_owned()
}

fn mask(token: &str) -> &str {
    match token.trim().as_bytes() {
        [b'"', .., b'"'] => "\"\"",
        [b'\'', .., b'\''] => "''",
        [b'{', .., b'}'] => "{}",
        [b'0'..=b'9', ..] => "0",
        _ => token,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn neighbouring_changes_in_two_clauses_are_two_edits() {
        let found =
            edits("full: 1 shelf had label {a: b}. next: none", "full: 1 shelf had label(s). tired, next: none");
        let clauses: Vec<_> = found.iter().map(|edit| (edit.before.as_str(), edit.after.as_str())).collect();
        assert_eq!(clauses, [("1 shelf had label {a: b}", "1 shelf had label(s)"), ("next", "tired, next")]);
    }

    #[test]
    fn names_do_not_tell_edits_apart_unless_they_are_the_edit() {
        let gist = |before, after| edits(before, after).remove(0).gist;
        assert_eq!(gist(r#"no "a" here"#, "no 'a' here"), gist(r#"no "b" there"#, "no 'b' there"));
        assert_ne!(gist("1 left", "2 left"), gist("1 left", "3 left"));
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn every_difference_is_in_some_edit(before in "[ab1 .,:\"{}\n]{0,24}", after in "[ab1 .,:\"{}\n]{0,24}") {
            prop_assert_eq!(edits(&before, &after).is_empty(), before == after);
        }
    }
}
