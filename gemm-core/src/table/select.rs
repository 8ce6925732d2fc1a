//! The selector: which tables apply, in which order, and the search of our own.

use core::fmt;

use super::layout::{Row, Table, group};
use super::{Logic, Size, hash, shard_of};
use crate::named::named_enum;
use crate::{Hardware, KernelConfig, Problem};

named_enum! {
    /// Where a logic file's sizes and constants came from.
    pub enum Source {
        /// From timing the kernels on a device.
        Measured = "measured",
        /// From the device's specification.
        Modelled = "modelled",
    }
}

/// Why a solution was chosen. It displays as a short phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// The logic lists this very size.
    Exact(Source),
    /// The cost model predicts that no other kernel is faster.
    Model {
        /// Where the model's constants came from.
        source: Source,
        /// The predicted time.
        ns: u64,
    },
}

impl Reason {
    /// Whether the logic lists this very size.
    pub const fn is_exact(&self) -> bool {
        matches!(self, Self::Exact(_))
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Exact(source) => write!(f, "exact size in {source} logic"),
            Self::Model { source, ns } => write!(f, "cost model of {source} logic, {:.1} us", ns as f64 / 1e3),
        }
    }
}

/// The answer of a [`Logic`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Selection {
    /// The number of the solution among all those of the logic.
    pub id: u32,
    /// The parts that k is cut into.
    pub split_k: u32,
    /// Why it was chosen.
    pub reason: Reason,
}

impl<'a> Logic<'a> {
    /// Chooses the solution for a problem on a device, if any accepts it.
    pub const fn select(&self, hardware: &Hardware<'_>, problem: &Problem) -> Option<Selection> {
        let group = group(hardware.target, problem.input, [problem.op_a, problem.op_b]);
        let mut at = self.first_table(group);
        while (at as usize) < self.tables.len() {
            let table = self.table(at);
            if table.group != group {
                break;
            }
            if self.serves(&table, hardware)
                && let Some(found) = self.search_modelled(&table, hardware, problem)
            {
                return Some(found);
            }
            at += 1;
        }
        None
    }

    /// The name, the file and the parameters of a solution.
    pub const fn kernel(&self, id: u32) -> (&'a str, &'a str, KernelConfig) {
        let kernel = self.modelled(id);
        (self.text(kernel.name), self.text(self.file(kernel.file).path), kernel.config)
    }

    /// The position of the first table whose group is not below this one.
    #[inline(always)]
    const fn first_table(&self, group: u32) -> u32 {
        let (mut low, mut high) = (0, self.tables.len() as u32);
        while low < high {
            let middle = low.midpoint(high);
            if self.table(middle).group < group { low = middle + 1 } else { high = middle }
        }
        low
    }

    #[inline(always)]
    const fn serves(&self, table: &Table, hardware: &Hardware<'_>) -> bool {
        (table.compute_units == 0 || table.compute_units == hardware.compute_units)
            && (table.device.len == 0 || self.bytes(table.device).eq_ignore_ascii_case(hardware.name.as_bytes()))
    }

    /// The row that the perfect hash holds for a size.
    #[inline(always)]
    const fn exact(&self, table: &Table, [m, n, batch, k]: [u64; 4]) -> Option<Row> {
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
        let row = self.row(self.word(shard.slots.start + slot.wrapping_add(hashed.offset) % shard.slots.len).value);
        if row.m == size[0] && row.n == size[1] && row.batch == size[2] && row.k == size[3] { Some(row) } else { None }
    }

    const fn search_modelled(&self, table: &Table, hardware: &Hardware<'_>, problem: &Problem) -> Option<Selection> {
        if let Some(row) = self.exact(table, [problem.m, problem.n, problem.batch, problem.k]) {
            let kernel = self.modelled(row.solution);
            if kernel.config.accepts(problem, row.detail).is_ok() {
                let reason = Reason::Exact(source(kernel.measured));
                return Some(Selection { id: row.solution, split_k: row.detail, reason });
            }
        }
        let (mut best, mut least, mut at) = (None, 0, 0);
        while at < table.index.len {
            let id = self.word(table.index.start + at).value;
            let kernel = self.modelled(id);
            if let Ok(estimate) =
                kernel.config.estimate(problem, &kernel.rates, &kernel.machine, hardware.compute_units)
                && (best.is_none() || estimate.ns < least)
            {
                least = estimate.ns;
                let reason = Reason::Model { source: source(kernel.measured), ns: least };
                best = Some(Selection { id, split_k: estimate.split_k, reason });
            }
            at += 1;
        }
        best
    }
}

const fn source(measured: u8) -> Source {
    if measured != 0 { Source::Measured } else { Source::Modelled }
}
