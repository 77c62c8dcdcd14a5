//! Results on standard output, and progress on standard error.

use std::collections::HashMap;
use std::io::Write;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use indicatif::{HumanBytes, ProgressBar, ProgressStyle};

use super::failure;
use super::style::{DIM, GREEN, RED, YELLOW};
use crate::error::Error;
use crate::progress::{Activity, Progress};
use crate::text::printable;
use crate::verdict::{Outcome, Verdict};

/// Writes to standard output, without styles where they are not wanted. A closed pipe is not an error.
pub fn print(text: impl std::fmt::Display) {
    write!(anstream::stdout(), "{text}").ok();
}

pub fn note(text: impl std::fmt::Display) {
    writeln!(anstream::stderr(), "{text}").ok();
}

pub fn error(error: &Error) {
    let red = RED.bold();
    match error {
        Error::Input(faults) => faults.iter().for_each(|fault| note(format_args!("{red}error{red:#}: {fault}"))),
        other => note(format_args!("{red}error{red:#}: {}", printable(&other.to_string()))),
    }
}

/// One status line at the foot of a terminal. Elsewhere, only the lines above it.
pub struct Terminal {
    status: ProgressBar,
    /// Bytes so far and in all, by file.
    downloads: Mutex<HashMap<String, (u64, u64)>>,
    backend: Mutex<Option<String>>,
}

impl Terminal {
    /// `total` is the number of outcomes to come, if the command has any.
    pub fn new(total: Option<usize>) -> Arc<Self> {
        let template = if total.is_some() {
            "{spinner} {pos}/{len} {elapsed} {wide_msg}"
        } else {
            "{spinner} {elapsed} {wide_msg}"
        };
        let style = ProgressStyle::with_template(template).expect("a valid template");
        let status = ProgressBar::new(total.unwrap_or_default() as u64).with_style(style);
        status.enable_steady_tick(Duration::from_millis(100));
        Arc::new(Self { status, downloads: Mutex::default(), backend: Mutex::default() })
    }

    pub fn progress(self: &Arc<Self>) -> Progress {
        let terminal = self.clone();
        Arc::new(move |activity| terminal.show(activity))
    }

    pub fn backend(&self) -> Option<String> {
        self.backend.lock().expect("never poisoned").clone()
    }

    /// Takes the status line away for good, before the last words or another program's turn.
    pub fn clear(&self) {
        self.status.finish_and_clear();
    }

    pub fn print(&self, text: impl std::fmt::Display) {
        self.status.suspend(|| print(text));
    }

    pub fn note(&self, text: &str) {
        self.status.suspend(|| note(format_args!("{DIM}{}{DIM:#}", printable(text))));
    }

    fn show(&self, activity: Activity) {
        match activity {
            Activity::Chosen(backend) => {
                self.note(&format!("backend: {backend}"));
                *self.backend.lock().expect("never poisoned") = Some(backend);
            }
            Activity::Downloading { file, bytes, total } => {
                let mut downloads = self.downloads.lock().expect("never poisoned");
                if downloads.insert(file.clone(), (bytes, total.unwrap_or(bytes))).is_none() {
                    self.note(&format!("downloading {file}"));
                }
                let (bytes, total) = downloads.values().fold((0, 0), |sum, one| (sum.0 + one.0, sum.1 + one.1));
                self.status.set_message(format!("downloading {} of {}", HumanBytes(bytes), HumanBytes(total)));
            }
            Activity::Downloaded { file } => self.status.set_message(format!("unpacked {file}")),
            Activity::Preparing(what) => {
                self.note(&what);
                self.status.set_message(what);
            }
            Activity::Starting(version, layout) => self.status.set_message(format!("starting {version} {layout}")),
            Activity::Ready(version, layout, took) => {
                self.note(&format!("{version} {layout} is ready after {:.1} s", took.as_secs_f64()));
                self.status.set_message("");
            }
        }
    }

    /// `flags` are those that a rerun needs again.
    pub fn outcome(&self, outcome: &Outcome, flags: &str) {
        let Outcome { job, verdict, elapsed, .. } = outcome;
        let took = format!(" {DIM}{:.1} s{DIM:#}\n", elapsed.as_secs_f64());
        let (word, style, rest) = match verdict {
            Verdict::Passed => ("PASS", GREEN, took),
            Verdict::Blessed => ("PASS", GREEN, format!(": golden written{took}")),
            Verdict::Skipped(reason) => ("SKIP", YELLOW, format!(": {}\n", printable(reason))),
            Verdict::Failed(why) => (
                "FAIL",
                RED.bold(),
                format!(": {}\n{}", printable(&failure::headline(*job, why)), failure::details(*job, why, flags)),
            ),
        };
        self.status.inc(1);
        self.print(format_args!("{style}{word}{style:#} {} {}{rest}", job.version, job.scenario.name));
    }
}
