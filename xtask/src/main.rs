//! `cargo xtask`: standstill's own command line, and this repository's benchmark.

mod bench;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    if std::env::args_os().nth(1).is_none_or(|command| command != "bench") {
        return standstill::cli::main();
    }
    bench::Arguments::parse_from(std::env::args_os().skip(1)).execute().map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
