//! The catalogue, one test for each scenario.

fn main() -> std::process::ExitCode {
    standstill::test_suite(env!("CARGO_MANIFEST_DIR"))
}
