//! The command line, tested as users meet it: the real binary against real clusters.

mod diff;
mod docs;
mod explain;
mod fixture;
mod forms;
mod record;
mod reports;
mod verdicts;
