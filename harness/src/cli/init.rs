//! `init`

use std::cell::RefCell;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::runtime::block_on;
use super::shared::ClusterFlags;
use crate::cluster::host::Host;
use crate::error::{Exit, Fault, Place, Result};
use crate::plan;
use crate::report::Run;
use crate::report::terminal::{self, Terminal, print};
use crate::run::{Pace, against_goldens};
use crate::suite::scenario::Scenario;
use crate::suite::schema::Format;
use crate::suite::{Scrutiny, Source, Suite, settings};
use crate::text::name_of;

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
        let unknown = || {
            let names = catalogue.scenarios.iter().map(|scenario| &scenario.name);
            Fault::new(format!("there is no built-in scenario `{}`", self.from)).suggest(&self.from, names)
        };
        let scenario = catalogue.scenario(&self.from).ok_or_else(unknown)?;
        let root = std::path::absolute(self.cluster.suite.dir.as_deref().unwrap_or(Path::new(".")))?;
        let files = files(&catalogue, scenario, &root)?;
        let differs = |file: &&NewFile| std::fs::read(&file.path).is_ok_and(|there| there != file.contents.as_bytes());
        if let Some(file) = files.iter().filter(|file| file.is_essential).find(differs) {
            let fault =
                Fault::new("this file exists, and `init` overwrites nothing").at(Place::file(name_of(&file.path)));
            return Err(fault.help("start in another folder with `--dir`").into());
        }
        files.iter().try_for_each(write_new)?;
        self.record(&root)
            .inspect_err(|_| terminal::note("the suite is written; `standstill run --bless` records its goldens"))
    }

    /// Goldens come only from real runs, also the first ones.
    fn record(&self, root: &Path) -> Result<Exit> {
        let suite = Suite::find(Some(root), Scrutiny::Scenarios)?;
        let pins = self.cluster.versions.pins(&suite)?;
        let mut jobs = plan::jobs(&Vec::from_iter(suite.scenario(&self.from)), &pins, 1, None);
        jobs.retain(|job| suite.goldens.versions_of(&self.from).all(|version| version != job.version));
        if jobs.is_empty() {
            return Ok(Exit::Held);
        }
        let (terminal, outcomes) = (Terminal::new(Some(jobs.len())), RefCell::new(Vec::new()));
        let done = |outcome| {
            terminal.outcome(&outcome, &self.cluster.to_repeat());
            outcomes.borrow_mut().push(outcome);
        };
        let result = block_on(async {
            let host = Host::prepare(self.cluster.choice, &pins, false, terminal.progress()).await?;
            against_goldens(&host, &suite, jobs, Pace::default(), true, done).await
        });
        terminal.clear();
        result.map(|()| Run { outcomes: outcomes.into_inner(), ..Run::default() }.exit())
    }
}

fn files(catalogue: &Suite, scenario: &Scenario, root: &Path) -> Result<Vec<NewFile>> {
    let file = |path: &str, contents: String, is_essential| NewFile { path: root.join(path), contents, is_essential };
    let original = catalogue.source.read(&scenario.file)?.map(|text| text.body).unwrap_or_default();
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

fn write_new(file: &NewFile) -> Result<(), Fault> {
    let created =
        std::fs::create_dir_all(file.path.with_file_name("")).and_then(|()| std::fs::File::create_new(&file.path));
    let verb = match created.and_then(|mut created| created.write_all(file.contents.as_bytes())) {
        Ok(()) => "wrote",
        Err(error) if error.kind() == std::io::ErrorKind::AlreadyExists && file.path.is_file() => "kept ",
        Err(error) => {
            return Err(Fault::new(format!("cannot write the file: {error}")).at(Place::file(name_of(&file.path))));
        }
    };
    print(format_args!("{verb} {}\n", name_of(&file.path)));
    Ok(())
}
