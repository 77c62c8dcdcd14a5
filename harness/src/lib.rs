//! Reproduces stuck Kubernetes states on real clusters, and records what each version says.

#[doc(hidden)]
pub mod cli;
mod cluster;
mod diff;
mod docs;
mod error;
mod explain;
mod pins;
mod plan;
mod progress;
mod record;
mod recorder;
mod report;
mod run;
mod suite;
mod text;
mod verdict;
mod version;
mod yaml;
