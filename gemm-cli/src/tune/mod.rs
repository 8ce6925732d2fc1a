//! `static-gemm tune`.
//!
//! Every timing goes into a [`Journal`] as soon as it is taken. The logic is then made from the journal alone, which is
//! why a run can be stopped and resumed, and the constants refitted with no device.

mod catalog;
mod fit;
mod journal;
mod logic;
mod random;
mod search;
mod summary;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use static_gemm::Library;

use crate::measure::{Entrant, Failure, Machine, Method, Session, Setup, own_kernels, seconds};
use crate::report::progress;
use crate::shapes::{self, Shape};
use catalog::Catalog;
use journal::{Journal, Role, Timing};
use logic::Output;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("work").required(true).multiple(true))]
pub struct Args {
    /// A CSV of shapes, a log of rocBLAS, hipBLASLt or static-gemm, or a TunableOp file; may be repeated
    #[arg(long, value_name = "FILE", group = "work")]
    shapes: Vec<PathBuf>,
    /// The folder for the logic, the timings and any new kernels. What is there is kept and merged
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Stop after this long, with the best that was found. Run it again to go on
    #[arg(long, default_value = "600", value_parser = seconds)]
    seconds: Duration,
    /// Also generate, compile and time new kernels, at most so many. For a GPU this needs clang-22, and on NVIDIA ptxas
    #[arg(long, value_name = "COUNT", requires = "shapes", num_args = 0..=1, default_missing_value = "1000")]
    search: Option<usize>,
    /// Also time this many random shapes, which improve the cost model and get no exact size
    #[arg(long, value_name = "COUNT", group = "work", value_parser = clap::value_parser!(u32).range(..=100_000))]
    random: Option<u32>,
    /// Judge the result on these shapes, which take no part in tuning
    #[arg(long, value_name = "FILE", group = "work")]
    held_out: Vec<PathBuf>,
    /// The same with this many random shapes
    #[arg(long, value_name = "COUNT", group = "work", value_parser = clap::value_parser!(u32).range(..=100_000))]
    held_out_random: Option<u32>,
    /// Give every f32 and c32 shape this precision, in place of its own: full, bf16x3 or tf32
    #[arg(long, value_parser = shapes::precision, conflicts_with = "refit")]
    precision: Option<static_gemm::Precision>,
    /// Time even the kernels that the cost model puts far behind
    #[arg(long)]
    all_kernels: bool,
    /// Write logic for every device with this architecture, and not only for this model
    #[arg(long)]
    any_device: bool,
    /// The file of timings [default: one for each device, in --out]
    #[arg(long, value_name = "FILE")]
    timings: Option<PathBuf>,
    /// Use no device: make the logic again from this file of timings
    #[arg(long, value_name = "FILE", group = "work",
          conflicts_with_all = ["shapes", "random", "held_out", "held_out_random", "timings", "device"])]
    refit: Option<PathBuf>,
    /// Print CSV, with the summary on standard error
    #[arg(long)]
    csv: bool,
    #[command(flatten)]
    setup: Setup,
}

/// A kernel is not timed if the model gives it more than this many times the best prediction, plus the margin.
const HOPELESS: u64 = 3;
const HOPELESS_MARGIN_NS: u64 = 20_000;

/// The part of the time that is left for fitting.
const FIT_SHARE: f64 = 0.1;

struct Tuner<'a> {
    args: &'a Args,
    session: Session,
    journal: &'a mut Journal,
    catalog: &'a mut Catalog,
    work: &'a [(Shape, Role)],
    deadline: Instant,
    /// The places in `work` of shapes with a candidate that could not run. They are not tried again in this run.
    troubled: BTreeSet<usize>,
}

impl Tuner<'_> {
    /// The kernels and splits that are still to be timed: the built-in choice, and then the most promising first.
    fn pending(&self, shape: &Shape) -> Vec<(usize, u32)> {
        let machine = self.session.machine();
        let problem = static_gemm::Problem { limits: machine.limits(), ..shape.problem() };
        let before = Library::builtin()
            .select(&machine.hardware(), &problem)
            .ok()
            .filter(|choice| choice.kernel.target() == machine.kernel_target());
        let before = before.and_then(|choice| Some((self.catalog.position(choice.kernel.config())?, choice.split_k)));
        let mut predicted = self.catalog.predictions(&problem);
        predicted.retain(|&(_, kernel, _)| !self.journal.is_broken(&self.catalog.kernels[kernel]));
        let limit =
            predicted.first().map_or(0, |best| best.0.saturating_mul(HOPELESS).saturating_add(HOPELESS_MARGIN_NS));
        let hopeful = predicted.into_iter().filter(|&(ns, ..)| ns <= limit || self.args.all_kernels);
        let others = hopeful.map(|(_, kernel, split_k)| (kernel, split_k)).filter(|&run| Some(run) != before);
        let is_due = |&(kernel, split_k): &(usize, u32)| {
            let kernel = &self.catalog.kernels[kernel];
            !self.journal.is_broken(kernel) && !self.journal.has_timed(shape, kernel, split_k)
        };
        before.into_iter().chain(others).filter(is_due).collect()
    }

    fn open_work(&self) -> Vec<usize> {
        (0..self.work.len())
            .filter(|at| !self.troubled.contains(at) && !self.pending(&self.work[*at].0).is_empty())
            .collect()
    }

    /// Times what is pending. Each shape gets a share of the time, and what it leaves over comes round again.
    fn time_all(&mut self) -> Result<()> {
        loop {
            let open = self.open_work();
            let bar = progress(open.len());
            for (done, &at) in open.iter().enumerate() {
                let Some(left) = self.deadline.checked_duration_since(Instant::now()) else { return Ok(()) };
                bar.set_message(self.work[at].0.to_string());
                let share = (left * 4 / (open.len() - done) as u32).min(left / 2);
                for warning in self.time_shape(at, share)? {
                    bar.suspend(|| eprintln!("warning: {}: {warning}", self.work[at].0));
                }
                bar.inc(1);
            }
            if open.is_empty() {
                return Ok(());
            }
        }
    }

    fn time_shape(&mut self, at: usize, share: Duration) -> Result<BTreeSet<String>> {
        let (shape, role) = &self.work[at];
        let pending = self.pending(shape);
        let runs = || pending.iter().map(|&(kernel, split_k)| (&self.catalog.kernels[kernel], split_k));
        let entrants: Vec<_> = runs()
            .map(|(kernel, split_k)| Entrant::Forced {
                target: self.session.machine().kernel_target().code(),
                config: kernel.entry.config,
                split_k,
                folder: kernel.folder.clone(),
            })
            .collect();
        let outcomes = self.session.measure(shape, &entrants, Method::Race(share), Some(self.deadline))?;
        let (mut timings, mut warnings) = (Vec::new(), BTreeSet::new());
        for ((kernel, split_k), outcome) in runs().zip(outcomes) {
            let us = match outcome.us {
                Ok(us) => Ok(us),
                Err(Failure::OutOfTime) => continue,
                Err(Failure::Broken(why)) => {
                    warnings.insert(format!(
                        "{} with split_k {split_k} is left out of the logic: {why}",
                        kernel.entry.name
                    ));
                    Err(why)
                }
                Err(failure) => {
                    warnings.insert(failure.to_string());
                    self.troubled.insert(at);
                    continue;
                }
            };
            timings.push(Timing { kernel: kernel.symbol.clone(), build: kernel.build, split_k, us });
        }
        self.journal.add_timings(shape, *role, timings)?;
        Ok(warnings)
    }
}

impl Args {
    fn add_random_work(&self, work: &mut Vec<(Shape, Role)>, machine: &Machine) {
        let mut types: BTreeSet<_> = work.iter().map(|(shape, _)| shape.input).collect();
        if types.is_empty() {
            types.extend(own_kernels(machine.kernel_target()).map(|kernel| kernel.config().input));
        }
        let types: Vec<_> = types.into_iter().collect();
        let [fitted, held_out] =
            [(self.random, Role::Fitted), (self.held_out_random, Role::HeldOut)].map(|(count, role)| {
                let shapes =
                    random::shapes(role as u64, &types, machine.kernel_target()).take(count.unwrap_or(0) as usize);
                shapes.map(|shape| (shape, role)).collect::<Vec<_>>()
            });
        // In turns, so that a run that is cut short has some of both.
        let (mut fitted, mut held_out) = (fitted.into_iter(), held_out.into_iter());
        while fitted.len() + held_out.len() > 0 {
            work.extend(fitted.next().into_iter().chain(held_out.next()));
        }
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    let start = Instant::now();
    let with_role = |role| move |shape| (shape, role);
    let mut work: Vec<_> = shapes::read(&args.shapes)?.into_iter().map(with_role(Role::Tuned)).collect();
    work.extend(shapes::read(&args.held_out)?.into_iter().map(with_role(Role::HeldOut)));
    let session = args.refit.is_none().then(|| Session::open(&args.setup)).transpose()?;
    std::fs::create_dir_all(&args.out).with_context(|| format!("cannot make the folder {}", args.out.display()))?;
    let mut journal = match &session {
        Some(session) => {
            let (machine, default) =
                (session.machine(), args.out.join(logic::stem(session.machine()) + ".timings.jsonl"));
            let target = machine.kernel_target();
            ensure!(own_kernels(target).next().is_some(), "no kernels are built in for {target}");
            Journal::open(args.timings.as_ref().unwrap_or(&default), machine)?
        }
        None => Journal::read(args.refit.as_ref().expect("without it there is a session"))?,
    };
    let output = Output::open(&args.out, journal.machine(), args.any_device)?;
    let mut catalog = Catalog::new(&output, &journal)?;

    let fit_time = args.seconds.mul_f64(FIT_SHARE);
    if let Some(session) = session {
        eprintln!("Tuning on {}", session.machine());
        args.add_random_work(&mut work, session.machine());
        work.iter_mut().for_each(|(shape, _)| shape.allow(args.precision));
        for (shape, role) in &work {
            journal.promote(shape, *role)?;
        }
        let (deadline, troubled) = (start + args.seconds - fit_time, BTreeSet::new());
        let mut tuner = Tuner {
            args: &args,
            session,
            journal: &mut journal,
            catalog: &mut catalog,
            work: &work,
            deadline,
            troubled,
        };
        if args.search.is_some() {
            search::check_tools(tuner.session.machine().kernel_target())?;
        }
        tuner.time_all()?;
        if let Some(most) = args.search {
            search::run(&mut tuner, &output, most)?;
        }
        match tuner.open_work().len() {
            0 => {}
            open => eprintln!(
                "The time ran out with kernels left to time on {open} shapes. The same command goes on from here."
            ),
        }
    }
    ensure!(journal.entries().any(|entry| entry.fastest().is_some()), "nothing was timed, so no logic was written");

    let written = output.write(&catalog, &journal, Instant::now() + fit_time)?;
    let wanted: Vec<_> = work.iter().filter(|(_, role)| *role == Role::Tuned).map(|(shape, _)| shape).collect();
    let complete = summary::print(&written, &journal, args.refit.is_none().then_some(&wanted), args.csv)?;
    Ok(if complete { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
