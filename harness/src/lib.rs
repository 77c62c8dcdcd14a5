//! Reproduces stuck Kubernetes states on real clusters, and records what each version says.

#[doc(hidden)]
pub mod cli;
mod cluster;
mod error;
mod pins;
mod plan;
mod progress;
mod record;
mod report;
mod run;
mod suite;
mod text;
mod verdict;
mod version;
mod yaml;
