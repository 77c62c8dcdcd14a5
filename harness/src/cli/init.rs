//! `init`

use std::path::{Path, PathBuf};

use super::flags::ClusterFlags;
use crate::error::{Exit, Fault, Place, Result};
use crate::plan;
use crate::report::terminal::{self, print};
use crate::run::Pace;
use crate::suite::scenario::Scenario;
use crate::suite::schema::Format;
use crate::suite::{Scrutiny, Source, Suite, settings};
use crate::text::{name_of, write_new};

#[derive(Debug, clap::Args)]
#[command(mut_arg("dir", |dir| dir.help("Where to start the suite [default: this folder]")))]
pub struct Arguments {
    /// The built-in scenario to start from
    #[arg(long, value_name = "SCENARIO", default_value = "wait-for-first-consumer")]
    from: String,
    #[command(flatten)]
    cluster: ClusterFlags,
}

struct NewFile {
    path: PathBuf,
    contents: String,
    /// The scenario works only with these very contents. Of other files, the user's own is as good.
    is_essential: bool,
}

impl Arguments {
    pub fn execute(self) -> Result<Exit> {
        let catalogue = Suite::open(Source::BuiltIn, Scrutiny::Scenarios)?;
        let scenario = catalogue.scenario(&self.from)?;
        let root = std::path::absolute(self.cluster.suite.dir.as_deref().unwrap_or(Path::new(".")))?;
        let files = files(&catalogue, scenario, &root)?;
        let differs = |file: &&NewFile| std::fs::read(&file.path).is_ok_and(|there| there != file.contents.as_bytes());
        if let Some(file) = files.iter().filter(|file| file.is_essential).find(differs) {
            let fault =
                Fault::new("this file exists, and `init` overwrites nothing").at(Place::file(name_of(&file.path)));
            return Err(fault.help("start in another folder with `--dir`").into());
        }
        for NewFile { path, contents, .. } in &files {
            let verb = if write_new(path, contents)? { "wrote" } else { "kept " };
            print(format_args!("{verb} {}\n", name_of(path)));
        }
        self.record(&root)
            .inspect_err(|_| terminal::note("the suite is written; `standstill run --bless` records its goldens"))
    }

    /// Goldens come only from real runs, also the first ones.
    fn record(&self, root: &Path) -> Result<Exit> {
        let suite = Suite::find(Some(root), Scrutiny::Scenarios)?;
        let pins = self.cluster.versions.pins(&suite)?;
        let mut jobs = plan::jobs(&[suite.scenario(&self.from)?], &pins, 1, None);
        jobs.retain(|job| suite.goldens.versions_of(&self.from).all(|version| version != job.version));
        if jobs.is_empty() {
            return Ok(Exit::Held);
        }
        let run = super::run::play(&self.cluster, &suite, jobs, Pace::default(), true);
        let exit = run.exit();
        run.error.map_or(Ok(exit), Err)
    }
}

fn files(catalogue: &Suite, scenario: &Scenario, root: &Path) -> Result<Vec<NewFile>> {
    let file = |path: &str, contents: String, is_essential| NewFile { path: root.join(path), contents, is_essential };
    let original = catalogue.source.read(&scenario.file)?.map_or_default(|text| text.body);
    let with_schema = format!("# yaml-language-server: $schema=../schema/scenario.json\n{original}");
    let mut files = vec![file(&format!("scenarios/{}.yaml", scenario.name), with_schema, true)];
    for (_, path) in scenario.manifests() {
        files.push(file(&format!("manifests/{path}"), catalogue.manifest(path).text.body.clone(), true));
    }
    let mut seen = std::collections::HashSet::new();
    files.retain(|file| seen.insert(file.path.clone()));
    files.push(file(settings::FILE, include_str!("../../assets/init/standstill.yaml").into(), false));
    files.push(file("schema/scenario.json", Format::Scenario.schema(), false));
    files.push(file("schema/settings.json", Format::Settings.schema(), false));

    // GitHub looks for workflows only at the top of a repository.
    let repository = root.ancestors().find(|folder| folder.join(".git").exists()).unwrap_or(root);
    let folder = Path::new(".").join(root.strip_prefix(repository).unwrap_or(root));
    // GitHub evaluates `${{` even inside quotes.
    let folder = serde_json::json!(folder.to_string_lossy()).to_string().replace("${{", "${{ '${{' }}");
    let workflow = include_str!("../../assets/init/workflow.yaml")
        .replace("STANDSTILL_RELEASE", env!("CARGO_PKG_VERSION"))
        .replace("SUITE_FOLDER", &folder);
    files.push(NewFile {
        path: repository.join(".github/workflows/standstill.yaml"),
        contents: workflow,
        is_essential: false,
    });
    Ok(files)
}
