//! The files, folders and standard input that `-f` names.

use std::path::{Path, PathBuf};

use crate::error::{Error, Fault, Place, Result};
use crate::suite::manifest::{Document, Manifest, too_many};
use crate::suite::source::is_data;
use crate::text::{Text, name_of};
use crate::yaml::MAX_OBJECTS;

pub struct Input {
    manifests: Vec<Manifest>,
}

impl Input {
    /// Fails with the first fault of every file that has one.
    pub fn read(paths: &[PathBuf], recursive: bool) -> Result<Self> {
        let (mut manifests, mut faults, mut count) = (Vec::new(), Vec::new(), 0);
        for file in paths.iter().flat_map(|path| files(path, recursive)) {
            match file.and_then(|file| text(&file)).and_then(Manifest::parse_part) {
                Ok(manifest) => {
                    count += manifest.documents.len();
                    if count > MAX_OBJECTS {
                        return Err(too_many(Place::file(manifest.text.name)).into());
                    }
                    manifests.push(manifest);
                }
                Err(fault) => faults.push(fault),
            }
        }
        if faults.is_empty() && count == 0 {
            faults.extend(paths.iter().map(|path| nothing_in(path, recursive)));
        }
        if faults.is_empty() { Ok(Self { manifests }) } else { Err(Error::Input(faults)) }
    }

    pub fn documents(&self) -> impl Iterator<Item = &Document> {
        self.manifests.iter().flat_map(|manifest| &manifest.documents)
    }

    /// Where the object that starts at `place` has the field at `path`.
    pub fn locate(&self, place: &Place, path: &str) -> Place {
        let manifest = self.manifests.iter().find(|manifest| manifest.text.name == place.file);
        manifest.map_or_else(|| place.clone(), |manifest| manifest.text.locate(place, path))
    }
}

/// As with kubectl, a file's ending matters only inside a folder.
fn files(path: &Path, recursive: bool) -> Vec<Result<PathBuf, Fault>> {
    if !path.is_dir() {
        return vec![Ok(path.to_owned())];
    }
    let walk = walkdir::WalkDir::new(path).min_depth(1).max_depth(if recursive { usize::MAX } else { 1 });
    let entries = walk.sort_by_file_name().into_iter();
    entries
        .filter_entry(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
        .map(|entry| entry.map(walkdir::DirEntry::into_path).map_err(|error| Fault::new(error.to_string())))
        .filter(|file| file.as_ref().map_or(true, |file| is_data(file) && !file.is_dir()))
        .collect()
}

fn text(file: &Path) -> Result<Text, Fault> {
    let unrendered = |what: &str, command: &str| {
        let fault = Fault::new(format!("this is {what}, not a manifest")).at(Place::file(name(file)));
        Err(fault.help(format!("render it first: {command} | standstill record -f -")))
    };
    match file.to_string_lossy() {
        path if path == "-" => Text::read(name(file), std::io::stdin().lock()),
        path if path.starts_with("https://") || path.starts_with("http://") => unrendered("an address", "curl -L URL"),
        _ if file.ends_with("kustomization.yaml") => unrendered("a kustomization", "kubectl kustomize FOLDER"),
        _ if file.ends_with("Chart.yaml") => unrendered("a Helm chart", "helm template FOLDER"),
        _ => Text::open(file),
    }
}

fn name(path: &Path) -> String {
    if path == Path::new("-") { "<stdin>".into() } else { name_of(path) }
}

fn nothing_in(path: &Path, recursive: bool) -> Fault {
    let fault = Fault::new("there are no objects to apply").at(Place::file(name(path)));
    if path.is_dir() && !recursive { fault.help("`-R` also reads the folders inside it") } else { fault }
}
