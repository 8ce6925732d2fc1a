//! For a size that is known at compile time, the few kernels that could be chosen at run time.

use super::layout::{Search, Signature, Table};
use super::{Logic, Reason, Selection, Source};
use crate::kernel::{KernelRates, KernelRefusal, MachineRates};
use crate::{Batching, Factor, Hardware, KernelConfig, Limits, Problem, Target};

/// A solution, with all that is needed to weigh it without its table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Candidate<'a> {
    /// The solution.
    pub id: u32,
    /// For the kernel of an exact size, the parts that k is cut into.
    pub exact: Option<u32>,
    compute_units: u32,
    device: &'a str,
    source: Source,
    rates: KernelRates,
    machine: MachineRates,
}

impl Candidate<'_> {
    /// Whether its table is for this device, given that the target is right.
    #[inline]
    pub const fn serves(&self, hardware: &Hardware<'_>) -> bool {
        (self.compute_units == 0 || self.compute_units == hardware.compute_units)
            && (self.device.is_empty() || self.device.eq_ignore_ascii_case(hardware.name))
    }

    /// The parts of k and the reason that selection would give, were this solution to win.
    #[inline]
    pub const fn weigh(
        &self,
        config: &KernelConfig,
        problem: &Problem,
        compute_units: u32,
    ) -> Result<(u32, Reason), KernelRefusal> {
        match self.exact {
            Some(split_k) => match config.accepts(problem, split_k) {
                Ok(()) => Ok((split_k, Reason::Exact(self.source))),
                Err(refusal) => Err(refusal),
            },
            None => match config.estimate(problem, &self.rates, &self.machine, compute_units) {
                Ok(estimate) => Ok((estimate.split_k, Reason::Model { source: self.source, ns: estimate.ns })),
                Err(refusal) => Err(refusal),
            },
        }
    }
}

/// The circumstances that a shortlist allows for.
const CASES: usize = 8;

/// One table's candidates, best first.
pub type Shortlist<'a> = [Option<Candidate<'a>>; 1 + CASES];

/// The same size with other operands or on another device. The last asks the most of a kernel.
///
/// Each has its compute units, and perhaps an earlier case whose winner does for it too, provided that it accepts.
/// That saves searches, which are slow in a `const`, and a kernel that would only ever scale C.
const fn cases(target: Target, problem: &Problem, units: u32, fixed: bool) -> [(Problem, u32, Option<usize>); CASES] {
    const fn first_if(same: bool) -> Option<usize> {
        if same { Some(0) } else { None }
    }
    let Problem { aligned_a: a, aligned_b: b, aligned_d: d, .. } = *problem;
    let aligned = Problem { aligned_a: true, aligned_b: true, aligned_d: true, ..*problem };
    let unaligned = Problem { aligned_a: false, aligned_b: false, aligned_d: false, ..*problem };
    let worst = Problem { batching: Batching::Pointers, beta: Factor::Other, c_is_d: false, workspace: 0, ..unaligned };
    let worst = Problem { limits: if target.is_opencl() { Limits::LEAST } else { worst.limits }, ..worst };
    let (fewer, more) = if fixed { (units, units) } else { (units.div_ceil(4), units.saturating_mul(2)) };
    [
        (*problem, units, None),
        (aligned, units, first_if(a && b && d)),
        (*problem, fewer, first_if(fixed)),
        (*problem, more, first_if(fixed)),
        (Problem { workspace: 0, ..*problem }, units, Some(0)),
        (unaligned, units, first_if(!(a || b || d))),
        (worst, units, None),
        (Problem { k: 0, alpha: Factor::Zero, ..worst }, units, Some(CASES - 2)),
    ]
}

impl<'a> Logic<'a> {
    /// Whether any of it came from Tensile's files, which have no shortlists.
    pub const fn has_tensile(&self) -> bool {
        !self.solutions.is_empty()
    }

    /// One of our own solutions, for any device.
    pub const fn candidate(&self, id: u32) -> Option<Candidate<'a>> {
        if id as usize >= self.modelled.len() {
            return None;
        }
        let (kernel, source) = (self.modelled(id), self.origin(id).1);
        Some(Candidate {
            id,
            exact: None,
            compute_units: 0,
            device: "",
            source,
            rates: kernel.rates,
            machine: kernel.machine,
        })
    }

    /// The kernel of the exact size in a table, if it lists that, and then the cost model's choice in each case.
    ///
    /// `rank` counts our tables for this target and problem in the order that they are tried, whatever device they are for.
    pub const fn shortlist(&self, target: Target, problem: &Problem, rank: u32) -> Option<Shortlist<'a>> {
        let Some(table) = self.nth_modelled(target, problem, rank) else { return None };
        let (mut list, mut len): (Shortlist, usize) = ([None; 1 + CASES], 1);
        list[0] = self.listed(&table, problem);
        let units = if table.compute_units != 0 { table.compute_units } else { target.typical_compute_units() };
        let (cases, mut case) = (cases(target, problem, units, table.compute_units != 0), 0);
        let mut winners = [None::<Selection>; CASES];
        while case < CASES {
            let (problem, units, earlier) = &cases[case];
            winners[case] = if let Some(earlier) = *earlier
                && let Some(winner) = winners[earlier]
                && self.modelled(winner.id).config.accepts(problem, winner.split_k).is_ok()
            {
                Some(winner)
            } else {
                self.cheapest(&table, problem, *units)
            };
            if let Some(winner) = winners[case] {
                // The last case's winner ends the list, even if it is there already.
                let mut at = if case + 1 == CASES && len > 1 { len - 1 } else { 1 };
                while at < len && !matches!(list[at], Some(listed) if listed.id == winner.id) {
                    at += 1;
                }
                if at == len {
                    (list[len], len) = (self.candidate_in(&table, winner.id, None), len + 1);
                }
            }
            case += 1;
        }
        Some(list)
    }

    /// How many ranks have a shortlist.
    pub const fn modelled_tables(&self, target: Target, problem: &Problem) -> u32 {
        let mut count = 0;
        while self.nth_modelled(target, problem, count).is_some() {
            count += 1;
        }
        count
    }

    /// Whether any of our tables for this target lists the problem's size, with a kernel that accepts it.
    pub const fn lists(&self, target: Target, problem: &Problem) -> bool {
        let mut rank = 0;
        while let Some(table) = self.nth_modelled(target, problem, rank) {
            if let Some(found) = self.listed(&table, problem)
                && found.weigh(&self.modelled(found.id).config, problem, 1).is_ok()
            {
                return true;
            }
            rank += 1;
        }
        false
    }

    const fn listed(&self, table: &Table, problem: &Problem) -> Option<Candidate<'a>> {
        let Some(at) = self.exact(table, table.key(problem)) else { return None };
        self.candidate_in(table, self.row(at).solution, Some(self.row(at).detail))
    }

    const fn candidate_in(&self, table: &Table, id: u32, exact: Option<u32>) -> Option<Candidate<'a>> {
        let Some(candidate) = self.candidate(id) else { return None };
        // Even an empty piece of the text would keep all the tables in the program.
        let device = if table.device.len == 0 { "" } else { self.text(table.device) };
        Some(Candidate { exact, compute_units: table.compute_units, device, ..candidate })
    }

    const fn nth_modelled(&self, target: Target, problem: &Problem, mut rank: u32) -> Option<Table> {
        let signature = Signature::plain(problem);
        let group = signature.group(Some(target));
        let mut at = self.first_table(group);
        while (at as usize) < self.tables.len() && self.table(at).group == group {
            let table = self.table(at);
            if table.search == Search::Model as u8 && signature.matches(&table.mask, &table.signature) {
                let Some(later) = rank.checked_sub(1) else { return Some(table) };
                rank = later;
            }
            at += 1;
        }
        None
    }
}

impl Target {
    /// The compute units, or threads, to assume with no device at hand.
    pub const fn typical_compute_units(self) -> u32 {
        match self.chip() {
            Some(chip) => chip.compute_units,
            None if matches!(self, Self::Cpu) => 4,
            None => 64,
        }
    }
}
