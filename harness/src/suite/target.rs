//! The objects that an expectation is about, named as `kubectl get` names them.

use std::fmt;
use std::str::FromStr;

use crate::text::written_as_text;

/// `pvc/data`, `pods -l app=web` or `pods`, each with an optional `-n NAMESPACE`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Target {
    /// Any name that kubectl takes for the kind: `pvc`, `deployments.apps`, `Pod`.
    pub kind: String,
    pub name: Option<String>,
    pub labels: Option<String>,
    pub namespace: Option<String>,
}

impl FromStr for Target {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let malformed = || format!("`{text}` does not name objects: write `pvc/data` or `pods -l app=web`");
        let words = shell_words::split(text).map_err(|_| malformed())?;
        let (first, flags) = words.split_first().ok_or_else(malformed)?;
        let (kind, name) = first.split_once('/').map_or((first.as_str(), None), |(kind, name)| (kind, Some(name)));
        let mut target = Self { kind: kind.to_owned(), name: name.map(str::to_owned), ..Self::default() };
        for flag in flags.chunks(2) {
            match flag {
                [flag, value] if flag == "-l" && name.is_none() => target.labels = Some(value.clone()),
                [flag, value] if flag == "-n" => target.namespace = Some(value.clone()),
                _ => return Err(malformed()),
            }
        }
        if kind.is_empty() || name == Some("") {
            return Err(malformed());
        }
        Ok(target)
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.kind)?;
        if let Some(name) = &self.name {
            write!(f, "/{name}")?;
        }
        match &self.labels {
            Some(labels) if labels.contains(' ') => write!(f, " -l '{labels}'")?,
            Some(labels) => write!(f, " -l {labels}")?,
            None => {}
        }
        self.namespace.iter().try_for_each(|namespace| write!(f, " -n {namespace}"))
    }
}

written_as_text!(Target);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn targets_read_back_as_written() {
        for text in ["pvc/data", "pods", "pods -l app=web -n shop", "pods -l 'tier in (a, b)'", "widgets.example.com/a"]
        {
            assert_eq!(text.parse::<Target>().unwrap().to_string(), text);
        }
    }

    #[test]
    fn malformed_targets_are_refused() {
        for text in ["", "pvc/", "/data", "pvc data", "pod/app -l a=b", "pods -l", "pods -x y"] {
            assert!(text.parse::<Target>().is_err(), "{text}");
        }
    }
}
