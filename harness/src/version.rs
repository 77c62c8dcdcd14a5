//! Release numbers and ranges of them.

use std::fmt;
use std::str::FromStr;

use crate::text::written_as_text;

/// A full release number. Wording is sometimes backported, so the patch matters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version {
    pub major: u32,
    pub minor: u32,
    pub patch: u32,
}

impl Version {
    /// The closest of `others` that is not this one. Of two equally close, the older.
    pub fn nearest(self, others: impl IntoIterator<Item = Self>) -> Option<Self> {
        let distance =
            |other: &Self| (self.minor.abs_diff(other.minor), *other > self, self.patch.abs_diff(other.patch));
        others.into_iter().filter(|other| *other != self).min_by_key(distance)
    }
}

impl FromStr for Version {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.parse() {
            Ok(Series { major, minor, patch: Some(patch) }) => Ok(Self { major, minor, patch }),
            _ => Err(format!("`{text}` is not a full version such as 1.34.3")),
        }
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}.{}.{}", self.major, self.minor, self.patch))
    }
}

written_as_text!(Version);

/// A version as people type it: `1.34` stands for each of its patches.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Series {
    major: u32,
    minor: u32,
    patch: Option<u32>,
}

impl Series {
    /// Where `version` stands relative to this series.
    fn locate(self, version: Version) -> std::cmp::Ordering {
        version.cmp(&Version { major: self.major, minor: self.minor, patch: self.patch.unwrap_or(version.patch) })
    }

    pub fn contains(self, version: Version) -> bool {
        self.locate(version).is_eq()
    }
}

impl FromStr for Series {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers: Result<Vec<u32>, _> = text.trim().trim_start_matches('v').split('.').map(str::parse).collect();
        match numbers.as_deref() {
            Ok(&[major, minor]) => Ok(Self { major, minor, patch: None }),
            Ok(&[major, minor, patch]) => Ok(Self { major, minor, patch: Some(patch) }),
            _ => Err(format!("`{text}` is not a version such as 1.34 or 1.34.3")),
        }
    }
}

/// Bounds that must all hold, such as `>=1.27, <1.34`.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct VersionRange {
    text: String,
    bounds: Vec<(&'static str, Series)>,
}

impl VersionRange {
    pub fn contains(&self, version: Version) -> bool {
        self.bounds.iter().all(|(operator, series)| match series.locate(version) {
            std::cmp::Ordering::Less => operator.contains('<'),
            std::cmp::Ordering::Equal => operator.contains('='),
            std::cmp::Ordering::Greater => operator.contains('>'),
        })
    }
}

impl FromStr for VersionRange {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let bound = |part: &str| {
            let part = part.trim();
            let split = [">=", "<=", ">", "<", "="].into_iter().find_map(|op| Some((op, part.strip_prefix(op)?)));
            let (operator, series) = split.unwrap_or(("=", part));
            series.parse().map(|series| (operator, series))
        };
        let bounds = text.split(',').map(bound).collect::<Result<_, _>>();
        let bounds = bounds.map_err(|_| format!("`{text}` is not a range such as \">=1.27\" or \">=1.27, <1.34\""))?;
        Ok(Self { text: text.trim().to_owned(), bounds })
    }
}

impl fmt::Display for VersionRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

written_as_text!(VersionRange);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bound_without_a_patch_covers_the_whole_minor() {
        for (range, version, expected) in [
            (">=1.26", "1.26.0", true),
            (">=1.26", "1.25.16", false),
            (">1.26", "1.26.15", false),
            ("<=1.26", "1.26.15", true),
            ("1.30", "1.30.3", true),
            ("1.30", "1.3.0", false),
            (">=1.27, <1.34.3", "1.34.2", true),
            (">=1.27, <1.34.3", "1.34.3", false),
        ] {
            let contains = range.parse::<VersionRange>().unwrap().contains(version.parse().unwrap());
            assert_eq!(contains, expected, "{version} in {range}");
        }
    }

    #[test]
    fn malformed_ranges_are_refused() {
        for range in ["", "=>1.26", "1", "1.x", ">=1.26 <1.30", "1.2.3.4"] {
            assert!(range.parse::<VersionRange>().is_err(), "{range}");
        }
    }

    #[test]
    fn the_nearest_version_is_the_older_of_two_equally_close() {
        let known = ["1.25.3", "1.29.4", "1.30.3"].map(|text| text.parse::<Version>().unwrap());
        for (version, nearest) in [("1.27.16", 0), ("1.28.15", 1), ("1.30.3", 1), ("1.37.0", 2)] {
            assert_eq!(version.parse::<Version>().unwrap().nearest(known), Some(known[nearest]));
        }
    }
}
