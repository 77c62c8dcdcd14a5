//! Where a suite's files come from: a folder, or the catalogue that is compiled in.

use std::path::{Component, Path, PathBuf};

use include_dir::{Dir, DirEntry, include_dir};

use crate::error::{Fault, Place};
use crate::text::Text;

static BUILT_IN: [(&str, Dir); 3] = [
    ("scenarios", include_dir!("$CARGO_MANIFEST_DIR/scenarios")),
    ("manifests", include_dir!("$CARGO_MANIFEST_DIR/manifests")),
    ("expected", include_dir!("$CARGO_MANIFEST_DIR/expected")),
];

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Source {
    /// A canonical path.
    Folder(PathBuf),
    BuiltIn,
}

impl Source {
    /// `dir` if given, else the nearest suite at or above the current folder, else the catalogue.
    pub fn find(dir: Option<&Path>) -> Result<Self, Fault> {
        let Some(dir) = dir else {
            let here = std::env::current_dir().unwrap_or_default();
            // Many projects have a `scenarios/` of some other kind.
            let marks = ["manifests", "expected", super::settings::FILE];
            let is_suite =
                |dir: &&Path| dir.join("scenarios").is_dir() && marks.iter().any(|mark| dir.join(mark).exists());
            return Ok(here.ancestors().find(is_suite).map_or(Self::BuiltIn, |dir| Self::Folder(dir.to_owned())));
        };
        match dir.canonicalize() {
            Ok(dir) if dir.join("scenarios").is_dir() => Ok(Self::Folder(dir)),
            _ => Err(Fault::new("this is not a suite: it has no `scenarios/` folder")
                .at(Place::file(dir.display().to_string()))
                .help("`standstill init` starts one")),
        }
    }

    /// The YAML and JSON files below `folder`, relative to it and sorted. Hidden files do not count.
    pub fn list(&self, folder: &str) -> Result<Vec<String>, Fault> {
        let mut paths = Vec::new();
        match self {
            Self::BuiltIn => built_in(folder).into_iter().for_each(|dir| walk(dir, &mut paths)),
            Self::Folder(root) if root.join(folder).exists() => {
                let root = root.join(folder);
                let entries = walkdir::WalkDir::new(&root).min_depth(1).follow_links(true).into_iter();
                for entry in entries.filter_entry(|entry| !entry.file_name().to_string_lossy().starts_with('.')) {
                    let entry = entry.map_err(|error| Fault::new(error.to_string()))?;
                    paths.extend(entry.path().strip_prefix(&root).map(Path::to_owned));
                }
            }
            Self::Folder(_) => {}
        }
        paths.retain(|path| is_data(path));
        paths.sort();
        Ok(paths.iter().map(|path| path.to_string_lossy().into_owned()).collect())
    }

    /// Reads `path`, which must stay inside the suite, also through links. `None` if there is no such file.
    pub fn read(&self, path: &str) -> Result<Option<Text>, Fault> {
        let outside = || Fault::new(format!("`{path}` leads outside the suite"));
        if !Path::new(path).components().all(|part| matches!(part, Component::Normal(_))) || path.contains("//") {
            return Err(outside().help("write the path without `..`, starting below its folder"));
        }
        match self {
            Self::BuiltIn => {
                let file = path.split_once('/').and_then(|(folder, rest)| built_in(folder)?.get_file(rest));
                file.map(|file| Text::read(path.to_owned(), file.contents())).transpose()
            }
            Self::Folder(root) => match root.join(path).canonicalize() {
                Ok(real) if !real.starts_with(root) => {
                    Err(outside().help("it is a link: copy the file into the suite"))
                }
                Err(error) if error.kind() == std::io::ErrorKind::NotFound => Ok(None),
                _ => Text::open(&root.join(path)).map(Some),
            },
        }
    }

    /// The suite's folder. In place of the catalogue's, the current one.
    pub fn root(&self) -> std::io::Result<PathBuf> {
        match self {
            Self::Folder(root) => Ok(root.clone()),
            Self::BuiltIn => std::env::current_dir(),
        }
    }

    /// What messages call the file at `path`.
    pub fn name(&self, path: &str) -> String {
        match self {
            Self::BuiltIn => path.to_owned(),
            Self::Folder(root) => crate::text::name_of(&root.join(path)),
        }
    }
}

/// Whether the ending is one that `kubectl apply -f FOLDER` reads.
pub fn is_data(path: &Path) -> bool {
    path.extension()
        .is_some_and(|ending| ["yaml", "yml", "json"].iter().any(|known| ending.eq_ignore_ascii_case(known)))
}

fn built_in(folder: &str) -> Option<&'static Dir<'static>> {
    BUILT_IN.iter().find(|(name, _)| *name == folder).map(|(_, dir)| dir)
}

fn walk(dir: &Dir, paths: &mut Vec<PathBuf>) {
    for entry in dir.entries() {
        match entry {
            DirEntry::Dir(dir) => walk(dir, paths),
            DirEntry::File(file) => paths.push(file.path().to_owned()),
        }
    }
}
