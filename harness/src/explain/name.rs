//! A scenario's name says what it is about. Releases reword a message, but rarely change that.

/// The shortest stem that two words do not share by chance.
const STEM: usize = 5;
/// Nearly every message has these.
const COMMONPLACE: [&str; 6] = ["node", "pod", "no", "not", "for", "by"];
/// Scenarios that say the same are about the same kind of object, whether their names tell it or not.
const KINDS: [&str; 2] = ["claim", "volume"];

/// How much of `name` is in `said`, in per cent. A name leads with what sets its scenario apart, so its earlier
/// words count more.
pub fn share_in(name: &str, said: &str) -> usize {
    let said = said.to_lowercase();
    let is_said = |part: &str| {
        said.split(|c: char| !c.is_alphanumeric())
            .any(|word| word == part || (part.len() > 3 && word.starts_with(part)))
    };
    let parts = name.rsplit('-').zip(1..);
    let total: usize = parts.clone().map(|(_, weight)| weight).sum();
    let found = parts.filter(|(part, _)| !KINDS.contains(part) && is_said(part));
    100 * found.map(|(_, weight)| weight).sum::<usize>() / total
}

/// Whether `words` have two telling words of `name`, in any form, or else all of it.
pub fn is_spoken_of(name: &str, words: &[&str]) -> bool {
    let is_said = |part: &&str| words.iter().any(|word| are_akin(part, word));
    let telling = name.split('-').filter(|part| !COMMONPLACE.contains(part));
    telling.filter(is_said).count() > 1 || name.split('-').all(|part| is_said(&part))
}

pub fn has_a_word_of(name: &str, words: &[String]) -> bool {
    name.split('-').any(|part| !COMMONPLACE.contains(&part) && words.iter().any(|word| word == part))
}

/// Whether `word` is a telling part of `name`, or two of its parts run together, as in `PodSecurity`.
pub fn is_about(name: &str, word: &str) -> bool {
    let parts = name.split('-');
    let mut telling = parts.clone().filter(|part| !COMMONPLACE.contains(part) && !KINDS.contains(part));
    telling.any(|part| part == word) || parts.clone().zip(parts.skip(1)).any(|(a, b)| word.strip_prefix(a) == Some(b))
}

/// As `taint` is to `taints`, and `untolerated` to `tolerate`.
fn are_akin(a: &str, b: &str) -> bool {
    let (short, long) = if a.len() < b.len() { (a, b) } else { (b, a) };
    a == b || (short.len() >= STEM && long.len() <= short.len() + 3 && long.contains(short))
}
