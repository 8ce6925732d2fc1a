//! The `static-gemm` command.

mod check;

use std::process::ExitCode;

use clap::Parser;

/// Inspect, check, time and tune GEMM kernels.
#[derive(Parser)]
#[command(name = "static-gemm", version)]
enum Command {
    /// Run every kernel of a device on many cases, and compare every element with a reference
    Check(check::Args),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Check(args) => check::run(args),
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}
