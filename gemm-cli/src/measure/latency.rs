//! What a call costs the host: the first of a process, a repeated one, and one of a new shape.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::stage::Stage;
use super::worker::Bench;
use super::{Contender, Entrant, Failure, Job, Outcome, median};
use crate::shapes::Shape;

/// Few enough launches that the driver's queue never fills and makes the host wait.
const BURST: usize = 50;
const CALLS: usize = 500;
const MOST_TIME: Duration = Duration::from_millis(300);

pub fn measure(bench: &Bench, stage: &mut Stage<'_>, job: &Job) -> Result<Vec<Outcome>> {
    let outcome = |(at, entrant)| {
        Ok(bench.attempt(at, || of(bench, stage, &job.shape, entrant))?.unwrap_or_else(Outcome::failed))
    };
    job.entrants.iter().enumerate().map(outcome).collect()
}

fn of(bench: &Bench, stage: &mut Stage<'_>, shape: &Shape, entrant: &Entrant) -> Result<Outcome, Failure> {
    let first_of =
        |shape: &Shape, stage: &mut Stage<'_>| bench.contenders(entrant, shape, stage).map(|mut all| all.remove(0));
    stage.reset(false)?;
    // For a vendor's library this includes loading it and making its handle.
    let start = Instant::now();
    let contender = first_of(shape, stage)?;
    contender.run(stage, 0..1)?;
    bench.stream.synchronize()?;
    let first_ms = Some(start.elapsed().as_secs_f64() * 1e3);
    let repeated = host_us(bench, stage, std::iter::repeat_n(&contender, CALLS));
    if *entrant == Entrant::EmptyLaunch {
        return Ok(contender.outcome(repeated));
    }
    stage.reset(contender.is_peer)?;
    contender.run(stage, 0..1)?;
    bench.stream.synchronize()?;
    stage.check(&contender)?;

    // Smaller shapes in the same memory, as well aligned. The median leaves out the few that load another kernel.
    let [m, n, k] = shape.size;
    let smaller = (1..4096u64).filter_map(|at| {
        let size = [m.checked_sub(at / 256 * 16)?, n.checked_sub(at % 16)?, k.checked_sub(at / 16 % 16 * 16)?];
        (!size.contains(&0)).then(|| Shape { size, ..shape.clone() })
    });
    let unseen = smaller.take(CALLS).map(|shape| first_of(&shape, stage)).collect::<Result<Vec<_>, _>>()?;
    let unseen_us = if unseen.is_empty() { None } else { Some(host_us(bench, stage, unseen.iter())?) };
    Ok(Outcome { first_ms, unseen_us, ..contender.outcome(repeated) })
}

/// The median time that a call takes to return.
fn host_us<'a>(
    bench: &Bench,
    stage: &mut Stage<'_>,
    calls: impl Iterator<Item = &'a Contender<'a>>,
) -> Result<f64, Failure> {
    let (began, mut samples) = (Instant::now(), Vec::new());
    for (at, contender) in calls.enumerate() {
        samples.push(contender.run(stage, at..at + 1)?.as_secs_f64() * 1e6);
        if samples.len() % BURST == 0 {
            bench.stream.synchronize()?;
        }
        if began.elapsed() > MOST_TIME {
            break;
        }
    }
    bench.stream.synchronize()?;
    Ok(median(samples))
}
