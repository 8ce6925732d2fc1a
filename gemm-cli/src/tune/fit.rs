//! Fits the cost model's constants to timings, knowing nothing of what the constants mean.
//!
//! Each constant is its old value times one factor for each group that its kernel is in: all kernels, those of its kind,
//! its twins, and itself. Factors are drawn towards 1, the more the smaller the group, so a kernel with few timings or
//! none moves with those like it. They are found one at a time, by trial.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Instant;

use static_gemm::{KernelConfig, Problem, Type};
use static_gemm_core::kernel::{KernelRates, Layout, MachineRates};
use static_gemm_logic::KernelEntry;

/// The timings of one shape: kernel, split and microseconds.
pub struct Observed {
    pub problem: Problem,
    pub runs: Vec<(usize, u32, f64)>,
}

/// What the square of a factor's logarithm costs, for each size of group. One shape's loss is near 0.01.
const PULL: [f64; 4] = [0.002, 0.02, 0.05, 0.15];
/// Predictions this close, as a logarithm, count as a toss-up. That makes a wrong choice a slope and not a cliff.
const TOSS_UP: f64 = 0.08;
/// The weight of wrong choices beside wrong times: none until the times are about right.
const PHASES: [f64; 2] = [0.0, 0.3];
const MAX_PASSES: usize = 40;
const FIRST_STEP: f64 = 0.3;
const LEAST_STEP: f64 = 0.004;

/// A timing, and what it adds to its shape's loss.
struct Run {
    shape: usize,
    split_k: u32,
    /// The logarithms of the measured time and of the shape's best.
    time: f64,
    best: f64,
    part: Part,
}

#[derive(Clone, Copy, Default)]
struct Part {
    error: f64,
    misfit: f64,
    /// In proportion to the chance of being chosen.
    appeal: f64,
}

impl Run {
    fn part(&self, predicted_ns: u64) -> Part {
        let predicted = (predicted_ns.max(1) as f64).ln();
        let error = (predicted - self.time).abs();
        // A run matters as far as it is, or is thought to be, near the best. Large errors count in proportion.
        let weight = (2.0 * (self.best - predicted.min(self.time))).exp().clamp(0.05, 1.0);
        let misfit = weight * if error < 0.25 { error * error } else { 0.5 * error - 0.0625 };
        Part { error, misfit, appeal: ((self.best - predicted) / TOSS_UP).clamp(-600.0, 600.0).exp() }
    }
}

/// One factor: of a constant of these kernels or, with none, of the machine.
struct Knob {
    kernels: Vec<usize>,
    constant: usize,
    shapes: Vec<usize>,
    pull: f64,
    log: f64,
    step: f64,
}

struct Fit<'a> {
    observed: &'a [Observed],
    compute_units: u32,
    configs: Vec<KernelConfig>,
    /// The logarithms of each kernel's constants, and last of the machine's.
    logs: Vec<Vec<f64>>,
    runs: Vec<Run>,
    of_kernel: Vec<Vec<usize>>,
    of_shape: Vec<std::ops::Range<usize>>,
    choice_weight: f64,
}

fn logs(bytes: &[u8]) -> Vec<f64> {
    bytes.as_chunks().0.iter().map(|&word| f64::from(u32::from_le_bytes(word)).max(0.4).ln()).collect()
}

fn bytes<const N: usize>(logs: &[f64]) -> [u8; N] {
    let mut bytes = [0; N];
    bytes
        .as_chunks_mut()
        .0
        .iter_mut()
        .zip(logs)
        .for_each(|(word, log)| *word = (log.exp().round() as u32).to_le_bytes());
    bytes
}

/// Kernels that differ only in layout, or in types of one size, run alike.
fn twin(config: &KernelConfig) -> KernelConfig {
    let input = match config.input {
        Type::F16 if !config.family.is_cpu() => Type::Bf16,
        of if of.is_f8() => Type::F8E4M3,
        of => of,
    };
    KernelConfig { input, layout: Layout::Any, ..*config }
}

impl Fit<'_> {
    fn machine(&self) -> MachineRates {
        MachineRates::from_bytes(&bytes(&self.logs[self.configs.len()]))
    }

    fn predict(&mut self, kernels: impl Iterator<Item = usize>) {
        let machine = self.machine();
        for kernel in kernels {
            let rates = KernelRates::from_bytes(&bytes(&self.logs[kernel]));
            for &at in &self.of_kernel[kernel] {
                let run = &mut self.runs[at];
                let problem = &self.observed[run.shape].problem;
                run.part =
                    run.part(self.configs[kernel].predict(problem, run.split_k, &rates, &machine, self.compute_units));
            }
        }
    }

    fn loss(&self, knob: &Knob) -> f64 {
        let of_shape = |&shape: &usize| {
            let runs = &self.runs[self.of_shape[shape].clone()];
            let [misfit, appeal, regret] = runs.iter().fold([0.0; 3], |[misfit, appeal, regret], run| {
                let lost = run.time - run.best;
                [
                    misfit + run.part.misfit,
                    appeal + run.part.appeal,
                    regret + run.part.appeal * lost * (1.0 + 2.0 * lost.min(1.0)),
                ]
            });
            misfit / (runs.len() as f64).sqrt() + self.choice_weight * regret / appeal
        };
        knob.shapes.iter().map(of_shape).sum::<f64>() + knob.pull * knob.log * knob.log
    }

    fn turn(&mut self, knob: &mut Knob, by: f64) {
        knob.log += by;
        if knob.kernels.is_empty() {
            self.logs[self.configs.len()][knob.constant] += by;
            self.predict(0..self.configs.len());
        } else {
            knob.kernels.iter().for_each(|&kernel| self.logs[kernel][knob.constant] += by);
            self.predict(knob.kernels.iter().copied());
        }
    }

    /// Tries a step each way, and gives what was gained.
    fn improve(&mut self, knob: &mut Knob) -> f64 {
        let (before, step) = (self.loss(knob), knob.step);
        for (by, direction) in [(step, 1.0), (-2.0 * step, -1.0)] {
            self.turn(knob, by);
            let after = self.loss(knob);
            if after < before - 1e-9 {
                knob.step = (step * direction * 1.6).clamp(-2.0, 2.0);
                return before - after;
            }
        }
        self.turn(knob, step);
        knob.step = (step * 0.4).abs().max(LEAST_STEP).copysign(step);
        0.0
    }

    fn knobs(&self) -> Vec<Knob> {
        let timed_types: BTreeSet<_> = (0..self.configs.len())
            .filter(|&at| !self.of_kernel[at].is_empty())
            .map(|at| twin(&self.configs[at]).input)
            .collect();
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (at, config) in
            self.configs.iter().enumerate().filter(|(_, config)| timed_types.contains(&twin(config).input))
        {
            let kind = KernelConfig { step: config.step, ..KernelConfig::new(config.family, twin(config).input) };
            for group in [None, Some(kind), Some(twin(config)), Some(*config)].into_iter().enumerate() {
                groups.entry(group).or_default().push(at);
            }
        }
        let machine = (0, Vec::new(), MachineRates::BYTES / 4);
        let groups = [machine]
            .into_iter()
            .chain(groups.into_iter().map(|((level, _), kernels)| (level, kernels, KernelRates::BYTES / 4)));
        let mut knobs = Vec::new();
        for (level, kernels, constants) in groups {
            let shapes: BTreeSet<_> = if kernels.is_empty() {
                self.runs.iter().map(|run| run.shape).collect()
            } else {
                kernels.iter().flat_map(|&kernel| &self.of_kernel[kernel]).map(|&run| self.runs[run].shape).collect()
            };
            let shapes: Vec<_> = shapes.into_iter().collect();
            let knob = |constant| Knob {
                kernels: kernels.clone(),
                constant,
                shapes: shapes.clone(),
                pull: PULL[level],
                log: 0.0,
                step: 0.0,
            };
            knobs.extend((0..constants).filter(|_| !shapes.is_empty()).map(knob));
        }
        knobs
    }

    /// The mean error of the runs that are within a factor of two of their shape's best, as a factor.
    fn typical_error(&self) -> f64 {
        let near = self.runs.iter().filter(|run| run.time - run.best < std::f64::consts::LN_2);
        crate::measure::geometric_mean(near.map(|run| run.part.error.exp())).unwrap_or(1.0)
    }
}

/// Changes the constants, and gives the typical error before and after.
pub fn fit(
    kernels: &mut [KernelEntry],
    machine: &mut MachineRates,
    compute_units: u32,
    observed: &[Observed],
    deadline: Instant,
) -> [f64; 2] {
    let (mut runs, mut of_kernel, mut of_shape) = (Vec::new(), vec![Vec::new(); kernels.len()], Vec::new());
    for (shape, observed) in observed.iter().enumerate() {
        let (first, best) = (runs.len(), observed.runs.iter().map(|run| run.2).fold(f64::INFINITY, f64::min));
        for &(kernel, split_k, us) in &observed.runs {
            of_kernel[kernel].push(runs.len());
            runs.push(Run { shape, split_k, time: (us * 1e3).ln(), best: (best * 1e3).ln(), part: Part::default() });
        }
        of_shape.push(first..runs.len());
    }
    let configs = kernels.iter().map(|kernel| kernel.config).collect();
    let logs = kernels.iter().map(|kernel| logs(&kernel.rates.to_bytes())).chain([logs(&machine.to_bytes())]).collect();
    let mut fit = Fit { observed, compute_units, configs, logs, runs, of_kernel, of_shape, choice_weight: 0.0 };
    fit.predict(0..kernels.len());
    let (before, mut knobs, start) = (fit.typical_error(), fit.knobs(), Instant::now());

    for (phase, choice_weight) in (1..).zip(PHASES) {
        let deadline = start + deadline.saturating_duration_since(start) * phase / PHASES.len() as u32;
        fit.choice_weight = choice_weight;
        knobs.iter_mut().for_each(|knob| knob.step = FIRST_STEP / f64::from(phase));
        for pass in 0..MAX_PASSES {
            // The large groups go first and alone, so that what all kernels share is not laid on a few.
            let is_due =
                |knob: &&mut Knob| (phase > 1 || pass >= 8 || knob.pull <= PULL[pass / 4]) && Instant::now() < deadline;
            let gain: f64 = knobs.iter_mut().filter(is_due).map(|knob| fit.improve(knob)).sum();
            if pass > 12 && gain < 2e-6 * observed.len() as f64 {
                break;
            }
        }
    }
    for (kernel, logs) in kernels.iter_mut().zip(&fit.logs) {
        kernel.rates = KernelRates::from_bytes(&bytes(logs));
    }
    *machine = fit.machine();
    [before, fit.typical_error()]
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use static_gemm::{Library, Target};

    use super::*;
    use crate::measure::geometric_mean;

    /// A device whose constants are up to twice or half the shipped ones, timed with 2% of noise.
    #[test]
    fn the_fit_finds_a_device_that_the_model_describes_and_chooses_well_on_new_shapes() {
        let (library, target, units, mut random) =
            (Library::builtin(), Target::Sm(90), 132, fastrand::Rng::with_seed(1));
        let embedded: Vec<_> =
            crate::measure::own_kernels(target).filter(|kernel| kernel.config().input == Type::Bf16).take(10).collect();
        let entry = |kernel: &&'static static_gemm::Kernel| KernelEntry {
            name: kernel.name().into(),
            config: *kernel.config(),
            rates: library.rates(kernel).unwrap().0,
        };
        let (mut kernels, mut machine): (Vec<_>, _) =
            (embedded.iter().map(entry).collect(), library.rates(embedded[0]).unwrap().1);
        let mut disturbed =
            |old: &[u8]| logs(old).iter().map(|log| log + 1.4 * (random.f64() - 0.5)).collect::<Vec<_>>();
        let truth: Vec<_> = kernels
            .iter()
            .map(|kernel| KernelRates::from_bytes(&bytes(&disturbed(&kernel.rates.to_bytes()))))
            .collect();
        let true_machine = MachineRates::from_bytes(&bytes(&disturbed(&machine.to_bytes())));

        let observe = |shape: crate::shapes::Shape| {
            let (problem, mut runs) = (shape.problem(), Vec::new());
            for (at, kernel) in kernels.iter().enumerate() {
                for split_k in kernel.config.splits(&problem, units) {
                    let ns = kernel.config.predict(&problem, split_k, &truth[at], &true_machine, units);
                    runs.push((at, split_k, ns as f64 / 1e3 * (0.98 + 0.04 * random.f64())));
                }
            }
            Observed { problem, runs }
        };
        let observed: Vec<_> = super::super::random::shapes(0, &[Type::Bf16], target).take(260).map(observe).collect();
        let (training, held_out) = observed.split_at(60);
        let efficiency = |kernels: &[KernelEntry], machine: &MachineRates| {
            let of_shape = |Observed { problem, runs }: &Observed| {
                let predict = |&&(at, split_k, _): &&(usize, u32, f64)| {
                    kernels[at].config.predict(problem, split_k, &kernels[at].rates, machine, units)
                };
                Some(runs.iter().map(|run| run.2).fold(f64::INFINITY, f64::min) / runs.iter().min_by_key(predict)?.2)
            };
            geometric_mean(held_out.iter().filter_map(of_shape)).unwrap()
        };

        let unfitted = efficiency(&kernels, &machine);
        let [before, after] =
            fit(&mut kernels, &mut machine, units, training, Instant::now() + Duration::from_secs(3600));
        let fitted = efficiency(&kernels, &machine);
        println!("error {before:.3} to {after:.3}, efficiency {unfitted:.3} to {fitted:.3}");
        assert!(before > 1.1 && after < 1.05);
        assert!(fitted > 0.97 && fitted > unfitted);
    }
}
