//! Adds a scenario to a suite, but only once it has been seen to pass twice in a scratch one.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use super::bundle::Bundle;
use super::diagnosis::Diagnosis;
use super::script::Script;
use super::take::Take;
use crate::cluster::host::Host;
use crate::error::{Fault, Place, Result};
use crate::pins::Pin;
use crate::plan;
use crate::report::failure;
use crate::run::{Pace, against_goldens};
use crate::suite::{Scrutiny, Source, Suite, lint, settings};
use crate::text::{name_of, write_atomically, write_new};
use crate::verdict::Verdict;

pub struct Destination<'a> {
    suite: &'a Suite,
    root: PathBuf,
    name: &'a str,
    keep_secrets: bool,
}

impl<'a> Destination<'a> {
    /// `suite`, or a new one in the current folder in place of the catalogue. Fails if `name` is taken there.
    pub fn reserve(suite: &'a Suite, name: &'a str, keep_secrets: bool) -> Result<Self> {
        lint::check_name(name)?;
        let root = suite.source.root()?;
        let own = suite.scenarios.iter().filter(|_| suite.source != Source::BuiltIn);
        let namesakes = own.filter(|scenario| scenario.name.eq_ignore_ascii_case(name));
        let mut paths =
            vec![format!("scenarios/{name}.yaml"), format!("manifests/{name}.yaml"), format!("manifests/{name}")];
        paths.extend(suite.pins().map(|pin| format!("expected/{}/{name}.yaml", pin.version)));
        let files = paths.iter().map(|path| root.join(path)).filter(|path| path.symlink_metadata().is_ok());
        let taken = namesakes.map(|scenario| scenario.file.clone()).chain(files.map(|path| name_of(&path))).next();
        match taken {
            Some(file) => {
                let fault = Fault::new(format!("the name `{name}` is taken")).at(Place::file(file));
                Err(fault.help("`--save` overwrites nothing: choose another name").into())
            }
            None => Ok(Self { suite, root, name, keep_secrets }),
        }
    }

    /// Returns the files that were written, or how the scenario failed its trial.
    pub async fn save(
        &self,
        host: &Host,
        pins: &[&Pin],
        bundle: &Bundle,
        takes: &[Take],
        diagnosis: &Diagnosis<'_>,
    ) -> Result<Result<Vec<String>, String>> {
        let mut files = Script { name: self.name, bundle, takes, keep_secrets: self.keep_secrets }.files(diagnosis)?;
        let scratch = tempfile::tempdir()?;
        let trial = self.trial_suite(scratch.path(), &files)?;
        let failures = RefCell::new(Vec::new());
        let jobs = plan::jobs(&Vec::from_iter(&trial.scenarios), pins, 2, None);
        against_goldens(host, &trial, jobs, Pace::default(), true, |outcome| {
            if let Verdict::Failed(why) = &outcome.verdict {
                let text = format!("on {}, {}", outcome.job.version, failure::plain(outcome.job, why, ""));
                // The commands that a failure suggests would not find the scenario.
                let facts: Vec<_> = text.lines().filter(|line| !line.contains(" standstill ")).collect();
                failures.borrow_mut().push(facts.join("\n"));
            }
        })
        .await?;
        if let Some(failure) = failures.into_inner().into_iter().next() {
            return Ok(Err(failure));
        }
        for golden in trial.source.list("expected")? {
            let path = format!("expected/{golden}");
            files.extend(trial.source.read(&path)?.map(|text| (path, text.body)));
        }
        Ok(Ok(self.write(&files)?))
    }

    /// Has the real suite's settings, which shape both the cluster and the record.
    fn trial_suite(&self, folder: &Path, files: &[(String, String)]) -> Result<Suite> {
        let setup = self.suite.settings.setup.iter().map(|path| format!("manifests/{path}"));
        for path in setup.chain([settings::FILE.to_owned()]) {
            if let Some(text) = self.suite.source.read(&path)? {
                write_atomically(&folder.join(path), text.body)?;
            }
        }
        files.iter().try_for_each(|(path, body)| write_atomically(&folder.join(path), body))?;
        Suite::find(Some(folder), Scrutiny::Scenarios)
    }

    /// Writes all of the files or none.
    fn write(&self, files: &[(String, String)]) -> Result<Vec<String>, Fault> {
        let mut written = Vec::<PathBuf>::new();
        for (path, body) in files {
            let path = self.root.join(path);
            let taken = || Fault::new("this file has appeared meanwhile").at(Place::file(name_of(&path)));
            if let Err(fault) = write_new(&path, body).and_then(|is_new| is_new.ok_or_else(taken)) {
                written.iter().for_each(|path| drop(std::fs::remove_file(path)));
                return Err(fault);
            }
            written.push(path);
        }
        Ok(written.iter().map(|path| name_of(path)).collect())
    }
}
