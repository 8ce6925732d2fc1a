//! The device's time for a call: verified first, on cold operands, with the entrants taking turns.

use std::time::Instant;

use anyhow::Result;
use static_gemm::{DeviceId, Graph};

use super::stage::Stage;
use super::worker::Bench;
use super::{Contender, Failure, Job, Method, Outcome, median};

/// How long a sample lasts at least, and how many there are at most.
#[derive(Clone, Copy)]
struct Effort {
    sample_us: f64,
    rounds: usize,
    /// A contender whose time is more than this many times the best gets no more rounds.
    behind: f64,
}

const COMPARE: Effort = Effort { sample_us: 1000.0, rounds: 7, behind: f64::INFINITY };
const RACE: Effort = Effort { sample_us: 300.0, rounds: 3, behind: 1.15 };
/// Other processes disturb a CPU, so it takes many short samples, of which the least counts.
const CPU_ROUNDS: usize = 3;
/// After the third round, a job ends when its rounds have taken this long for each contender.
const ROUNDS_SECONDS: f64 = 0.3;
/// A graph's first sample can read a microsecond or so high for each kernel of a call, so it drops no one by less.
const FIRST_SAMPLE_US: f64 = 3.0;
const MAX_GRAPH_CALLS: usize = 1024;

/// A contender that is ready to be sampled.
struct Runner<'a> {
    contender: Contender<'a>,
    graph: Option<Graph>,
    calls: usize,
    /// The calls made so far, so that direct ones carry on round the operands.
    made: usize,
    /// The latest time of one call, in microseconds.
    us: f64,
    samples: Vec<f64>,
}

impl<'a> Runner<'a> {
    /// Makes the first call, which loads the kernel, and verifies it.
    fn verified(bench: &Bench, stage: &mut Stage<'_>, contender: Contender<'a>) -> Result<Self, Failure> {
        let mut runner = Self { contender, graph: None, calls: 1, made: 0, us: 0.0, samples: Vec::new() };
        stage.reset(runner.contender.is_peer)?;
        runner.sample(bench, stage)?;
        stage.check(&runner.contender).map(|()| runner)
    }

    fn sample(&mut self, bench: &Bench, stage: &mut Stage<'_>) -> Result<f64, Failure> {
        let stream = &bench.stream;
        let time = match &self.graph {
            Some(graph) => {
                // With a replay ahead of it, the device does not idle between the first event and the timed one.
                if self.us * (self.calls as f64) < 5000.0 {
                    graph.launch(stream)?;
                }
                stream.time(|| graph.launch(stream))?
            }
            None if stream.device_id() == DeviceId::Cpu => {
                self.contender.run(stage, self.made..self.made + self.calls)?
            }
            None => stream.time(|| self.contender.run(stage, self.made..self.made + self.calls).map(drop))?,
        };
        self.made += self.calls;
        self.us = (time.as_secs_f64() * 1e6 / self.calls as f64).max(1e-3);
        Ok(self.us)
    }

    /// The least of a few direct samples, since the host may be interrupted in any one.
    fn undisturbed(&mut self, bench: &Bench, stage: &mut Stage<'_>) -> Result<f64, Failure> {
        let mut least = self.sample(bench, stage)?;
        let affordable_us = if bench.graphs { 1000.0 } else { 30_000.0 };
        for _ in 0..((affordable_us / least / self.calls as f64) as usize).min(2) {
            least = least.min(self.sample(bench, stage)?);
        }
        self.us = least;
        Ok(least)
    }

    /// Sizes the samples and takes one, unless a single call shows the contender to be far behind `best_us`.
    fn prepare(&mut self, bench: &Bench, stage: &mut Stage<'_>, effort: Effort, best_us: f64) -> Result<(), Failure> {
        // A direct call includes the host's time to launch it. A GPU's first includes the kernel's load, which has no
        // bound where the driver compiles PTX.
        let on_cpu = bench.stream.device_id() == DeviceId::Cpu;
        let is_hopeless = |us: f64, allowance_us: f64| us > 1.5 * effort.behind * best_us + allowance_us;
        if on_cpu && is_hopeless(self.us, 100_000.0) || is_hopeless(self.undisturbed(bench, stage)?, 200.0) {
            return Ok(());
        }
        let enough = |us: f64| (effort.sample_us / us).ceil() as usize;
        if bench.graphs {
            // Each replay must go round all the operands.
            let sets = stage.layout.sets;
            self.calls = enough((self.us - 8.0).max(self.us / 4.0)).min(MAX_GRAPH_CALLS).next_multiple_of(sets);
            // SAFETY: the stage outlives the runner, and this thread has the only stream.
            self.graph = Some(unsafe { bench.stream.capture(|| self.contender.run(stage, 0..self.calls).map(drop)) }?);
            self.sample(bench, stage)?;
        }
        // One cold call says little about a short one.
        while self.graph.is_none() && enough(self.us) > 2 * self.calls {
            self.calls = enough(self.us);
            self.undisturbed(bench, stage)?;
        }
        Ok(())
    }
}

/// The fastest of an entrant's contenders that gives the right result.
fn fastest<'a>(
    bench: &'a Bench,
    stage: &mut Stage<'_>,
    job: &Job,
    entrant: usize,
    effort: Effort,
    best_us: f64,
) -> Result<Runner<'a>, Outcome> {
    let contenders = bench.contenders(&job.entrants[entrant], &job.shape, stage).map_err(Outcome::failed)?;
    let effort = if contenders.len() > 1 { Effort { behind: 1.0, ..effort } } else { effort };
    let mut best: Result<Runner<'a>, _> = Err(Outcome::failed(Failure::Absent("the library has no other way".into())));
    for contender in contenders {
        let described = contender.outcome(Ok(0.0));
        let to_beat = best.as_ref().map_or(best_us, |best| best.us);
        let runner = Runner::verified(bench, stage, contender)
            .and_then(|mut runner| runner.prepare(bench, stage, effort, to_beat).map(|()| runner));
        match (runner, &best) {
            (Ok(runner), Ok(best)) if runner.us >= best.us => {}
            (Ok(runner), _) => best = Ok(runner),
            (Err(_), Ok(_)) => {}
            (Err(failure), Err(_)) => best = Err(Outcome { us: Err(failure), ..described }),
        }
    }
    best
}

pub fn measure(bench: &Bench, stage: &mut Stage<'_>, job: &Job) -> Result<Vec<Outcome>> {
    let (start, on_cpu) = (Instant::now(), bench.stream.hardware().target.is_cpu());
    let (mut effort, budget) =
        if let Method::Race(budget) = job.method { (RACE, Some(budget)) } else { (COMPARE, None) };
    if on_cpu {
        (effort.rounds, effort.behind) = (effort.rounds * CPU_ROUNDS, effort.behind * 2.0);
    }
    let (mut outcomes, mut runners, mut best_us) = (Vec::new(), Vec::<(usize, Runner<'_>)>::new(), f64::INFINITY);
    for entrant in 0..job.entrants.len() {
        if entrant > 1 && budget.is_some_and(|budget| start.elapsed() > budget) {
            outcomes.push(Outcome::failed(Failure::OutOfTime));
            continue;
        }
        let to_beat = if budget.is_some() { best_us } else { f64::INFINITY };
        let mut failed = None;
        let attempt = bench.attempt(entrant, || {
            fastest(bench, stage, job, entrant, effort, to_beat)
                .map_err(|outcome| failed.insert(outcome).us.clone().unwrap_err())
        })?;
        let Ok(runner) = attempt else {
            outcomes.extend(failed);
            continue;
        };
        best_us = best_us.min(runner.us);
        outcomes.push(runner.contender.outcome(Ok(runner.us)));
        runners.push((entrant, runner));
        // This also frees their graphs' workspaces.
        runners.retain(|(_, runner)| {
            runner.us <= best_us * effort.behind + if bench.graphs { FIRST_SAMPLE_US } else { 0.0 }
        });
    }

    let start = Instant::now();
    for round in 0..effort.rounds {
        if round >= 3 && start.elapsed().as_secs_f64() > ROUNDS_SECONDS * runners.len() as f64 {
            break;
        }
        // Whoever follows another finds the card as hot as that one left it, so the order changes.
        runners.reverse();
        for (entrant, runner) in &mut runners {
            if outcomes[*entrant].us.is_ok() {
                outcomes[*entrant].us = bench.attempt(*entrant, || runner.sample(bench, stage))?.map(|us| {
                    runner.samples.push(us);
                    if on_cpu {
                        runner.samples.iter().copied().fold(us, f64::min)
                    } else {
                        median(runner.samples.clone())
                    }
                });
            }
        }
    }
    Ok(outcomes)
}
