//! `static-gemm check`: runs the conformance suite on a device.

use std::io;
use std::num::NonZero;
use std::process::ExitCode;
use std::sync::Mutex;
use std::time::Instant;

use anyhow::{Result, bail};
use indicatif::ProgressBar;
use static_gemm::{Device, DeviceId, Library, SelectError};
use static_gemm_check::{Event, Level, Outcome, Suite, Verdict};

#[derive(clap::Args)]
pub struct Args {
    /// cpu, hip:N, cuda:N or opencl:N [default: the best one]
    #[arg(long)]
    device: Option<DeviceId>,
    /// Twice the cases, and those that need gigabytes of memory
    #[arg(long, conflicts_with = "quick")]
    thorough: bool,
    /// Only a few tiny cases for each kernel: for simulators, memory checkers and slow devices
    #[arg(long)]
    quick: bool,
    /// Only kernels whose name or symbol contains one of these
    #[arg(long, value_name = "TEXT", value_delimiter = ',')]
    kernel: Vec<String>,
    /// Only these checks, such as edges/3, or the groups that start so, such as batch
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    case: Vec<String>,
    /// How many checks run at once. With 1, a fault of the device is blamed on the right one [default: the cores]
    #[arg(long)]
    jobs: Option<NonZero<usize>>,
    /// Name each check on stderr as it starts, to find one that hangs
    #[arg(long)]
    verbose: bool,
    /// Write a row for every check
    #[arg(long)]
    csv: bool,
}

/// How many of one kernel's failures are described in full.
const DESCRIBED: usize = 3;

fn row(Outcome { name, kernel, split_k, description, verdict }: &Outcome) -> [String; 6] {
    let (word, detail) = match verdict {
        Verdict::Passed => ("passed", ""),
        Verdict::Failed(detail) => ("failed", detail.as_str()),
        Verdict::Skipped(reason) => ("skipped", reason.as_str()),
    };
    [name, kernel.unwrap_or(""), &split_k.to_string(), word, description, detail].map(str::to_owned)
}

pub fn run(args: Args) -> Result<ExitCode> {
    let device = args.device.map_or_else(Device::best, Device::open)?;
    let target = device.hardware().target;
    if Library::builtin().kernels(target).next().is_none() {
        bail!(SelectError::NoTarget { target });
    }
    let mut suite = Suite { kernels: args.kernel, cases: args.case, ..Suite::new(device, Library::builtin()) };
    suite.level =
        [Level::Default, Level::Quick, Level::Thorough][usize::from(args.quick) + 2 * usize::from(args.thorough)];
    suite.jobs = args.jobs.map_or(suite.jobs, NonZero::get);
    let kernels = suite.chosen_kernels().len();
    if kernels == 0 {
        bail!("no kernel's name contains that; `static-gemm kernels --target {target}` lists them");
    }

    let (start, bar, outcomes) = (Instant::now(), ProgressBar::no_length(), Mutex::new(Vec::<Outcome>::new()));
    let report = suite.run(&|event| match event {
        Event::Counted(total) => bar.set_length(total as u64),
        Event::Started(Outcome { name, kernel, split_k, description, .. }) if args.verbose => {
            bar.suspend(|| eprintln!("{name} {} split_k {split_k}: {description}", kernel.unwrap_or("-")));
        }
        Event::Started(_) => {}
        Event::Finished(outcome) => {
            bar.inc(1);
            let mut kept = outcomes.lock().expect("printing does not panic");
            if args.csv || outcome.verdict != Verdict::Passed {
                kept.push(outcome.clone());
                let of_kernel = || kept.iter().filter(|other| other.kernel == outcome.kernel).count();
                if !args.csv && (outcome.kernel.is_none() || kernels == 1 || of_kernel() <= DESCRIBED) {
                    bar.suspend(|| println!("{outcome}"));
                }
            }
        }
    });
    bar.finish_and_clear();

    let summary = format!("{} on {} in {:.1?}, for {kernels} kernels", report.summary(), suite.device, start.elapsed());
    if args.csv {
        let mut writer = csv::Writer::from_writer(io::stdout().lock());
        writer.write_record(["check", "kernel", "split_k", "result", "problem", "detail"])?;
        outcomes.into_inner()?.iter().try_for_each(|outcome| writer.write_record(row(outcome)))?;
        writer.flush()?;
        eprintln!("{summary}");
    } else {
        for kernel in suite.chosen_kernels() {
            let failed = report.failed.iter().filter(|outcome| outcome.kernel == Some(kernel.name()));
            let names: Vec<_> = failed.map(|outcome| outcome.name.as_str()).collect();
            if !names.is_empty() {
                println!("{} ({}) failed {}: {}", kernel.name(), kernel.config(), names.len(), names.join(" "));
            }
        }
        println!("{summary}");
    }
    match (report.is_success(), report.failed.is_empty()) {
        (true, _) => Ok(ExitCode::SUCCESS),
        (_, true) => bail!("no check ran; see whether `--case` names a group of this level"),
        _ => bail!("{} checks failed; repeat one with `--kernel NAME --case NAME`", report.failed.len()),
    }
}
