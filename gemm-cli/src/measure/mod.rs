//! Verifying and timing GEMMs.
//!
//! A kernel that faults takes the process's GPU context with it, and one that hangs cannot be cancelled. So a child
//! process, the [`worker`], holds the device, and a [`Session`] sends it jobs as lines of JSON and replaces it as needed.

mod contender;
mod latency;
mod reference;
mod session;
mod stage;
mod timing;
pub mod worker;

use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use static_gemm::{Device, DeviceId, Hardware, Kernel, KernelConfig, Library, Limits, Problem, Target, opencl};

pub use contender::Contender;
pub use session::Session;
pub use stage::Addresses;

use crate::shapes::Shape;

/// Where and how to time.
#[derive(Clone, Debug, clap::Args, Serialize, Deserialize)]
#[command(next_help_heading = "Timing")]
pub struct Setup {
    /// cpu, hip:N, cuda:N or opencl:N [default: the best GPU, or else the CPU]
    #[arg(long, value_parser = |name: &str| name.parse::<DeviceId>().map(|id| id.to_string()))]
    pub device: Option<String>,
    /// Threads on the CPU [default: one for each core]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=4096))]
    pub threads: Option<u32>,
    /// Memory that the operands rotate through, so that caches are cold; 0 leaves them warm [default: 64 on a CPU,
    /// 160 on NVIDIA and other OpenCL devices, 512 on AMD]
    #[arg(long, value_name = "MIB")]
    pub rotate: Option<u32>,
    /// Time direct launches and not graph replays
    #[arg(long)]
    pub no_graphs: bool,
    /// Take a kernel to have hung after this long [default: 20, or 120 in OpenCL, and more for a large shape]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
}

/// Reads a time for clap.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e7).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("write a number of seconds from 0.001 to 10000000")
}

/// What selection knows of the worker's device.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Machine {
    target: String,
    pub name: String,
    pub compute_units: u32,
    apu: bool,
    /// An OpenCL device's work-group size and local memory.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    limits: Option<[u64; 2]>,
}

impl Machine {
    fn of(device: &Device) -> Self {
        let Hardware { target, name, compute_units, apu } = device.hardware();
        let limits = opencl::properties(device.id()).ok().map(|device| [device.work_group, device.local_bytes]);
        Self { target: target.to_string(), name: name.to_owned(), compute_units, apu, limits }
    }

    pub fn limits(&self) -> Limits {
        self.limits.map_or(Limits::NONE, |[work_group, local_bytes]| Limits::new(work_group, local_bytes))
    }

    pub fn is_well_formed(&self) -> bool {
        Target::parse(&self.target).is_ok()
    }

    pub fn target(&self) -> Target {
        Target::parse(&self.target).expect("a machine is checked when it is read")
    }

    /// The target whose kernels serve it first, and that tuning writes logic for: its own, if that has any.
    pub fn kernel_target(&self) -> Target {
        Library::builtin().kernels(self.target()).next().map_or(self.target(), |kernel| kernel.target())
    }

    pub fn hardware(&self) -> Hardware<'_> {
        Hardware { target: self.target(), compute_units: self.compute_units, apu: self.apu, name: &self.name }
    }

    /// Each embedded kernel that accepts a problem, with each split that is worth timing.
    pub fn embedded_runs(&self, problem: &Problem) -> Vec<(&'static Kernel, u32)> {
        let problem = &Problem { limits: self.limits(), ..*problem };
        let splits = |kernel: &'static Kernel| {
            kernel.config().splits(problem, self.compute_units).map(move |split| (kernel, split))
        };
        Library::builtin().kernels(self.target()).flat_map(splits).collect()
    }
}

impl std::fmt::Display for Machine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let unit = if self.target() == Target::Cpu { "thread" } else { "compute unit" };
        let plural = if self.compute_units == 1 { "" } else { "s" };
        let name = if self.name.is_empty() { "an unnamed device" } else { &self.name };
        write!(f, "{name} ({}, {} {unit}{plural})", self.target, self.compute_units)
    }
}

/// One way to compute a shape.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Entrant {
    /// `Gemm::run`, selection included.
    Selected,
    /// This kernel of the target with that code: an embedded one, or else one in that folder of kernels.
    Forced { target: u32, config: KernelConfig, split_k: u32, folder: Option<PathBuf> },
    /// The vendor's library as most programs call it.
    PeerDefault,
    /// The fastest of the vendor's other ways.
    PeerBest,
    /// A kernel that does nothing, as the floor of a call's host time.
    EmptyLaunch,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Method {
    /// Every entrant gets every round.
    Compare,
    /// Shorter samples, and no more of them for an entrant that is well behind. After the time, no entrant starts.
    Race(Duration),
    /// The host's share of a call, and the first call.
    Latency,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Job {
    shape: Shape,
    entrants: Vec<Entrant>,
    method: Method,
}

/// How an entrant did.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Outcome {
    /// The kernel's name in the logic, or the library's.
    pub name: String,
    pub split_k: u32,
    pub workspace: u64,
    /// The microseconds of one verified call: the device's or, by [`Method::Latency`], the host's.
    pub us: Result<f64, Failure>,
    /// By [`Method::Latency`]: the first call, to its end.
    pub first_ms: Option<f64>,
    /// By [`Method::Latency`]: the host's time for a shape that was not seen before.
    pub unseen_us: Option<f64>,
}

impl Outcome {
    fn failed(failure: Failure) -> Self {
        Self { name: String::new(), split_k: 1, workspace: 0, us: Err(failure), first_ms: None, unseen_us: None }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Failure {
    /// It gave a wrong result, faulted or hung.
    Broken(String),
    /// It could not run, for want of memory for example.
    Error(String),
    /// There is no such way to compute this shape.
    Absent(String),
    OutOfTime,
}

impl From<anyhow::Error> for Failure {
    fn from(error: anyhow::Error) -> Self {
        Self::Error(format!("{error:#}"))
    }
}

impl From<static_gemm::Error> for Failure {
    fn from(error: static_gemm::Error) -> Self {
        Self::Error(error.to_string())
    }
}

impl std::fmt::Display for Failure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Broken(why) | Self::Error(why) | Self::Absent(why) => f.write_str(why),
            Self::OutOfTime => f.write_str("the time ran out"),
        }
    }
}

/// What the worker writes.
#[derive(Debug, Serialize, Deserialize)]
enum Reply {
    Ready(Machine),
    /// It is about to run this entrant, which is to blame if nothing follows.
    Running(usize),
    Done(Vec<Outcome>),
    /// It cannot go on.
    Lost(String),
}

/// A target's embedded kernels, without those of the target that it falls back to.
pub fn own_kernels(target: Target) -> impl Iterator<Item = &'static Kernel> {
    Library::builtin().kernels(target).filter(move |kernel| kernel.target() == target)
}

/// The geometric mean, if there are any values.
pub fn geometric_mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let (count, sum) = values.into_iter().fold((0.0, 0.0), |(count, sum), value| (count + 1.0, sum + value.ln()));
    (count > 0.0).then(|| f64::exp(sum / count))
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    (values[values.len() / 2] + values[(values.len() - 1) / 2]) / 2.0
}
