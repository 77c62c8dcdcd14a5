//! Reproduces stuck Kubernetes states on real clusters, and records what each version says.
//!
//! Most of standstill is its command line. From Rust, [`Reproduction`] gives a test a cluster that is
//! stuck in a known way, and [`test_suite`] runs a suite under `cargo test`.
//!
//! ```no_run
//! use standstill::k8s_openapi::api::core::v1::PersistentVolumeClaim;
//! use standstill::kube::Api;
//!
//! # async fn example() -> Result<(), Box<dyn std::error::Error>> {
//! let stuck = standstill::Reproduction::of("no-default-class").k8s("1.34").start().await?;
//! let claim = Api::<PersistentVolumeClaim>::default_namespaced(stuck.client()).get("data").await?;
//! assert_eq!(claim.status.unwrap().phase.unwrap(), "Pending");
//! # Ok(())
//! # }
//! ```

#[doc(hidden)]
pub mod cli;
mod cluster;
mod diff;
mod docs;
mod error;
mod explain;
mod library;
mod pins;
mod plan;
mod progress;
mod record;
mod recorder;
mod report;
mod run;
mod runtime;
mod suite;
mod text;
mod verdict;
mod version;
mod yaml;

#[doc(hidden)]
pub use cluster::yardstick;
pub use error::{Error, Fault};
pub use library::{Reproduction, Stuck, test_suite};
pub use {k8s_openapi, kube};

/// Gives property tests the same cases on every run.
#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
