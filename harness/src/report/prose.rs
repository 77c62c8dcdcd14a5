//! Sentences and lists for people to read.

use crate::text::printable;
use crate::version::Version;

const WIDTH: usize = 100;

/// `text` after `lead`, wrapped so that its lines stand under each other.
pub fn hanging(lead: &str, text: &str) -> String {
    let indent = lead.chars().count();
    let (mut wrapped, mut column) = (lead.to_owned(), indent);
    for word in printable(text).split_whitespace() {
        let length = word.chars().count();
        if column > indent && column + 1 + length > WIDTH {
            wrapped += &format!("\n{:indent$}", "");
            column = indent;
        } else if column > indent {
            wrapped.push(' ');
            column += 1;
        }
        wrapped += word;
        column += length;
    }
    wrapped + "\n"
}

/// `1 scenario`, `2 scenarios`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The first `most` of `names`, and how many are left.
pub fn some_of(names: impl IntoIterator<Item: AsRef<str>>, most: usize) -> String {
    let names: Vec<_> = names.into_iter().collect();
    let shown = names.iter().take(most).map(AsRef::as_ref).collect::<Vec<_>>().join(", ");
    match names.len().saturating_sub(most) {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

/// `some` of `all` the recorded versions, with neighbours joined into ranges by `to`.
pub fn version_ranges(some: &[Version], all: &[Version], to: &str) -> String {
    let runs = all.split(|version| !some.contains(version)).filter_map(|run| match run {
        [] => None,
        [only] => Some(only.to_string()),
        [first, .., last] => Some(format!("{first}{to}{last}")),
    });
    runs.collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_never_covers_a_version_that_says_otherwise() {
        let all = ["1.25.3", "1.29.4", "1.30.3", "1.31.4", "1.34.3"].map(|text| text.parse().unwrap());
        let some = Vec::from_iter(all.into_iter().filter(|version: &Version| version.minor != 29));
        assert_eq!(version_ranges(&some, &all, "–"), "1.25.3, 1.30.3–1.34.3");
    }
}
