//! The selector: which tables apply, in which order, and the look-up of an exact size.

use super::accept::Judge;
use super::layout::{Row, Search, Signature, Table};
use super::{Fact, Hashed, Logic, Metric, Options, Reason, Selection, Source, grid, halves, nearest, tree};
use crate::kernel::{KernelRates, MachineRates};
use crate::{Hardware, Problem, Target};

/// Goes through the tables that serve a query: the target's own by rank, then sm80's or those for any AMD GPU.
pub(super) struct Tables {
    at: u32,
    group: u64,
    signature: Signature,
    fell_back: bool,
}

impl Tables {
    #[inline(always)]
    pub const fn new(logic: &Logic<'_>, hardware: &Hardware<'_>, signature: Signature) -> Self {
        let group = signature.group(Some(hardware.target));
        Self { at: logic.first_table(group), group, signature, fell_back: false }
    }

    /// The position of the next table.
    #[inline(always)]
    pub const fn next(&mut self, logic: &Logic<'_>, hardware: &Hardware<'_>) -> Option<u32> {
        loop {
            while let Some((at, table)) = self.next_in_group(logic, hardware) {
                if table.device.len == 0 || logic.names(at, hardware) {
                    return Some(at);
                }
            }
            let other = hardware.target.falls_back_to();
            if self.fell_back || other.is_none() && !matches!(hardware.target, Target::Gfx(_)) {
                return None;
            }
            self.group = self.signature.group(other);
            (self.at, self.fell_back) = (logic.first_table(self.group), true);
        }
    }

    /// The next table that serves the query, if the device's name is right.
    #[inline(always)]
    const fn next_in_group(&mut self, logic: &Logic<'_>, hardware: &Hardware<'_>) -> Option<(u32, Table)> {
        while (self.at as usize) < logic.tables.len() && logic.table(self.at).group == self.group {
            let (at, table) = (self.at, logic.table(self.at));
            self.at += 1;
            if self.signature.matches(&table.mask, &table.signature)
                && (table.compute_units == 0 || table.compute_units == hardware.compute_units)
                && (table.apu == 0 || table.apu == 1 + hardware.apu as u8)
            {
                return Some((at, table));
            }
        }
        None
    }
}

/// The first table that serves a query, and its row for the exact size, if those have been looked up.
#[derive(Clone, Copy)]
struct Start {
    table: u32,
    row: u32,
}

const NO_ROW: u32 = u32::MAX;

impl Start {
    const UNKNOWN: Self = Self { table: u32::MAX, row: NO_ROW };

    const fn exact(self) -> Option<u32> {
        if self.row == NO_ROW { None } else { Some(self.row) }
    }
}

impl Logic<'_> {
    /// Chooses the solution for a problem on a device, if any accepts it.
    pub const fn select(&self, hardware: &Hardware<'_>, problem: &Problem) -> Option<Selection> {
        #[inline(never)]
        const fn rest(
            logic: &Logic<'_>,
            hardware: &Hardware<'_>,
            problem: &Problem,
            start: Start,
        ) -> Option<Selection> {
            if start.table != Start::UNKNOWN.table
                && logic.table(start.table).search == Search::Model as u8
                && let Some(found) = logic.search_ours(start.table, start.exact(), problem, hardware.compute_units)
            {
                return Some(found);
            }
            logic.select_from(start, hardware, problem, &Options::of(problem))
        }
        match self.select_settled(hardware, problem, Signature::plain(problem)) {
            Ok(found) => Some(found),
            Err(start) => rest(self, hardware, problem, start),
        }
    }

    /// The same, with the types and flags that only Tensile's logic has.
    pub const fn select_with(
        &self,
        hardware: &Hardware<'_>,
        problem: &Problem,
        options: &Options,
    ) -> Option<Selection> {
        if options.metric.is(Metric::Auto) {
            return self.select_with_auto(hardware, problem, options);
        }
        match self.select_settled(hardware, problem, Signature::of(problem, options)) {
            Ok(found) => Some(found),
            Err(start) => self.select_from(start, hardware, problem, options),
        }
    }

    #[inline(never)]
    const fn select_with_auto(
        &self,
        hardware: &Hardware<'_>,
        problem: &Problem,
        options: &Options,
    ) -> Option<Selection> {
        self.select_with(hardware, problem, &options.resolved(problem))
    }

    /// The commonest answer, with no call on the way: a settled row of the first table.
    #[inline(always)]
    const fn select_settled(
        &self,
        hardware: &Hardware<'_>,
        problem: &Problem,
        signature: Signature,
    ) -> Result<Selection, Start> {
        let Some((at, table)) = Tables::new(self, hardware, signature).next_in_group(self, hardware) else {
            return Err(Start::UNKNOWN);
        };
        // A grid's key is not the size that was settled once a batch is folded into it.
        if table.device.len != 0 || table.search == Search::GridBased as u8 && problem.batch != 1 {
            return Err(Start::UNKNOWN);
        }
        let Some(exact) = self.exact(&table, table.key(problem)) else { return Err(Start { table: at, row: NO_ROW }) };
        let row = self.row(exact);
        if table.search != Search::Model as u8
            && row.is_settled()
            && self.tensile(row.solution).conditions.admits_settled(problem)
        {
            return Ok(self.answer(row.solution, Reason::Exact(Source::Measured)));
        }
        Err(Start { table: at, row: exact })
    }

    #[inline(never)]
    const fn select_from(
        &self,
        start: Start,
        hardware: &Hardware<'_>,
        problem: &Problem,
        options: &Options,
    ) -> Option<Selection> {
        if start.table != Start::UNKNOWN.table
            && let Some(found) = self.search(start.table, start.exact(), problem, options, hardware.compute_units)
        {
            return Some(found);
        }
        let mut tables = Tables::new(self, hardware, Signature::of(problem, options));
        while let Some(at) = tables.next(self, hardware) {
            let table = self.table(at);
            if at != start.table
                && let Some(found) =
                    self.search(at, self.exact(&table, table.key(problem)), problem, options, hardware.compute_units)
            {
                return Some(found);
            }
        }
        None
    }

    #[inline(never)]
    const fn names(&self, table: u32, hardware: &Hardware<'_>) -> bool {
        self.bytes(self.table(table).device).eq_ignore_ascii_case(hardware.name.as_bytes())
    }

    /// Whether a solution from rocBLAS's dialect accepts a problem of its own types and operations.
    pub const fn solution_accepts(&self, id: u32, problem: &Problem) -> bool {
        let facts = Fact::all_of(problem, &Options::of(problem));
        Judge { logic: self, problem, compute_units: 0, facts, refused: 0, passed: 0 }.accepts(id).is_ok()
    }

    /// The answer of one table, given its row for the exact size.
    #[inline(never)]
    pub(super) const fn search(
        &self,
        at: u32,
        exact: Option<u32>,
        problem: &Problem,
        options: &Options,
        compute_units: u32,
    ) -> Option<Selection> {
        let (table, facts) = (self.table(at), Fact::all_of(problem, options));
        if table.search == Search::Model as u8 {
            return self.search_ours(at, exact, problem, compute_units);
        }
        let mut judge = Judge { logic: self, problem, compute_units, facts, refused: 0, passed: 0 };
        if let Some(row) = exact
            && judge.passes(&self.row(row))
        {
            return Some(self.answer(self.row(row).solution, Reason::Exact(Source::Measured)));
        }
        match Search::ALL[table.search as usize] {
            _ if facts & table.forbids != 0 => None,
            Search::Euclidean => nearest::search(&mut judge, &table),
            Search::GridBased => grid::search(&mut judge, &table),
            Search::DecisionTree => tree::search(&judge, &table),
            Search::Model | Search::Equality | Search::FreeSize => None,
        }
    }

    /// The same for a table in our own format.
    #[inline(always)]
    const fn search_ours(
        &self,
        at: u32,
        exact: Option<u32>,
        problem: &Problem,
        compute_units: u32,
    ) -> Option<Selection> {
        if let Some(row) = exact {
            let Row { solution: id, detail: split_k, .. } = self.row(row);
            if self.modelled(id).config.accepts(problem, split_k).is_ok() {
                let (position, source) = self.origin(id);
                return Some(Selection { id, position, split_k, reason: Reason::Exact(source) });
            }
        }
        self.cheapest(&self.table(at), problem, compute_units)
    }

    /// The constants with which the cost model weighs one of our own solutions.
    pub const fn rates(&self, id: u32) -> (KernelRates, MachineRates) {
        let kernel = self.modelled(id);
        (kernel.rates, kernel.machine)
    }

    /// The position of a group's first table. If it has none, no table of the group is there.
    #[inline(always)]
    pub(super) const fn first_table(&self, group: u64) -> u32 {
        if self.groups.is_empty() {
            return 0;
        }
        let mut slot = Hashed::of_group(group).bucket(self.groups.len() as u32);
        loop {
            let at = self.group(slot).value;
            if at as usize >= self.tables.len() || self.table(at).group == group {
                return at;
            }
            slot = if slot as usize + 1 == self.groups.len() { 0 } else { slot + 1 };
        }
    }

    /// The position of the first row of a size, by the perfect hash.
    #[inline(always)]
    pub(super) const fn exact(&self, table: &Table, [m, n, batch, k]: [u64; 4]) -> Option<u32> {
        if table.buckets.len == 0 || (m | n | batch | k) >> 32 != 0 {
            return None;
        }
        let wanted = [m | n << 32, batch | k << 32];
        let hashed = Hashed::new(wanted, table.seed);
        let at = self.word(hashed.slot(&self.bucket(table.buckets.start + hashed.bucket(table.buckets.len)))).value;
        let found = halves(self.row(at).size());
        if found[0] == wanted[0] && found[1] == wanted[1] { Some(at) } else { None }
    }

    /// The position of one of our kernels in its file, and that file's source.
    #[inline(always)]
    pub(super) const fn origin(&self, id: u32) -> (u32, Source) {
        let kernel = self.modelled(id);
        (kernel.position, if kernel.measured != 0 { Source::Measured } else { Source::Modelled })
    }
}

impl Table {
    /// The size whose first row, if it accepts the problem, is the answer.
    #[inline(always)]
    pub(super) const fn key(&self, problem: &Problem) -> [u64; 4] {
        let Problem { m, n, batch, k, .. } = *problem;
        if self.search != Search::GridBased as u8 {
            return [m, n, if self.search == Search::Euclidean as u8 { 0 } else { batch }, k];
        }
        // Such a row has the least score that its cell can have.
        match batch {
            1 => [m, n, 1, k],
            _ if m > n => [m.saturating_mul(batch), n, 1, k],
            _ => [m, n.saturating_mul(batch), 1, k],
        }
    }
}
