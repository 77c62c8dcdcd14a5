//! A scratch folder, and the real binary running in it.

use std::path::{Path, PathBuf};

use duct::Expression;

pub const BINARY: &str = env!("CARGO_BIN_EXE_standstill");

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub struct Folder(tempfile::TempDir);

impl Folder {
    /// Holds no suite, so commands use the built-in catalogue.
    pub fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A suite with the catalogue's manifests, the given scenarios, and no goldens.
    pub fn suite(scenarios: &[(&str, &str)]) -> Self {
        let folder = Self::empty();
        for entry in walkdir::WalkDir::new(repository().join("manifests")).into_iter().flatten() {
            if let Ok(contents) = std::fs::read(entry.path()) {
                folder.write(entry.path().strip_prefix(repository()).unwrap(), contents);
            }
        }
        for (name, body) in scenarios {
            folder.write(format!("scenarios/{name}.yaml"), format!("title: A test\nwhy: To test.\n{body}"));
        }
        folder
    }

    pub fn path(&self, relative: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(relative)
    }

    pub fn write(&self, relative: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        let path = self.path(relative);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
    }

    pub fn read(&self, relative: impl AsRef<Path>) -> String {
        fs_err::read_to_string(self.path(relative)).unwrap()
    }

    /// `standstill ARGUMENTS` in this folder. Where embedded can run it does, since it starts fastest.
    pub fn command(&self, arguments: &str) -> Expression {
        self.inside(&duct::cmd(BINARY, shell_words::split(arguments).unwrap()))
    }

    pub fn inside(&self, command: &Expression) -> Expression {
        let backend = if cfg!(all(target_os = "linux", target_arch = "x86_64")) { "embedded" } else { "kind" };
        let inherited = ["STANDSTILL_K8S", "GITHUB_ACTIONS", "GITHUB_STEP_SUMMARY", "CLICOLOR_FORCE"];
        let command = command.dir(self.0.path()).env("STANDSTILL_BACKEND", backend);
        inherited.iter().fold(command, |command, name| command.env_remove(name))
    }

    pub fn run(&self, arguments: &str) -> Ran {
        Ran::of(&self.command(arguments))
    }
}

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn of(command: &Expression) -> Self {
        command.stdin_null().stdout_capture().stderr_capture().unchecked().run().unwrap().into()
    }

    #[track_caller]
    pub fn exits(&self, code: i32) -> &Self {
        assert_eq!(self.code, Some(code), "{}{}", self.stdout, self.stderr);
        self
    }

    /// On either stream.
    #[track_caller]
    pub fn says(&self, text: &str) -> &Self {
        assert!(self.has(text), "`{text}` is not in:\n{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn never_says(&self, text: &str) -> &Self {
        assert!(!self.has(text), "`{text}` is in:\n{}{}", self.stdout, self.stderr);
        self
    }

    fn has(&self, text: &str) -> bool {
        self.stdout.contains(text) || self.stderr.contains(text)
    }
}

impl From<std::process::Output> for Ran {
    fn from(output: std::process::Output) -> Self {
        let [stdout, stderr] = [output.stdout, output.stderr].map(String::from_utf8_lossy_owned);
        Self { code: output.status.code(), stdout, stderr }
    }
}
