//! What can stop a command, and the exit code of each kind of stop.

use std::fmt;

use crate::text::printable;

/// The result of anything that can stop a command.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a command could not do its work. A scenario that fails is an outcome, not an error.
#[derive(Debug, Clone, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An argument or a file is wrong.
    #[error("{}", .0.iter().map(Fault::to_string).collect::<Vec<_>>().join("\n"))]
    Input(Vec<Fault>),
    /// The cluster could not be set up, or a part of it died.
    #[error("{0}")]
    Setup(String),
    /// A step of a scenario failed, where a caller of the library needed it to pass.
    #[error("{0}")]
    Failed(String),
    /// A signal ended the run.
    #[error("interrupted")]
    Interrupted,
}

impl Error {
    pub(crate) fn input(message: impl Into<String>) -> Self {
        Fault::new(message).into()
    }

    pub(crate) fn setup(message: impl Into<String>) -> Self {
        Self::Setup(message.into())
    }

    pub(crate) fn exit(&self) -> Exit {
        match self {
            Self::Input(_) => Exit::BadInput,
            Self::Setup(_) => Exit::NoCluster,
            Self::Failed(_) => Exit::Failed,
            Self::Interrupted => Exit::Interrupted,
        }
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self::Input(vec![fault])
    }
}

/// Users' files are read through `Text`, so a bare I/O error is about the machine.
impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::setup(error.to_string())
    }
}

impl From<kube::Error> for Error {
    fn from(error: kube::Error) -> Self {
        Self::setup(match error {
            kube::Error::Api(status) => format!("the API server answered: {}", status.message),
            other => {
                let causes = std::iter::successors(Some(&other as &dyn std::error::Error), |error| error.source());
                format!("the API server did not answer: {}", causes.last().unwrap_or(&other))
            }
        })
    }
}

/// The documented exit codes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Held,
    Failed,
    BadInput,
    NoCluster,
    Interrupted,
    /// The status of the command that `exec` ran.
    Command(u8),
}

impl From<Exit> for std::process::ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(match exit {
            Exit::Held => 0,
            Exit::Failed => 1,
            Exit::BadInput => 2,
            Exit::NoCluster => 3,
            Exit::Interrupted => 130,
            Exit::Command(status) => status,
        })
    }
}

/// One thing that is wrong with the input.
///
/// It points at a line without quoting it, because the line may be part of a Secret.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fault {
    pub(crate) message: String,
    pub(crate) place: Option<Place>,
    pub(crate) help: Option<String>,
    /// What was written, and what was probably meant.
    pub(crate) typo: Option<Box<(String, String)>>,
}

impl Fault {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), place: None, help: None, typo: None }
    }

    pub(crate) fn at(mut self, place: Place) -> Self {
        self.place = Some(place);
        self
    }

    pub(crate) fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Adds "did you mean" if one of `known` is close to `word`.
    pub(crate) fn suggest(mut self, word: &str, known: impl IntoIterator<Item: AsRef<str>>) -> Self {
        let scored = known.into_iter().map(|name| (strsim::jaro_winkler(word, name.as_ref()), name));
        if let Some((0.8.., name)) = scored.max_by(|a, b| a.0.total_cmp(&b.0)) {
            self.message = format!("{}, did you mean `{}`?", self.message, name.as_ref());
            self.typo = Some(Box::new((word.to_owned(), name.as_ref().to_owned())));
        }
        self
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", printable(&self.message))?;
        if let Some(place) = &self.place {
            write!(f, "\n  ┌─ {place}")?;
        }
        if let Some(help) = &self.help {
            write!(f, "\n  = {}", printable(help))?;
        }
        Ok(())
    }
}

/// A file, and as much as is known of the position in it.
#[derive(Debug, Clone, Default, PartialEq, Eq, serde::Serialize)]
pub struct Place {
    pub file: String,
    pub line: Option<u64>,
    pub column: Option<u64>,
}

impl Place {
    pub fn file(file: impl Into<String>) -> Self {
        Self { file: file.into(), line: None, column: None }
    }

    pub fn line(file: impl Into<String>, line: u64) -> Self {
        Self { line: Some(line), ..Self::file(file) }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", printable(&self.file))?;
        self.line.iter().chain(&self.column).try_for_each(|number| write!(f, ":{number}"))
    }
}
