//! A suite: scenarios, the manifests that they apply, and the goldens that they must match.

pub mod expectation;
pub mod goldens;
pub mod kubectl_line;
pub mod layout;
pub mod lint;
pub mod manifest;
pub mod scenario;
pub mod schema;
pub mod settings;
pub mod source;
pub mod step;
pub mod target;

use std::collections::BTreeMap;
use std::path::Path;

use self::goldens::Goldens;
use self::manifest::Manifest;
use self::scenario::Scenario;
use self::settings::Settings;
pub use self::source::Source;
use crate::error::{Error, Fault, Place, Result};
use crate::pins::{PINS, Pin};
use crate::version::{Series, Version};
use crate::yaml;

#[derive(Debug, Clone)]
pub struct Suite {
    pub source: Source,
    pub settings: Settings,
    pub scenarios: Vec<Scenario>,
    pub goldens: Goldens,
    /// By path below `manifests/`.
    manifests: BTreeMap<String, Manifest>,
    pins: BTreeMap<Version, Pin>,
}

/// How much of a suite must be sound.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scrutiny {
    /// Everything that is needed to bring a cluster to a state.
    Scenarios,
    /// That, and no golden may be stale.
    Goldens,
    /// That, and every golden must parse. A run checks this of those that it is about to compare.
    Everything,
}

impl Suite {
    /// Opens `dir`, else the nearest suite, else the built-in catalogue.
    pub fn find(dir: Option<&Path>, scrutiny: Scrutiny) -> Result<Self> {
        Self::open(Source::find(dir)?, scrutiny)
    }

    /// Fails with every fault that the suite has, not only the first.
    pub fn open(source: Source, scrutiny: Scrutiny) -> Result<Self> {
        let mut faults = Vec::new();
        let settings = source.read(settings::FILE).and_then(|text| text.map(|text| yaml::parse(&text)).transpose());
        let settings: Settings =
            settings.map_err(|fault| faults.push(fault)).ok().flatten().flatten().unwrap_or_default();
        let pins = PINS.kubernetes.iter().chain(&settings.versions).map(|pin| (pin.version, pin.clone())).collect();
        let goldens = Goldens::index(&source)?;
        let mut suite = Self { source, settings, scenarios: Vec::new(), goldens, manifests: BTreeMap::new(), pins };

        let mut names = Vec::new();
        for path in suite.source.list("scenarios")? {
            names.extend(Path::new(&path).file_stem().map(|stem| stem.to_string_lossy().into_owned()));
            match suite.source.read(&format!("scenarios/{path}")) {
                Ok(text) => {
                    suite.scenarios.extend(text.and_then(|text| Scenario::parse_leniently(&path, text, &mut faults)))
                }
                Err(fault) => faults.push(fault),
            }
        }
        faults.extend(suite.load_manifests());
        faults.extend(lint::scenarios(&suite.scenarios));
        if scrutiny != Scrutiny::Scenarios {
            faults.extend(lint::goldens(&suite, &names));
        }
        if scrutiny == Scrutiny::Everything {
            faults.extend(suite.goldens.malformed(suite.goldens.all()));
        }
        if faults.is_empty() { Ok(suite) } else { Err(Error::Input(faults)) }
    }

    fn load_manifests(&mut self) -> Vec<Fault> {
        let settings = Place::file(self.source.name(settings::FILE));
        let setup = self.settings.setup.iter().map(|path| (settings.clone(), path.as_str()));
        let steps =
            self.scenarios.iter().flat_map(|found| found.manifests().map(|(step, path)| (found.place(step), path)));
        let mut faults = Vec::new();
        for (place, path) in setup.chain(steps) {
            if self.manifests.contains_key(path) {
                continue;
            }
            let missing = || {
                let fault = Fault::new(format!("there is no manifest `{path}`"));
                fault
                    .suggest(path, self.source.list("manifests").unwrap_or_default())
                    .help("paths start below `manifests/`")
            };
            match self
                .source
                .read(&format!("manifests/{path}"))
                .and_then(|text| Manifest::parse(text.ok_or_else(missing)?))
            {
                Ok(manifest) => drop(self.manifests.insert(path.to_owned(), manifest)),
                Err(fault) if fault.place.is_none() => faults.push(fault.at(place)),
                Err(fault) if faults.contains(&fault) => {}
                Err(fault) => faults.push(fault),
            }
        }
        faults
    }

    pub fn scenario(&self, name: &str) -> Result<&Scenario, Fault> {
        let names = self.scenarios.iter().map(|scenario| &scenario.name);
        let unknown = || Fault::new(format!("there is no scenario `{name}`")).suggest(name, names);
        self.scenarios.iter().find(|scenario| scenario.name == name).ok_or_else(unknown)
    }

    /// A manifest that a scenario or the settings name. Opening the suite has proved that it exists.
    pub fn manifest(&self, path: &str) -> &Manifest {
        &self.manifests[path]
    }

    /// Oldest first.
    pub fn pins(&self) -> impl DoubleEndedIterator<Item = &Pin> {
        self.pins.values()
    }

    pub fn pin(&self, version: Version) -> Option<&Pin> {
        self.pins.get(&version)
    }

    /// The pin that `1.34` or `1.34.3` means. Of several patches, the newest that has goldens.
    pub fn resolve(&self, text: &str) -> Result<&Pin, Fault> {
        let series: Series = text.parse().map_err(Fault::new)?;
        let recorded = |pin: &&Pin| self.goldens.versions().any(|version| version == pin.version);
        self.pins().filter(|pin| series.contains(pin.version)).max_by_key(recorded).ok_or_else(|| {
            let known: Vec<_> = self.pins.keys().map(Version::to_string).collect();
            Fault::new(format!("Kubernetes {text} is not pinned"))
                .help(format!("the pinned versions are {}; standstill.yaml can add others", known.join(", ")))
        })
    }
}
