//! The selector: which tables apply, in which order, and the look-up of an exact size.

use super::accept::Judge;
use super::layout::{Search, Table, group};
use super::{Fact, Logic, Options, Reason, Selection, Size, Source, grid, hash, nearest, shard_of, tree};
use crate::kernel::Estimate;
use crate::kernel::{KernelRates, MachineRates};
use crate::{Hardware, Problem, Target};

/// Goes through the tables that serve a query: the target's own by rank, then sm80's or those for any AMD GPU.
pub(super) struct Tables {
    at: u32,
    group: u32,
    fallback: Option<u32>,
    signature: u64,
}

impl Tables {
    #[inline(always)]
    pub const fn new(logic: &Logic<'_>, hardware: &Hardware<'_>, problem: &Problem, options: &Options) -> Self {
        let ops = [problem.op_a, problem.op_b];
        let own = group(Some(hardware.target), options.a, ops);
        let fallback = match hardware.target.falls_back_to() {
            Some(target) => Some(group(Some(target), options.a, ops)),
            None if matches!(hardware.target, Target::Gfx(_)) => Some(group(None, options.a, ops)),
            None => None,
        };
        Self { at: logic.first_table(own), group: own, fallback, signature: options.signature(problem, hardware.apu) }
    }

    /// The position of the next table.
    #[inline(always)]
    pub const fn next(&mut self, logic: &Logic<'_>, hardware: &Hardware<'_>) -> Option<u32> {
        loop {
            if self.at as usize >= logic.tables.len() || logic.table(self.at).group != self.group {
                let Some(fallback) = self.fallback.take() else { return None };
                (self.at, self.group) = (logic.first_table(fallback), fallback);
                continue;
            }
            let table = logic.table(self.at);
            self.at += 1;
            if self.signature & table.mask == table.signature
                && (table.compute_units == 0 || table.compute_units == hardware.compute_units)
                && (table.device.len == 0 || logic.bytes(table.device).eq_ignore_ascii_case(hardware.name.as_bytes()))
            {
                return Some(self.at - 1);
            }
        }
    }
}

impl Logic<'_> {
    /// Chooses the solution for a problem on a device, if any accepts it.
    pub const fn select(&self, hardware: &Hardware<'_>, problem: &Problem) -> Option<Selection> {
        self.select_inlined(hardware, problem, &Options::of(problem))
    }

    /// The same, with the types and flags that only Tensile's logic has.
    pub const fn select_with(
        &self,
        hardware: &Hardware<'_>,
        problem: &Problem,
        options: &Options,
    ) -> Option<Selection> {
        self.select_inlined(hardware, problem, options)
    }

    #[inline(always)]
    const fn select_inlined(&self, hardware: &Hardware<'_>, problem: &Problem, options: &Options) -> Option<Selection> {
        let (mut tables, facts) = (Tables::new(self, hardware, problem, options), Fact::all_of(problem, options));
        while let Some(table) = tables.next(self, hardware) {
            if let Some(found) = self.search(table, problem, hardware.compute_units, facts) {
                return Some(found);
            }
        }
        None
    }

    /// Whether a solution from rocBLAS's dialect accepts a problem of its own types and operations.
    pub const fn solution_accepts(&self, id: u32, problem: &Problem) -> bool {
        let facts = Fact::all_of(problem, &Options::of(problem));
        Judge { logic: self, problem, compute_units: 0, facts, refused: 0 }.accepts(id).is_ok()
    }

    /// The answer of one table.
    #[inline(always)]
    pub(super) const fn search(&self, at: u32, problem: &Problem, compute_units: u32, facts: u16) -> Option<Selection> {
        let (table, judge) = (self.table(at), Judge { logic: self, problem, compute_units, facts, refused: 0 });
        let search = Search::ALL[table.search as usize];
        if facts & table.forbids != 0 {
            return None;
        }
        if let Some(row) = self.exact(&table, search.key(problem)) {
            let row = self.row(row);
            if search.is(Search::Model) {
                if self.modelled(row.solution).config.accepts(problem, row.detail).is_ok() {
                    let (position, source) = self.origin(row.solution);
                    return Some(Selection {
                        id: row.solution,
                        position,
                        split_k: row.detail,
                        reason: Reason::Exact(source),
                    });
                }
            } else if judge.accepts(row.solution).is_ok() {
                return Some(judge.answer(row.solution, Reason::Exact(Source::Measured)));
            }
        }
        self.search_others(at, problem, compute_units, facts)
    }

    #[inline(never)]
    const fn search_others(&self, at: u32, problem: &Problem, compute_units: u32, facts: u16) -> Option<Selection> {
        let (table, mut judge) = (self.table(at), Judge { logic: self, problem, compute_units, facts, refused: 0 });
        match Search::ALL[table.search as usize] {
            Search::Model => self.cheapest(&table, problem, compute_units),
            Search::Euclidean => nearest::search(&mut judge, &table),
            Search::GridBased => grid::search(&mut judge, &table),
            Search::DecisionTree => tree::search(&judge, &table),
            Search::Equality | Search::FreeSize => None,
        }
    }

    /// The constants with which the cost model weighs one of our own solutions.
    pub const fn rates(&self, id: u32) -> (KernelRates, MachineRates) {
        let kernel = self.modelled(id);
        (kernel.rates, kernel.machine)
    }

    /// The position of the first table whose group is not below this one.
    #[inline(always)]
    pub(super) const fn first_table(&self, group: u32) -> u32 {
        let (mut low, mut high) = (0, self.tables.len() as u32);
        while low < high {
            let middle = low.midpoint(high);
            if self.table(middle).group < group { low = middle + 1 } else { high = middle }
        }
        low
    }

    /// The position of the first row of a size, by the perfect hash.
    #[inline(always)]
    pub(super) const fn exact(&self, table: &Table, [m, n, batch, k]: [u64; 4]) -> Option<u32> {
        if table.shards.len == 0 || (m | n | batch | k) >> 32 != 0 {
            return None;
        }
        let size: Size = [m as u32, n as u32, batch as u32, k as u32];
        let shard = self.shard(table.shards.start + shard_of(size, table.shards.len));
        if shard.slots.len == 0 {
            return None;
        }
        let hashed = hash(size, shard.seed);
        let displacement = self.word(shard.displacements.start + hashed.bucket % shard.displacements.len).value;
        let slot = hashed.factor.wrapping_mul(displacement >> 16).wrapping_add(displacement & 0xffff);
        let at = self.word(shard.slots.start + slot.wrapping_add(hashed.offset) % shard.slots.len).value;
        let row = self.row(at);
        if row.m == size[0] && row.n == size[1] && row.batch == size[2] && row.k == size[3] { Some(at) } else { None }
    }

    pub(super) const fn cheapest(&self, table: &Table, problem: &Problem, compute_units: u32) -> Option<Selection> {
        let (mut best, mut at) = (None::<(u32, Estimate)>, 0);
        while at < table.index.len {
            let id = self.word(table.index.start + at).value;
            let kernel = self.modelled(id);
            if let Ok(estimate) = kernel.config.estimate(problem, &kernel.rates, &kernel.machine, compute_units)
                && !matches!(best, Some((_, least)) if least.ns <= estimate.ns)
            {
                best = Some((id, estimate));
            }
            at += 1;
        }
        let Some((id, Estimate { ns, split_k, .. })) = best else { return None };
        let (position, source) = self.origin(id);
        Some(Selection { id, position, split_k, reason: Reason::Model { source, ns } })
    }

    /// The position of one of our kernels in its file, and that file's source.
    #[inline(always)]
    pub(super) const fn origin(&self, id: u32) -> (u32, Source) {
        let kernel = self.modelled(id);
        (kernel.position, if kernel.measured != 0 { Source::Measured } else { Source::Modelled })
    }
}

impl Search {
    /// The size whose first row, if it accepts the problem, is the answer.
    #[inline(always)]
    pub(super) const fn key(self, problem: &Problem) -> [u64; 4] {
        let Problem { m, n, batch, k, .. } = *problem;
        match self {
            Self::Euclidean => [m, n, 0, k],
            // Such a row has the least score that its cell can have.
            Self::GridBased if m > n => [m.saturating_mul(batch), n, 1, k],
            Self::GridBased => [m, n.saturating_mul(batch), 1, k],
            _ => [m, n, batch, k],
        }
    }
}
