//! The parent's side: starts the worker, watches it, and carries on without an entrant that killed it.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::{Entrant, Failure, Job, Machine, Method, Outcome, Reply, Setup};
use crate::shapes::Shape;

/// Opening a device or loading a vendor's library can take this long on a cold disk.
const START_TIMEOUT: Duration = Duration::from_secs(120);

pub struct Session {
    setup: Setup,
    machine: Machine,
    worker: Option<Worker>,
}

struct Worker {
    child: Child,
    replies: Receiver<Reply>,
}

/// Why a job has no outcomes.
struct Loss {
    running: Option<usize>,
    failure: Failure,
}

impl Worker {
    fn start(setup: &Setup) -> Result<(Self, Machine)> {
        let mut command = Command::new(std::env::current_exe()?);
        command.arg("worker").env_remove("STATIC_GEMM_LOG").stdin(Stdio::piped()).stdout(Stdio::piped());
        if std::env::var_os("OPENBLAS_THREAD_TIMEOUT").is_none() {
            // OpenBLAS's idle threads otherwise spin through the next entrant's turn. This is 2^20 cycles.
            command.env("OPENBLAS_THREAD_TIMEOUT", "20");
        }
        let mut child = command.spawn().context("cannot start the process that does the timing")?;
        let (output, (sender, replies)) = (child.stdout.take().expect("it is piped"), mpsc::channel());
        std::thread::spawn(move || {
            for line in BufReader::new(output).split(b'\n').map_while(Result::ok) {
                match serde_json::from_slice(&line) {
                    Ok(reply) => _ = sender.send(reply),
                    // A driver or a library has printed something.
                    Err(_) => eprintln!("{}", String::from_utf8_lossy(&line)),
                }
            }
        });
        let mut worker = Self { child, replies };
        worker.send(setup);
        match worker.replies.recv_timeout(START_TIMEOUT) {
            Ok(Reply::Ready(machine)) => Ok((worker, machine)),
            Ok(Reply::Lost(why)) => bail!(why),
            _ => bail!("the device did not open: {}", worker.end()),
        }
    }

    /// A worker that has gone shows when its reply is awaited.
    fn send(&mut self, message: &impl serde::Serialize) {
        if let (Some(input), Ok(line)) = (&mut self.child.stdin, serde_json::to_string(message)) {
            let _ = input.write_all((line + "\n").as_bytes());
        }
    }

    fn end(&mut self) -> String {
        let _ = self.child.kill();
        self.child.wait().map_or_else(|error| error.to_string(), |status| format!("the process ended with {status}"))
    }

    fn run(&mut self, job: &Job, timeout: Duration, deadline: Option<Instant>) -> Result<Vec<Outcome>, Loss> {
        self.send(job);
        let mut running = None;
        loop {
            let is_ours =
                running.is_some_and(|at| matches!(job.entrants[at], Entrant::Selected | Entrant::Forced { .. }));
            let timeout = if is_ours { timeout } else { timeout.max(START_TIMEOUT) };
            let left = deadline.map_or(timeout, |deadline| deadline.saturating_duration_since(Instant::now()));
            let why = match self.replies.recv_timeout(timeout.min(left)) {
                Ok(Reply::Done(outcomes)) => return Ok(outcomes),
                Ok(Reply::Running(entrant)) => {
                    running = Some(entrant);
                    continue;
                }
                Ok(Reply::Ready(_)) => continue,
                Ok(Reply::Lost(why)) => why,
                Err(RecvTimeoutError::Disconnected) => self.end(),
                Err(_) if left < timeout => return Err(Loss { running: None, failure: Failure::OutOfTime }),
                Err(_) => format!("it hung: no result in {:.1} s (see --timeout)", timeout.as_secs_f64()),
            };
            return Err(Loss {
                running,
                failure: if running.is_some() { Failure::Broken(why) } else { Failure::Error(why) },
            });
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.end();
    }
}

impl Session {
    pub fn open(setup: &Setup) -> Result<Self> {
        let (worker, machine) = Worker::start(setup)?;
        Ok(Self { setup: setup.clone(), machine, worker: Some(worker) })
    }

    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    /// Makes the next job the first of a new process.
    pub fn restart(&mut self) {
        self.worker = None;
    }

    /// One outcome for each entrant. What is still running at the deadline is abandoned.
    pub fn measure(
        &mut self,
        shape: &Shape,
        entrants: &[Entrant],
        method: Method,
        deadline: Option<Instant>,
    ) -> Result<Vec<Outcome>> {
        let slowest_rate = if self.machine.target().is_cpu() { 1e8 } else { 1e10 };
        // An OpenCL kernel is compiled in its first call.
        let least = if self.machine.target().is_opencl() { START_TIMEOUT.as_secs_f64() } else { 20.0 };
        let timeout = self
            .setup
            .timeout
            .unwrap_or_else(|| Duration::from_secs_f64((least + shape.operations() / slowest_rate / 10.0).min(1e6)));
        let mut outcomes = vec![None; entrants.len()];
        loop {
            let open: Vec<_> = (0..entrants.len()).filter(|&at| outcomes[at].is_none()).collect();
            if open.is_empty() {
                return Ok(outcomes.into_iter().flatten().collect());
            }
            let job =
                Job { shape: shape.clone(), entrants: open.iter().map(|&at| entrants[at].clone()).collect(), method };
            let mut worker = match self.worker.take() {
                Some(worker) => worker,
                None => Worker::start(&self.setup).context("cannot open the device again")?.0,
            };
            match worker.run(&job, timeout, deadline) {
                Ok(done) => {
                    open.iter().zip(done).for_each(|(&at, outcome)| outcomes[at] = Some(outcome));
                    self.worker = Some(worker);
                }
                Err(Loss { running, failure }) => {
                    let blamed = running.map_or(&open[..], |at| &open[at..=at]);
                    blamed.iter().for_each(|&at| outcomes[at] = Some(Outcome::failed(failure.clone())));
                }
            }
        }
    }
}
