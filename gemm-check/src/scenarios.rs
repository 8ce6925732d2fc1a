//! Checks of more than one call: threads, streams, graphs and failures.

use std::error::Error as StdError;
use std::sync::Barrier;
use std::thread;

use static_gemm::{DeviceId, Error, Gemm, Kernel, Op, Plan, Problem, Type};
use static_gemm_core::kernel::Layout;

use crate::{Case, Data, Level, Spacing, Suite, Trial, Verdict};

pub type Checked<T = Verdict> = Result<T, Box<dyn StdError + Send + Sync>>;

pub struct Scenario {
    pub name: &'static str,
    pub description: &'static str,
    pub run: fn(&Suite<'_>) -> Checked,
}

/// The first two must come before all else, since they are about the first use of a kernel.
pub const SCENARIOS: [Scenario; 7] = [
    Scenario { name: "first-calls", description: "64 threads make their first call together", run: first_calls },
    Scenario {
        name: "first-call-captured",
        description: "a kernel is first used while a graph is captured",
        run: first_call_captured,
    },
    Scenario { name: "graphs", description: "two captured split-k graphs are replayed at once", run: graphs },
    Scenario {
        name: "same-bits",
        description: "a long sum gives the same bits at each run, on four streams at once",
        run: same_bits,
    },
    Scenario {
        name: "no-workspace",
        description: "with no workspace, a kernel that needs none runs",
        run: no_workspace,
    },
    Scenario {
        name: "out-of-memory",
        description: "an allocation fails, nothing leaks, and the next call works",
        run: out_of_memory,
    },
    Scenario {
        name: "refusals",
        description: "a D that overlaps itself or its end is refused, and untouched",
        run: refusals,
    },
];

fn verified(trial: &Trial) -> Checked {
    trial.verify()?.map_or(Ok(Verdict::Passed), |mismatch| Err(mismatch.into()))
}

fn on_threads(count: usize, work: impl Fn(usize) -> Checked + Sync) -> Checked {
    thread::scope(|scope| {
        let work = &work;
        let threads: Vec<_> = (0..count).map(|index| scope.spawn(move || work(index))).collect();
        threads.into_iter().try_fold(Verdict::Passed, |_, thread| thread.join().map_err(|_| "a thread panicked")?)
    })
}

/// A case that this kernel is compiled for.
fn case_for(kernel: &Kernel, size: [u64; 3]) -> Case {
    let (input, layout) = (kernel.config().input, kernel.config().layout);
    let ops = if layout == Layout::Any {
        [Op::N; 2]
    } else {
        layout.transposes().unwrap_or_default().map(|turned| Op::new(turned, false))
    };
    Case::new(input, input.outputs()[0], ops, size).spaced([Spacing::Aligned; 4])
}

impl Suite<'_> {
    /// A case of one of the library's types. Each index gives another type, as far as there are enough.
    fn some_case(&self, index: usize, size: [u64; 3]) -> Checked<Case> {
        let mut kernels: Vec<_> = self.library.kernels(self.device.hardware().target).collect();
        kernels.retain(|kernel| self.device.supports(kernel).is_ok());
        kernels.sort_by_key(|kernel| kernel.config().input);
        kernels.dedup_by_key(|kernel| kernel.config().input);
        Ok(case_for(kernels.get(index % kernels.len().max(1)).ok_or("the library has no kernel for the device")?, size))
    }

    /// Long random sums for an example of each kind of kernel, each with the splits of k that it accepts.
    fn long_sums(&self) -> Vec<(Case, (&'static Kernel, u32))> {
        let examples =
            self.examples().into_iter().filter(|kernel| [Type::F32, Type::Bf16].contains(&kernel.config().input));
        let forced = examples.flat_map(|kernel| {
            let splits: &[u32] = if kernel.config().family.is_cpu() { &[1] } else { &[4, 19] };
            splits.iter().map(move |&split_k| (case_for(kernel, [40, 24, 3000]).data(Data::Random), (kernel, split_k)))
        });
        forced.filter(|(case, (kernel, split_k))| self.lack(kernel, *split_k, case).is_none()).collect()
    }

    fn run_once(&self, case: &Case) -> Checked {
        let mut trial = Trial::new(&self.device, case)?;
        trial.prepare(self.library)?.run(None, self.device.stream())?;
        verified(&trial)
    }
}

fn first_calls(suite: &Suite<'_>) -> Checked {
    const THREADS: usize = 64;
    let (case, barrier) = (suite.some_case(0, [33, 17, 70])?, Barrier::new(THREADS));
    on_threads(THREADS, |index| {
        let trial = Trial::new(&suite.device, &Case { seed: index as u64, ..case });
        let stream = if index % 2 == 0 { suite.device.new_stream() } else { Ok(suite.device.stream().clone()) };
        barrier.wait();
        let mut trial = trial?;
        trial.prepare(suite.library)?.run(None, &stream?)?;
        verified(&trial)
    })
}

fn no_graphs(suite: &Suite<'_>) -> Option<Verdict> {
    match suite.device.id() {
        DeviceId::Cpu => Some(Verdict::Skipped("the CPU has no graphs".into())),
        DeviceId::OpenCl(_) => Some(Verdict::Skipped("OpenCL has no graphs".into())),
        _ => None,
    }
}

fn first_call_captured(suite: &Suite<'_>) -> Checked {
    if let Some(skipped) = no_graphs(suite) {
        return Ok(skipped);
    }
    let (mut trial, stream) =
        (Trial::new(&suite.device, &suite.some_case(1, [20, 9, 2000])?)?, suite.device.new_stream()?);
    // SAFETY: the trial outlives the graph, and nothing else uses it or the stream.
    let graph = unsafe { stream.capture(|| trial.prepare(suite.library)?.run(None, &stream)) }?;
    if trial.verify()?.is_none() {
        return Err("the GEMM ran while it was being captured".into());
    }
    graph.launch(&stream)?;
    stream.synchronize()?;
    verified(&trial)
}

fn graphs(suite: &Suite<'_>) -> Checked {
    if let Some(skipped) = no_graphs(suite) {
        return Ok(skipped);
    }
    let (sums, capturing) = (suite.long_sums(), suite.device.new_stream()?);
    for &(case, forced) in &sums {
        let mut replays = Vec::new();
        for seed in 0..2 {
            let mut trial = Trial::new(&suite.device, &Case { seed, ..case })?;
            let plan = trial.prepare(suite.library)?.plan(&capturing, Some(forced))?;
            // SAFETY: each graph is dropped before its trial, which nothing else uses.
            let graph = unsafe { capturing.capture(|| trial.prepare(suite.library)?.run(Some(&plan), &capturing)) }?;
            replays.push((graph, trial, suite.device.new_stream()?, plan));
        }
        for _ in 0..20 {
            replays.iter().try_for_each(|(graph, _, stream, _)| graph.launch(stream))?;
        }
        for (_, trial, stream, plan) in &replays {
            stream.synchronize()?;
            verified(trial).map_err(|error| format!("{plan}: {error}"))?;
        }
    }
    Ok(if sums.is_empty() { Verdict::Skipped("no f32 or bf16 kernel splits k".into()) } else { Verdict::Passed })
}

fn same_bits(suite: &Suite<'_>) -> Checked {
    const STREAMS: usize = 4;
    let runs = if suite.level == Level::Thorough { 1000 } else { 40 };
    let sums = suite.long_sums();
    for &(case, forced) in &sums {
        let run = |trial: &mut Trial, stream| -> Checked<(Plan, u64)> {
            trial.reset()?;
            let mut call = trial.prepare(suite.library)?;
            let plan = call.plan(stream, Some(forced))?;
            call.run(Some(&plan), stream)?;
            drop(call);
            Ok((plan, trial.fingerprint()?))
        };
        // On the CPU, the count of threads must not matter either.
        let alone = suite.device.clone().with_threads(1);
        let mut first = Trial::new(&suite.device, &case)?;
        let (plan, bits) = run(&mut first, alone.stream())?;
        verified(&first).map_err(|error| format!("{plan}: {error}"))?;
        let streams = (0..STREAMS).map(|_| suite.device.new_stream()).collect::<Result<Vec<_>, _>>()?;
        on_threads(STREAMS, |index| {
            let mut trial = Trial::new(&suite.device, &case)?;
            for count in 0..runs / STREAMS {
                if run(&mut trial, &streams[index])?.1 != bits {
                    return Err(
                        format!("{plan}: run {count} on stream {index} differs from the first, for {case}").into()
                    );
                }
            }
            Ok(Verdict::Passed)
        })?;
    }
    Ok(if sums.is_empty() {
        Verdict::Skipped("no f32 or bf16 kernel takes a long sum".into())
    } else {
        Verdict::Passed
    })
}

fn no_workspace(suite: &Suite<'_>) -> Checked {
    let stream = suite.device.new_stream()?;
    stream.set_workspace_cap(0)?;
    for index in 0..Type::ALL.len() {
        let case = suite.some_case(index, [9, 7, 5000])?.spaced([Spacing::Odd; 4]);
        let mut trial = Trial::new(&suite.device, &case)?;
        trial.prepare(suite.library)?.run(None, &stream)?;
        verified(&trial).map_err(|error| format!("{case}: {error}"))?;
    }
    if stream.workspace_peak() == 0 { Ok(Verdict::Passed) } else { Err("the stream allocated a workspace".into()) }
}

fn out_of_memory(suite: &Suite<'_>) -> Checked {
    // A and B fit, and must be freed again when D does not.
    let mut case = suite.some_case(0, [1024, 1024, 1024])?;
    let Problem { ldd, stride_d, .. } = case.problem_mut();
    (*ldd, *stride_d) = (1 << 40, 0);
    let attempt = || match Trial::new(&suite.device, &case) {
        Err(Error::OutOfMemory { .. }) => Ok(()),
        Err(other) => Err(format!("a petabyte was refused with the wrong error: {other}")),
        Ok(_) => Err("a petabyte was allocated".into()),
    };
    // Other processes use the device too, so only a loss at every attempt counts as a leak.
    let mut free = vec![suite.device.free_memory()?];
    for _ in 0..4 {
        attempt()?;
        free.push(suite.device.free_memory()?);
    }
    if free.windows(2).all(|pair| pair[1] < pair[0]) {
        return Err(format!("free memory fell at each failed allocation: {free:?}").into());
    }
    suite.run_once(&suite.some_case(0, [9, 8, 70])?)
}

fn refusals(suite: &Suite<'_>) -> Checked {
    let (a, mut d) = (suite.device.upload(&[1.0f32; 4])?, suite.device.upload(&[7.0f32; 8])?);
    let a = a.col_major(2, 2).batch(2, 0);
    for (ld, stride) in [(2, 0), (2, 3), (1, 4), (2, 5)] {
        let result =
            Gemm::new(a, a, d.col_major_mut(2, 2).ld(ld).batch(2, stride)).library(suite.library).run(&suite.device);
        if !matches!(result, Err(Error::Invalid(_))) || d.to_vec()? != [7.0; 8] {
            return Err(format!("a D with ld {ld} and stride {stride} gave {result:?} and {:?}", d.to_vec()?).into());
        }
    }
    suite.run_once(&suite.some_case(0, [9, 8, 70])?)
}
