//! A Markdown file: what its blocks ask for, and what it becomes with the answers.

use std::io::Read;
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8, UTF_16BE};

use super::Answer;
use super::markdown::{self, Block, MARKER};
pub use super::marker::Request;
use crate::error::{Error, Fault, Place, Result};
use crate::suite::Suite;
use crate::text::{MAX_FILE_BYTES, Text, write_atomically};
use crate::version::Version;

pub struct Page<'a> {
    path: PathBuf,
    pub text: Text,
    /// The encoding that the file's byte-order mark names, if it has one.
    marked: Option<&'static Encoding>,
    blocks: Vec<(Block, Request<'a>)>,
}

/// The Markdown files below `folder` that seem to have markers, sorted.
pub fn discover(folder: &Path) -> Result<Vec<PathBuf>, Fault> {
    let is_foreign = |name: &str| name.starts_with('.') || ["target", "node_modules"].contains(&name);
    let is_markdown =
        |ending: &std::ffi::OsStr| ["md", "markdown"].iter().any(|known| ending.eq_ignore_ascii_case(known));
    let entries = walkdir::WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    let mut paths = Vec::new();
    for entry in entries.filter_entry(|entry| !is_foreign(&entry.file_name().to_string_lossy())) {
        let entry = entry.map_err(|error| Fault::new(error.to_string()))?;
        // Files that are none of our business need not be well-formed.
        if entry.file_type().is_file()
            && entry.path().extension().is_some_and(is_markdown)
            && MARKER.is_match(&UTF_8.decode(&head(entry.path(), MAX_FILE_BYTES)?).0)
        {
            paths.push(entry.into_path());
        }
    }
    Ok(paths)
}

fn head(path: &Path, length: u64) -> Result<Vec<u8>, Fault> {
    let mut bytes = Vec::new();
    let read = fs_err::File::open(path).and_then(|file| file.take(length).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|error| Fault::new(error.to_string()))
}

impl<'a> Page<'a> {
    /// Fails with the fault of every marker, not only the first. Blocks that pin no version get `version`.
    pub fn open(path: &Path, suite: &'a Suite, version: Version) -> Result<Self> {
        let text = Text::open(path)?;
        if text.body.contains('\0') {
            return Err(Fault::new("this is not text").at(Place::file(text.name)).help("save it as UTF-8").into());
        }
        let marked = Encoding::for_bom(&head(path, 3)?).map(|(encoding, _)| encoding);
        let (mut blocks, mut faults) = (Vec::new(), Vec::new());
        for block in markdown::blocks(&text)? {
            match Request::parse(&block, suite, version) {
                Ok(request) => blocks.push((block, request)),
                Err(fault) => faults.push(fault),
            }
        }
        if faults.is_empty() { Ok(Self { path: path.into(), text, marked, blocks }) } else { Err(Error::Input(faults)) }
    }

    pub fn requests(&self) -> impl Iterator<Item = (&Place, &Request<'a>)> {
        self.blocks.iter().map(|(block, request)| (&block.place, request))
    }

    /// For each block, its new contents if its answer makes the old ones out of date.
    pub fn changes(&self, answers: &[Answer]) -> Vec<Option<String>> {
        let change = |((block, _), answer): (&(Block, _), &Answer)| {
            let Answer::Fresh { body, caption } = answer else { return None };
            let old = block.contents(&self.text.body);
            let below = old.trim_start().strip_prefix(body.trim_end()).map(str::trim);
            let holds = below.is_some_and(|below| caption.map_or(below.is_empty(), |new| new.can_leave(below)));
            let caption = caption.map_or_default(|caption| format!("{caption}\n\n"));
            (!holds).then(|| format!("\n{body}\n{caption}"))
        };
        self.blocks.iter().zip(answers).map(change).collect()
    }

    pub fn with(&self, changes: Vec<Option<String>>) -> String {
        let changed = self.blocks.iter().zip(changes).filter_map(|((block, _), change)| Some((block, change?)));
        markdown::splice(&self.text.body, changed)
    }

    /// Writes `body` in the encoding that the file has.
    pub fn save(&self, body: &str) -> Result<(), Fault> {
        // Clusters take long enough for an author to go on typing.
        if Text::open(&self.path)?.body != self.text.body {
            let fault = Fault::new("the file was edited while its blocks were being made, and is left as it is");
            return Err(fault.at(Place::file(&self.text.name)).help("run `standstill docs` again"));
        }
        let Some(encoding) = self.marked else { return write_atomically(&self.path, body) };
        let body = format!("\u{feff}{body}");
        if encoding == UTF_8 {
            return write_atomically(&self.path, body);
        }
        let bytes = if encoding == UTF_16BE { u16::to_be_bytes } else { u16::to_le_bytes };
        write_atomically(&self.path, body.encode_utf16().flat_map(bytes).collect::<Vec<_>>())
    }
}
