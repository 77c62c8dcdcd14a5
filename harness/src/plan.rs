//! From a suite and a user's choices to the list of what will run where.

use std::str::FromStr;

use crate::error::{Fault, Result};
use crate::pins::Pin;
use crate::suite::Suite;
use crate::suite::scenario::Scenario;
use crate::version::Version;

/// One run of one scenario on one version.
#[derive(Debug, Clone, Copy)]
pub struct Job<'a> {
    pub scenario: &'a Scenario,
    pub version: Version,
    /// Which pass of `--repeat` this is, from 0.
    pub round: usize,
}

/// The pins that `--k8s` means, oldest first. With none named, the newest that has goldens.
pub fn versions<'a>(suite: &'a Suite, wanted: &[String]) -> Result<Vec<&'a Pin>> {
    let mut recorded: Vec<_> = suite.goldens.versions().filter_map(|version| suite.pin(version)).collect();
    if recorded.is_empty() {
        // A new suite starts from the versions that run on every backend.
        recorded.extend(suite.pins().filter(|pin| pin.packages.is_some()));
    }
    let mut pins = Vec::from_iter(recorded.last().copied().filter(|_| wanted.is_empty()));
    for text in wanted {
        match text.trim() {
            "all" => pins.extend(&recorded),
            text => pins.push(suite.resolve(text)?),
        }
    }
    pins.sort_by_key(|pin| pin.version);
    pins.dedup_by_key(|pin| pin.version);
    Ok(pins)
}

/// The scenarios that any filter matches by name, group or glob. No filters means all of them.
pub fn scenarios<'a>(suite: &'a Suite, filters: &[String]) -> Result<Vec<&'a Scenario>> {
    let mut chosen = vec![filters.is_empty(); suite.scenarios.len()];
    for filter in filters {
        // Shells complete a filter to the file's path, or to its folder's.
        let filter = filter.trim_start_matches("./").trim_start_matches("scenarios/").trim_end_matches('/');
        let filter = filter.trim_end_matches(".yaml").trim_end_matches(".yml");
        let glob = glob::Pattern::new(filter)
            .map_err(|error| Fault::new(format!("`{filter}` is not a glob: {}", error.msg)))?;
        let mut matched = false;
        for (scenario, chosen) in suite.scenarios.iter().zip(&mut chosen) {
            let path = format!("{}/{}", scenario.group, scenario.name);
            let groups = path.match_indices('/').map(|(end, _)| &path[..end]).filter(|group| !group.is_empty());
            if groups.chain([path.as_str(), &scenario.name]).any(|name| glob.matches(name)) {
                (matched, *chosen) = (true, true);
            }
        }
        if !matched {
            let known = suite.scenarios.iter().flat_map(|scenario| [&scenario.name, &scenario.group]);
            let fault = Fault::new(format!("no scenario matches `{filter}`")).suggest(filter, known);
            return Err(fault.help("`standstill list` shows them all").into());
        }
    }
    Ok(suite.scenarios.iter().zip(chosen).filter_map(|(scenario, chosen)| chosen.then_some(scenario)).collect())
}

/// Every scenario on every version, `repeat` times over. With a seed, each round has its own order.
pub fn jobs<'a>(scenarios: &[&'a Scenario], pins: &[&Pin], repeat: usize, seed: Option<u64>) -> Vec<Job<'a>> {
    let mut jobs = Vec::new();
    for pin in pins {
        // Each version starts from the seed, so that one of them can be rerun alone in the same order.
        let mut random = seed.map(fastrand::Rng::with_seed);
        for round in 0..repeat {
            let mut order = scenarios.to_vec();
            random.iter_mut().for_each(|random| random.shuffle(&mut order));
            jobs.extend(order.into_iter().map(|scenario| Job { scenario, version: pin.version, round }));
        }
    }
    jobs
}

/// The `index`th of `count` parts of a run, from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shard {
    index: usize,
    count: usize,
}

impl Shard {
    /// Deals the scenarios out like cards, so that each shard gets its share of every group.
    pub fn take<T>(self, scenarios: Vec<T>) -> Vec<T> {
        scenarios.into_iter().skip(self.index - 1).step_by(self.count).collect()
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts = text.split_once('/').and_then(|(index, count)| Some((index.parse().ok()?, count.parse().ok()?)));
        match parts {
            Some((index, count)) if (1..=count).contains(&index) => Ok(Self { index, count }),
            _ => Err("write I/N with I from 1 to N, such as 2/4"),
        }
    }
}
