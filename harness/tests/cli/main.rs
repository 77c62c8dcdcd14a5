//! The command line, tested as users meet it: the real binary against real clusters.

mod diff;
mod docs;
mod exec;
mod explain;
mod fixture;
mod forms;
mod record;
mod reports;
mod suites;
mod verdicts;

// These inject faults into the embedded backend's processes.
#[cfg(target_os = "linux")]
mod components;
#[cfg(target_os = "linux")]
mod downloads;
#[cfg(target_os = "linux")]
mod interruption;
#[cfg(target_os = "linux")]
mod isolation;
#[cfg(target_os = "linux")]
mod kind;
#[cfg(target_os = "linux")]
mod live;
#[cfg(target_os = "linux")]
mod node_changes;
