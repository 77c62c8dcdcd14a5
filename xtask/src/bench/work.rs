//! The rows of the benchmark, and the command behind each.

use std::fmt;
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use standstill::yardstick;

use super::Result;
use super::measure::{self, Sample};

const SIX: &str = "no-default-class wait-for-first-consumer unschedulable-consumer missing-provisioner \
                   scaled-down-provisioner completed-pod-holds-claim";

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Work {
    Baseline,
    SixEmbedded,
    SixKind,
    CatalogueEmbedded,
    CatalogueKind,
    AllVersions,
    BareStart,
    OneScenario,
    Exec,
    #[value(name = "record-5")]
    Record5,
    #[value(name = "record-500")]
    Record500,
    Docs,
    List,
    Lint,
    Diff,
    Explain,
    /// The catalogue ten times over, under other names
    TenCatalogues,
}

impl Work {
    /// What it is compared with.
    pub fn yardstick(self) -> Option<Self> {
        match self {
            Self::SixEmbedded | Self::SixKind | Self::CatalogueEmbedded | Self::CatalogueKind | Self::AllVersions => {
                Some(Self::Baseline)
            }
            Self::OneScenario | Self::Exec | Self::Record5 | Self::Record500 => Some(Self::BareStart),
            Self::TenCatalogues => Some(Self::CatalogueEmbedded),
            _ => None,
        }
    }
}

impl fmt::Display for Work {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_possible_value().iter().try_for_each(|value| f.write_str(value.get_name()))
    }
}

pub struct Bench {
    binary: PathBuf,
    scratch: tempfile::TempDir,
}

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is in the repository")
}

impl Bench {
    /// Builds, downloads and writes everything that must not be timed.
    pub fn prepare(works: impl Iterator<Item = Work>) -> Result<Self> {
        let build = duct::cmd!(env!("CARGO"), "build", "--release", "--package", "standstill").dir(repository());
        // ring is built anew whenever the variables differ that `cargo run` has set for this program.
        let names = std::env::vars_os().filter_map(|(name, _)| name.into_string().ok());
        let own = names.filter(|name| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_"));
        own.fold(build, |build, name| build.env_remove(name)).run()?;
        let own = std::env::current_exe()?;
        let binary = own.ancestors().nth(2).ok_or("xtask is not in a target folder")?.join("release/standstill");
        let bench = Self { binary, scratch: tempfile::tempdir()? };
        for work in works {
            match work {
                Work::AllVersions => measure::run(&bench.product("prepare --k8s all")).map(drop)?,
                Work::SixKind | Work::CatalogueKind => drop(yardstick::kind_recipe()?),
                Work::Record5 => bench.write_objects(5)?,
                Work::Record500 => bench.write_objects(500)?,
                Work::TenCatalogues => bench.write_ten_catalogues()?,
                _ => measure::run(&bench.product("prepare")).map(drop)?,
            }
        }
        Ok(bench)
    }

    pub fn time(&self, work: Work) -> Result<Sample> {
        let in_scratch = |arguments| self.product(arguments).dir(self.scratch.path());
        let command = match work {
            Work::Baseline => return Ok(Sample { memory: None, ..measure::run(&self.baseline()?)? }),
            Work::BareStart => return Ok(Sample { time: yardstick::bare_control_plane()?, memory: None }),
            Work::SixEmbedded => self.product(&format!("run {SIX}")),
            Work::SixKind => self.product(&format!("run {SIX} --backend kind")),
            Work::CatalogueEmbedded => self.product("run"),
            Work::CatalogueKind => self.product("run --backend kind"),
            Work::AllVersions => self.product("run --k8s all"),
            Work::OneScenario => self.product("run untolerated-taint"),
            Work::Exec => self.product("exec untolerated-taint -- true"),
            Work::Record5 => in_scratch("record -f 5.yaml"),
            Work::Record500 => in_scratch("record -f 500.yaml"),
            Work::Docs => self.product("docs --check"),
            Work::List => self.product("list"),
            Work::Lint => self.product("lint"),
            Work::Diff => self.product("diff 1.33 1.34"),
            Work::Explain => self.product("explain 0/7 nodes are available: 3 Insufficient cpu, 4 Too many pods."),
            // The copies have no goldens, and only a run may write them.
            Work::TenCatalogues => self.product("run --bless").dir(self.scratch.path().join("ten")),
        };
        // A folder that is set further in takes precedence.
        measure::run(&command.dir(repository()))
    }

    fn product(&self, arguments: &str) -> duct::Expression {
        duct::cmd(&self.binary, arguments.split_whitespace())
            .env("STANDSTILL_BACKEND", "embedded")
            .env("STANDSTILL_NODE_IMAGE", "built")
            .env_remove("STANDSTILL_K8S")
    }

    /// With the product's own kind, kubectl, node image and cluster settings.
    fn baseline(&self) -> Result<duct::Expression> {
        let (recipe, config) = (yardstick::kind_recipe()?, self.scratch.path().join("kind.yaml"));
        std::fs::write(&config, recipe.config)?;
        let inherited = std::env::var_os("PATH").unwrap_or_default();
        let tools = [recipe.kind, recipe.kubectl].map(|program| program.with_file_name(""));
        Ok(duct::cmd!(repository().join("xtask/baseline.sh"), config)
            .env("PATH", std::env::join_paths(tools.into_iter().chain(std::env::split_paths(&inherited)))?)
            .env("KIND_EXPERIMENTAL_PROVIDER", recipe.engine))
    }

    /// Small applications of five objects each. One claim and one pod of each get stuck.
    fn write_objects(&self, count: usize) -> Result<()> {
        let mut application = String::new();
        for manifest in
            ["claims/data-gp3", "claims/data", "workloads/consumer", "pods/on-ssd", "policies/budget-for-idle"]
        {
            let text = std::fs::read_to_string(repository().join(format!("manifests/{manifest}.yaml")))?;
            application += &if manifest.ends_with("gp3") { text.replace("name: data", "name: logs-N") } else { text };
            application += "---\n";
        }
        let application = ["data", "app", "idle"]
            .iter()
            .fold(application, |text, name| text.replace(&format!(": {name}\n"), &format!(": {name}-N\n")));
        let all: String = (0..count / 5).map(|index| application.replace("-N\n", &format!("-{index}\n"))).collect();
        Ok(std::fs::write(self.scratch.path().join(format!("{count}.yaml")), all)?)
    }

    fn write_ten_catalogues(&self) -> Result<()> {
        let copy = |folder: &str, into: &str, prefix: &str| -> Result<()> {
            for entry in walkdir::WalkDir::new(repository().join(folder))
                .into_iter()
                .flatten()
                .filter(|entry| entry.file_type().is_file())
            {
                let copy = self
                    .scratch
                    .path()
                    .join("ten")
                    .join(into)
                    .join(entry.path().strip_prefix(repository().join(folder))?);
                std::fs::create_dir_all(copy.with_file_name(""))?;
                std::fs::copy(entry.path(), copy.with_file_name(format!("{prefix}{}", entry.file_name().display())))?;
            }
            Ok(())
        };
        copy("manifests", "manifests", "")?;
        (0..10).try_for_each(|index| copy("scenarios", &format!("scenarios/{index}"), &format!("{index}-")))
    }
}
