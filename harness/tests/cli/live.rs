//! A run that is still going, with a cache of its own so that its processes and files can be told from others'.

use std::io::{BufRead, BufReader, PipeReader, Read};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use duct::Expression;
use rustix::process::{Pid, Signal};

use crate::fixture::{Folder, Ran};

/// The user's cache, filled with what the newest version needs.
pub static WARM: LazyLock<PathBuf> = LazyLock::new(|| {
    Folder::empty().run("prepare").exits(0);
    std::env::var_os("STANDSTILL_CACHE").map_or_else(|| dirs::cache_dir().unwrap().join("standstill"), PathBuf::from)
});

/// Never ends by itself within a test's time.
pub const LONG_HOLD: &str = "
steps:
  - apply: claims/data.yaml
  - stuck: {pvc/data: {}}
    hold: 10m
";

pub struct Cache(Folder);

impl Cache {
    pub fn cold() -> Self {
        Self(Folder::empty())
    }

    pub fn warm() -> Self {
        let cache = Self::cold();
        std::os::unix::fs::symlink(WARM.join("packages"), cache.path().join("packages")).unwrap();
        cache
    }

    pub fn path(&self) -> PathBuf {
        self.0.path(".").canonicalize().unwrap()
    }

    pub fn used_by(&self, command: &Expression) -> Expression {
        command.env("STANDSTILL_CACHE", self.path())
    }

    pub fn entries(&self, folder: &str) -> Vec<String> {
        let entries = std::fs::read_dir(self.path().join(folder)).into_iter().flatten().flatten();
        entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect()
    }

    #[track_caller]
    pub fn assert_nothing_is_left(&self) {
        assert_eq!(processes_in(&self.path()), []);
        assert_eq!(self.entries("runs"), [""; 0]);
    }

    pub fn component(&self, name: &str) -> Pid {
        processes_in(&self.path()).into_iter().find(|(_, program)| program == name).expect("the component runs").0
    }
}

/// The processes whose working folder is below `folder`, each with its program's name.
pub fn processes_in(folder: &Path) -> Vec<(Pid, String)> {
    let inspect = |entry: std::fs::DirEntry| {
        let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        let program = std::fs::read_link(entry.path().join("exe")).ok()?.file_name()?.to_str()?.to_owned();
        std::fs::read_link(entry.path().join("cwd")).ok()?.starts_with(folder).then_some((pid, program))
    };
    std::fs::read_dir("/proc").unwrap().flatten().filter_map(inspect).collect()
}

pub fn signal(pid: Pid, signal: Signal) {
    rustix::process::kill_process(pid, signal).unwrap();
}

pub struct Live {
    handle: duct::Handle,
    output: BufReader<PipeReader>,
    said: String,
}

impl Live {
    pub fn start(command: &Expression) -> Self {
        let (output, input) = std::io::pipe().unwrap();
        let handle = command.stdin_null().stderr_to_stdout().stdout_file(input).unchecked().start().unwrap();
        Self { handle, output: BufReader::new(output), said: String::new() }
    }

    #[track_caller]
    pub fn until_it_says(mut self, text: &str) -> Self {
        while !self.said.contains(text) {
            assert_ne!(self.output.read_line(&mut self.said).unwrap(), 0, "it ended without `{text}`:\n{}", self.said);
        }
        self
    }

    pub fn pid(&self) -> Pid {
        Pid::from_raw(self.handle.pids()[0].cast_signed()).unwrap()
    }

    #[track_caller]
    pub fn ends_within(mut self, seconds: u64) -> Ran {
        let ended = self.handle.wait_timeout(Duration::from_secs(seconds)).unwrap();
        let code = ended.unwrap_or_else(|| panic!("still running after {seconds} s:\n{}", self.said)).status.code();
        self.output.read_to_string(&mut self.said).unwrap();
        Ran { code, stdout: std::mem::take(&mut self.said), stderr: String::new() }
    }
}

impl Drop for Live {
    fn drop(&mut self) {
        if self.handle.try_wait().is_ok_and(|ended| ended.is_none()) {
            signal(self.pid(), Signal::TERM);
            self.handle.wait().ok();
        }
    }
}
