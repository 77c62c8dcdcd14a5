//! The files under `expected/`: one record for each version and scenario.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;

use super::Source;
use crate::error::{Fault, Place};
use crate::record::Record;
use crate::text::{Text, write_atomically};
use crate::version::Version;
use crate::yaml;

/// An index of a suite's goldens. Each is parsed when it is asked for.
#[derive(Debug, Clone)]
pub struct Goldens {
    source: Source,
    by_version: BTreeMap<Version, BTreeSet<String>>,
    /// Files under `expected/` that are not named as goldens are.
    pub strays: Vec<String>,
}

impl Goldens {
    pub fn index(source: &Source) -> Result<Self, Fault> {
        let mut goldens = Self { source: source.clone(), by_version: BTreeMap::new(), strays: Vec::new() };
        for path in source.list("expected")? {
            let parts = path.strip_suffix(".yaml").and_then(|path| path.split_once('/'));
            match parts.and_then(|(version, name)| Some((version.parse().ok()?, name))) {
                Some((version, name)) => drop(goldens.by_version.entry(version).or_default().insert(name.to_owned())),
                None => goldens.strays.push(source.name(&format!("expected/{path}"))),
            }
        }
        Ok(goldens)
    }

    /// The versions that have any golden, oldest first.
    pub fn versions(&self) -> impl DoubleEndedIterator<Item = Version> {
        self.by_version.keys().copied()
    }

    /// The versions that have a golden for `scenario`, oldest first.
    pub fn versions_of(&self, scenario: &str) -> impl DoubleEndedIterator<Item = Version> {
        self.by_version.iter().filter(move |(_, names)| names.contains(scenario)).map(|(version, _)| *version)
    }

    pub fn all(&self) -> impl Iterator<Item = (Version, &str)> {
        self.by_version.iter().flat_map(|(version, names)| names.iter().map(|name| (*version, name.as_str())))
    }

    /// What messages call the golden.
    pub fn name(&self, version: Version, scenario: &str) -> String {
        self.source.name(&path(version, scenario))
    }

    pub fn text(&self, version: Version, scenario: &str) -> Result<Option<Text>, Fault> {
        self.source.read(&path(version, scenario))
    }

    pub fn read(&self, version: Version, scenario: &str) -> Result<Option<Record>, Fault> {
        self.text(version, scenario)?.map(|text| yaml::parse(&text)).transpose()
    }

    /// Those of `goldens` that exist, each with the versions that share it. Most do, so each text is parsed once.
    pub fn distinct<'a>(
        &self,
        goldens: impl Iterator<Item = (Version, &'a str)>,
    ) -> impl Iterator<Item = Result<(Record, Vec<Version>), Fault>> {
        let (mut texts, mut unreadable) = (IndexMap::<_, (_, Vec<_>)>::new(), Vec::new());
        for (version, scenario) in goldens {
            match self.text(version, scenario) {
                Ok(Some(Text { name, body })) => texts.entry(body).or_insert((name, Vec::new())).1.push(version),
                read => unreadable.extend(read.err()),
            }
        }
        let parse = |(body, (name, versions))| Ok((yaml::parse(&Text { name, body })?, versions));
        unreadable.into_iter().map(Err).chain(texts.into_iter().map(parse))
    }

    /// The faults of those of `goldens` that exist and do not parse.
    pub fn malformed<'a>(&self, goldens: impl Iterator<Item = (Version, &'a str)>) -> Vec<Fault> {
        let faults = self.distinct(goldens).filter_map(Result::err);
        faults.map(|fault| fault.help("`standstill run --bless` writes it anew")).collect()
    }

    pub fn write(&self, version: Version, scenario: &str, record: &Record) -> Result<(), Fault> {
        let root = self.writable()?;
        let path = root.join(path(version, scenario));
        let existing = path.ancestors().find_map(|path| path.canonicalize().ok());
        if !existing.is_some_and(|real| real.starts_with(root)) {
            return Err(Fault::new("a link leads outside the suite").at(Place::file(self.name(version, scenario))));
        }
        write_atomically(&path, yaml::to_string(record))
    }

    /// The suite's folder, unless the suite is the built-in catalogue.
    pub fn writable(&self) -> Result<&std::path::Path, Fault> {
        match &self.source {
            Source::Folder(root) => Ok(root),
            Source::BuiltIn => Err(Fault::new("the built-in catalogue cannot be blessed")
                .help("run this inside a suite, or start one with `standstill init`")),
        }
    }
}

fn path(version: Version, scenario: &str) -> String {
    format!("expected/{version}/{scenario}.yaml")
}
