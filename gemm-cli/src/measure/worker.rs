//! The child process that holds the device.

use std::io::Write;
use std::process::ExitCode;
use std::sync::mpsc;

use anyhow::{Context, Result};
use static_gemm::{Device, DeviceId, Stream, Target};

use super::contender::Kernels;
use super::stage::{Pool, Stage};
use super::{Contender, Entrant, Failure, Job, Machine, Method, Outcome, Reply, Setup, latency, timing};
use crate::peer::Peers;
use crate::shapes::Shape;

pub fn run() -> ExitCode {
    let (sender, lines) = mpsc::channel();
    std::thread::spawn(move || {
        std::io::stdin().lines().map_while(Result::ok).for_each(|line| _ = sender.send(line));
        // The parent has gone, and the main thread may be waiting on a kernel that never ends.
        std::process::exit(1);
    });
    if let Err(error) = serve(lines.into_iter()) {
        reply(&Reply::Lost(format!("{error:#}")));
    }
    ExitCode::FAILURE
}

fn reply(reply: &Reply) {
    let line = serde_json::to_string(reply).expect("a reply has only plain data");
    let _ = writeln!(std::io::stdout(), "{line}");
}

fn serve(mut lines: impl Iterator<Item = String>) -> Result<()> {
    let setup: Setup = serde_json::from_str(&lines.next().context("there is no input")?)?;
    let mut device = setup.device.as_deref().map_or_else(Device::best, str::parse)?;
    if let Some(threads) = setup.threads {
        device = device.with_threads(threads);
    }
    let _current = device.make_current()?;
    let rotate_mib = setup.rotate.unwrap_or(match device.hardware().target {
        Target::Cpu | Target::OpenClCpu => 64,
        Target::Sm(_) | Target::OpenCl => 160,
        _ => 512,
    });
    let mut pool = Pool::new(&device, u64::from(rotate_mib) << 20)?;
    let graphs = matches!(device.id(), DeviceId::Hip(_) | DeviceId::Cuda(_)) && !setup.no_graphs;
    let bench =
        Bench { stream: device.stream().clone(), graphs, peers: Peers::new(&device), kernels: Kernels::default() };
    reply(&Reply::Ready(Machine::of(&device)));
    for line in lines {
        let job: Job = serde_json::from_str(&line)?;
        let outcomes = match pool.stage(&job.shape) {
            Ok(mut stage) if job.method == Method::Latency => latency::measure(&bench, &mut stage, &job)?,
            Ok(mut stage) => timing::measure(&bench, &mut stage, &job)?,
            Err(error) => vec![Outcome::failed(error.into()); job.entrants.len()],
        };
        reply(&Reply::Done(outcomes));
    }
    Ok(())
}

/// What lasts from job to job.
pub(super) struct Bench {
    pub stream: Stream,
    pub graphs: bool,
    peers: Peers,
    kernels: Kernels,
}

impl Bench {
    /// The ways in which an entrant can compute a shape: at least one.
    pub fn contenders(
        &self,
        entrant: &Entrant,
        shape: &Shape,
        stage: &mut Stage<'_>,
    ) -> Result<Vec<Contender<'_>>, Failure> {
        match entrant {
            Entrant::Selected => Ok(vec![Contender::ours(&self.stream, shape, stage, None)?]),
            Entrant::Forced { target, config, split_k, folder } => {
                let target = Target::from_code(*target).context("the target is unknown")?;
                let kernel = self.kernels.find(target, config, folder.as_deref())?;
                Ok(vec![Contender::ours(&self.stream, shape, stage, Some((kernel, *split_k)))?])
            }
            Entrant::PeerDefault => Ok(vec![self.peers.get()?.usual(shape)?]),
            Entrant::PeerBest => self.peers.get()?.others(shape, stage.addresses()?.bias),
            Entrant::EmptyLaunch => Ok(vec![self.peers.empty_launch()?]),
        }
    }

    /// Does something for an entrant, after telling the parent. The outer error means that the device is lost.
    pub fn attempt<T>(&self, entrant: usize, work: impl FnOnce() -> Result<T, Failure>) -> Result<Result<T, Failure>> {
        reply(&Reply::Running(entrant));
        let result = work();
        match (self.stream.synchronize(), result) {
            (Ok(()), result) => Ok(result),
            (Err(_), Err(failure)) => anyhow::bail!("it faulted: {failure}"),
            (Err(error), Ok(_)) => anyhow::bail!("it faulted: {error}"),
        }
    }
}
