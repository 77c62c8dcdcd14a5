//! standstill from Rust: a stuck cluster for someone's own test, and a suite as `cargo test` tests.

mod stuck;
mod trials;

pub use self::stuck::{Reproduction, Stuck};
pub use self::trials::test_suite;
