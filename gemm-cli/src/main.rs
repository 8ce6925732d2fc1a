//! The `static-gemm` command.

mod build;
mod check;
mod kernels;
mod select;

use std::process::ExitCode;

use clap::Parser;

/// Inspect, check, time and tune GEMM kernels.
#[derive(Parser)]
#[command(name = "static-gemm", version)]
enum Command {
    /// Run every kernel of a device on many cases, and compare every element with a reference
    Check(check::Args),
    /// Say which solution is chosen for a GEMM, and why
    Select(Box<select::Args>),
    /// Generate and compile the kernels that logic names
    Build(build::Args),
    /// List a target's embedded kernels with their resources
    Kernels(kernels::Args),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Check(args) => check::run(args),
        Command::Select(args) => select::run(*args),
        Command::Build(args) => build::run(&args).map(|()| ExitCode::SUCCESS),
        Command::Kernels(args) => kernels::run(&args).map(|()| ExitCode::SUCCESS),
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}
