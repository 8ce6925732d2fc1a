//! The `static-gemm` command.

mod assemble;
mod bench;
mod build;
mod check;
mod devices;
mod kernels;
mod measure;
mod peer;
mod report;
mod select;
mod shapes;
#[cfg(test)]
mod tests;
mod tune;

use std::process::ExitCode;

use clap::Parser;

/// Inspect, check, time and tune GEMM kernels.
#[derive(Parser)]
#[command(name = "static-gemm", version)]
enum Command {
    /// List the devices, whether each is supported, and why not
    Devices(devices::Args),
    /// Run every kernel of a device on many cases, and compare every element with a reference
    Check(check::Args),
    /// Say which solution is chosen for a GEMM, and why
    Select(Box<select::Args>),
    /// Verify and time GEMMs, beside the vendor's library
    Bench(bench::Args),
    /// Time the kernels on your shapes, and write measured logic
    Tune(tune::Args),
    /// Generate and compile the kernels that logic names
    Build(build::Args),
    /// List a target's embedded kernels with their resources
    Kernels(kernels::Args),
    /// The process in which `bench` and `tune` run kernels
    #[command(hide = true)]
    Worker,
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Devices(args) => devices::run(args),
        Command::Check(args) => check::run(args),
        Command::Select(args) => select::run(*args),
        Command::Bench(args) => bench::run(args),
        Command::Tune(args) => tune::run(args),
        Command::Worker => Ok(measure::worker::run()),
        Command::Build(args) => build::run(&args).map(|()| ExitCode::SUCCESS),
        Command::Kernels(args) => kernels::run(&args).map(|()| ExitCode::SUCCESS),
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}
