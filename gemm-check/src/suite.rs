//! Chooses the checks, and runs them on several threads.

use std::collections::HashMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;

use static_gemm::{Device, Error, Kernel, Library, Problem, Stream};

use crate::cases::{Cases, Forced};
use crate::scenarios::{SCENARIOS, Scenario};
use crate::trial::{Memory, placements};
use crate::{Case, Data, Event, Outcome, Report, Trial, Verdict, large};

/// How much is checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// Up to five cases of one or two tiles for each kernel: for simulators, memory checkers and slow devices.
    Quick,
    /// Every group of cases but the large ones.
    Default,
    /// Twice the cases, and those that need gigabytes.
    Thorough,
}

/// A run of the conformance suite.
#[derive(Clone, Debug)]
pub struct Suite<'a> {
    /// The device to check.
    pub device: Device,
    /// The library whose kernels for that device are checked.
    pub library: &'a Library,
    /// How much to check.
    pub level: Level,
    /// If there are any, only kernels whose name or symbol contains one of these are checked.
    pub kernels: Vec<String>,
    /// If there are any, only these checks run: each is a whole name, such as `edges/3`, or the start of a group's.
    pub cases: Vec<String>,
    /// How many checks run at once, each on a stream of its own.
    pub jobs: usize,
    /// Changes each forced call, but not what is expected of it. It stands in for a wrong kernel in tests of the suite.
    pub fault: Option<fn(&mut Case)>,
}

enum Work {
    Scenario(&'static Scenario),
    Case(Box<Forced>),
}

struct Check {
    name: String,
    work: Work,
}

impl<'a> Suite<'a> {
    /// The default level for every kernel, with a job for each core.
    pub fn new(device: Device, library: &'a Library) -> Self {
        let jobs = thread::available_parallelism().map_or(1, usize::from);
        Self { device, library, level: Level::Default, kernels: Vec::new(), cases: Vec::new(), jobs, fault: None }
    }

    /// The kernels that the filter leaves.
    pub fn chosen_kernels(&self) -> Vec<&'static Kernel> {
        let matches =
            |kernel: &Kernel, part: &str| kernel.name().contains(part) || kernel.config().to_string().contains(part);
        let all = self.library.kernels(self.device.hardware().target);
        all.filter(|kernel| self.kernels.is_empty() || self.kernels.iter().any(|part| matches(kernel, part))).collect()
    }

    /// One of each kind among them.
    pub(crate) fn examples(&self) -> Vec<&'static Kernel> {
        let kind = |kernel: &Kernel| (kernel.config().family, kernel.config().step, kernel.config().input);
        let mut kernels = self.chosen_kernels();
        kernels.sort_by_key(|kernel| kind(kernel));
        kernels.dedup_by_key(|kernel| kind(kernel));
        kernels
    }

    fn wants(&self, name: &str) -> bool {
        let matches = |filter: &String| if filter.contains('/') { name == filter } else { name.starts_with(filter) };
        self.cases.is_empty() || self.cases.iter().any(matches)
    }

    /// Numbers the cases within their groups, and drops those that are not wanted.
    fn numbered(&self, cases: impl IntoIterator<Item = Forced>) -> Vec<Check> {
        let mut counts = HashMap::new();
        let checks = cases.into_iter().map(|forced| {
            let count = counts.entry(forced.group).and_modify(|count| *count += 1).or_insert(0);
            Check { name: format!("{}/{count}", forced.group), work: Work::Case(Box::new(forced)) }
        });
        checks.filter(|check| self.wants(&check.name)).collect()
    }

    /// The checks, in phases: the scenarios, the ordinary cases, and the cases that need much memory.
    fn phases(&self) -> [Vec<Check>; 3] {
        let (whole_library, examples) = (self.kernels.is_empty(), self.examples());
        let scenarios = SCENARIOS
            .iter()
            .filter(|scenario| whole_library && self.level != Level::Quick && self.wants(scenario.name));
        let scenarios = scenarios.map(|scenario| Check { name: scenario.name.into(), work: Work::Scenario(scenario) });
        let (mut ordinary, mut large) = (Vec::new(), Vec::new());
        for kernel in self.chosen_kernels() {
            let mut cases = Cases::new(kernel, self.level);
            cases.quick();
            if self.level != Level::Quick {
                cases.full(self.device.hardware().compute_units.into());
            }
            ordinary.extend(self.numbered(cases.list));
            if self.level == Level::Thorough {
                for check in self.numbered(large::of_kernel(kernel, examples.contains(&kernel))) {
                    if check.name.starts_with("large-batch") { &mut ordinary } else { &mut large }.push(check);
                }
            }
        }
        if self.level == Level::Thorough && whole_library {
            let served = |forced: &Forced| self.library.select(&self.device.hardware(), &forced.case.problem()).is_ok();
            large.extend(self.numbered(large::of_library().filter(served)));
        }
        [scenarios.collect(), ordinary, large]
    }

    /// Runs the checks. One that fails does not stop the others, unless it leaves the device unusable.
    pub fn run(&self, listener: &(dyn Fn(Event<'_>) + Sync)) -> Report {
        let phases = self.phases();
        let total = phases.iter().map(Vec::len).sum();
        listener(Event::Counted(total));
        let (report, faulted) = (Mutex::new(Report::default()), AtomicBool::new(false));
        for (checks, jobs) in phases.iter().zip([1, self.jobs, 1]) {
            let next = AtomicUsize::new(0);
            let job = || {
                let (stream, mut memory) = (self.device.new_stream(), Memory::default());
                while let Some(check) = checks.get(next.fetch_add(1, Ordering::Relaxed))
                    && !faulted.load(Ordering::Relaxed)
                {
                    let outcome = self.check(check, stream.as_ref(), &mut memory, listener);
                    let broken = || !stream.as_ref().is_ok_and(|stream| stream.synchronize().is_ok());
                    faulted.fetch_or(outcome.verdict != Verdict::Passed && broken(), Ordering::Relaxed);
                    report.lock().expect("adding to a report does not panic").add(outcome);
                }
            };
            thread::scope(|scope| {
                // With fewer threads than were asked for, the checks only take longer.
                (1..jobs.min(checks.len())).for_each(|_| _ = thread::Builder::new().spawn_scoped(scope, job));
                job();
            });
        }
        let mut report = report.into_inner().expect("adding to a report does not panic");
        report.abandoned = total - report.passed - report.failed.len() - report.skipped.len();
        report
    }

    fn check(
        &self,
        check: &Check,
        stream: Result<&Stream, &Error>,
        memory: &mut Memory,
        listener: &dyn Fn(Event<'_>),
    ) -> Outcome {
        let (kernel, split_k, description) = match &check.work {
            Work::Scenario(scenario) => (None, 1, scenario.description.into()),
            Work::Case(forced) => (forced.kernel.map(Kernel::name), forced.split_k, forced.case.to_string()),
        };
        let mut outcome = Outcome { name: check.name.clone(), kernel, split_k, description, verdict: Verdict::Passed };
        listener(Event::Started(&outcome));
        outcome.verdict = match &check.work {
            Work::Scenario(scenario) => (scenario.run)(self).unwrap_or_else(|error| Verdict::Failed(error.to_string())),
            Work::Case(forced) => {
                match stream.map_err(Error::clone).and_then(|stream| self.force(forced, stream, memory)) {
                    Ok(verdict) => verdict,
                    Err(error @ Error::OutOfMemory { .. }) => Verdict::Skipped(error.to_string()),
                    Err(error) => Verdict::Failed(error.to_string()),
                }
            }
        };
        listener(Event::Finished(&outcome));
        outcome
    }

    /// Why the device cannot run a case with this kernel.
    pub(crate) fn lack(&self, kernel: &Kernel, split_k: u32, case: &Case) -> Option<String> {
        if let Err(error) = self.device.supports(kernel) {
            return Some(error.to_string());
        }
        match kernel.accepts(&Problem { limits: self.device.stream().limits(), ..case.problem() }, split_k) {
            Err(refusal) => Some(refusal.to_string()),
            _ if case.data == Data::Subnormal && !self.device.keeps_subnormals() => {
                Some("the device takes subnormal values as zero".into())
            }
            _ => None,
        }
    }

    fn force(
        &self,
        &Forced { kernel, split_k, case, .. }: &Forced,
        stream: &Stream,
        memory: &mut Memory,
    ) -> Result<Verdict, Error> {
        if let Some(lack) = kernel.and_then(|kernel| self.lack(kernel, split_k, &case)) {
            return Ok(Verdict::Skipped(lack));
        }
        let placements = placements(&case)?;
        if let Some(reason) = large::too_large(self, &placements) {
            return Ok(Verdict::Skipped(reason));
        }
        let mut trial = match Trial::reusing(&self.device, &case, std::mem::take(memory)) {
            // What earlier cases left may have been in the way.
            Err(Error::OutOfMemory { .. }) => Trial::new(&self.device, &case),
            other => other,
        }?;
        let (forced, mut called) = (kernel.map(|kernel| (kernel, split_k)), case);
        if let Some(fault) = self.fault {
            fault(&mut called);
        }
        let plan = trial.prepare_as(called, self.library)?.plan(stream, forced)?;
        if case.own_workspace {
            trial.add_workspace(plan.workspace_bytes() as usize)?;
        }
        trial.prepare_as(called, self.library)?.run(Some(&plan), stream)?;
        stream.synchronize()?;
        let mismatch = trial.verify()?;
        *memory = trial.memory;
        Ok(match mismatch {
            Some(mismatch) if kernel.is_none() => Verdict::Failed(format!("{plan}: {mismatch}")),
            Some(mismatch) => Verdict::Failed(mismatch.to_string()),
            None => Verdict::Passed,
        })
    }
}
