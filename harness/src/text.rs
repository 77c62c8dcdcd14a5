//! Text on its way in from users' files, and on its way out to files and terminals.

use std::borrow::Cow;
use std::io::{self, Read, Write};
use std::path::Path;

use crate::error::{Fault, Place};

/// Several times the size of the largest Helm charts with their CRDs.
pub const MAX_FILE_BYTES: u64 = 64 << 20;

/// The decoded contents of a file, and the name that messages call it by.
#[derive(Debug, Clone)]
pub struct Text {
    pub name: String,
    pub body: String,
}

impl Text {
    pub fn open(path: &Path) -> Result<Self, Fault> {
        let name = name_of(path);
        match std::fs::File::open(path) {
            Ok(file) => Self::read(name, file),
            Err(error) => Err(unreadable(name, &error)),
        }
    }

    /// Reads UTF-8, or UTF-16 where a byte-order mark says so.
    pub fn read(name: String, reader: impl Read) -> Result<Self, Fault> {
        let mut bytes = Vec::new();
        if let Err(error) = reader.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes) {
            return Err(unreadable(name, &error));
        }
        if bytes.len() as u64 > MAX_FILE_BYTES {
            let message = format!("the file is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20);
            return Err(Fault::new(message).at(Place::file(name)));
        }
        let (body, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        if malformed {
            let before = body.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
            let place = Place::line(name, before.matches('\n').count() as u64 + 1);
            return Err(Fault::new("the file is not valid UTF-8").at(place).help("save it as UTF-8"));
        }
        Ok(Self { name, body: body.into_owned() })
    }

    /// The line of a field such as `spec.ports[0].name`, as far as its keys are found in turn from `start` on.
    pub fn locate(&self, start: &Place, path: &str) -> Place {
        let mut line = start.line.unwrap_or(1);
        for key in path.split('.').filter_map(|key| key.split('[').next()).filter(|key| !key.is_empty()) {
            let spellings = [format!("{key}:"), format!("{key}\":")];
            let rest = (1..).zip(self.body.lines()).skip_while(|(number, _)| *number < line);
            let mut document = rest.take_while(|(_, text)| !text.starts_with("---"));
            let found = document.find(|(_, text)| spellings.iter().any(|spelling| text.contains(spelling)));
            line = found.map_or(line, |(number, _)| number);
        }
        Place::line(&self.name, line)
    }
}

/// What messages call a file: its path from the current folder, if it is below that.
pub fn name_of(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).display().to_string()
}

fn unreadable(name: String, error: &io::Error) -> Fault {
    Fault::new(format!("cannot read the file: {error}")).at(Place::file(name))
}

/// Replaces a file so that it is wholly old or wholly new, whenever the process dies.
pub fn write_atomically(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Fault> {
    let write = || {
        // Through a link, it is the file behind it that users mean.
        let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let folder = path.parent().unwrap_or(&path);
        std::fs::create_dir_all(folder)?;
        let plain = std::os::unix::fs::PermissionsExt::from_mode(0o666);
        let mut draft = tempfile::Builder::new().permissions(plain).tempfile_in(folder)?;
        if let Ok(old) = path.metadata() {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.write_all(contents.as_ref())?;
        draft.as_file().sync_all()?;
        draft.persist(&path)?;
        io::Result::Ok(())
    };
    write().map_err(|error| unwritable(path, &error))
}

/// Writes a file unless there is one, and says whether it did. A file that cannot be finished is removed.
pub fn write_new(path: &Path, contents: &str) -> Result<bool, Fault> {
    match std::fs::create_dir_all(path.with_file_name("")).and_then(|()| std::fs::File::create_new(path)) {
        Ok(mut file) => {
            file.write_all(contents.as_bytes()).map(|()| true).inspect_err(|_| drop(std::fs::remove_file(path)))
        }
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists && path.is_file() => Ok(false),
        Err(error) => Err(error),
    }
    .map_err(|error| unwritable(path, &error))
}

fn unwritable(path: &Path, error: &io::Error) -> Fault {
    Fault::new(format!("cannot write the file: {error}")).at(Place::file(name_of(path)))
}

/// Spells out control characters, so that text from a cluster or a file cannot drive a terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    let drives = |c: char| c.is_control() && c != '\n' && c != '\t';
    if !text.contains(drives) {
        return text.into();
    }
    let spell = |c: char| if drives(c) { c.escape_default().to_string() } else { c.to_string() };
    text.chars().map(spell).collect()
}

/// Compiles a regular expression that is a part of the source.
pub fn pattern(source: &str) -> regex::Regex {
    regex::Regex::new(source).expect("a valid pattern")
}

/// The end of a log, indented to stand under an error message.
pub fn tail(log: &str) -> String {
    let mut lines = Vec::new();
    for line in log.lines().filter(|line| !line.trim().is_empty()) {
        // A Go stack trace would push the cause out. Each frame is a function, and below it its place.
        if line.starts_with('\t') && (line.contains(".go:") || line.contains(".s:")) {
            lines.pop();
        } else {
            lines.push(line);
        }
    }
    lines[lines.len().saturating_sub(15)..].iter().flat_map(|line| ["\n  | ", line]).collect()
}

/// Gives a type that has `FromStr` and `Display` the same form in YAML, JSON and the schema.
macro_rules! written_as_text {
    ($type:ty) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                String::deserialize(input)?.parse().map_err(serde::de::Error::custom)
            }
        }

        impl schemars::JsonSchema for $type {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                String::json_schema(generator)
            }
        }
    };
}
pub(crate) use written_as_text;

#[cfg(test)]
mod tests {
    #[test]
    fn a_stack_trace_does_not_hide_the_cause() {
        let trace = "main.run\n\tapp/main.go:25\n".repeat(20) + "runtime.goexit\n\truntime/asm_amd64.s:1693\n";
        assert_eq!(super::tail(&format!("starting\nerror: no room\n{trace}")), "\n  | starting\n  | error: no room");
    }
}
