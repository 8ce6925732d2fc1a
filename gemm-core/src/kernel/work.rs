//! How a problem is cut into units of work, and what a launch needs.

use super::args::{Divisor, Order};
use super::{ConfigError, Family, HopperShape, KernelConfig, Step, TiledShape, VectorShape};
use crate::{Chip, MatrixUnit, Problem, Type};

/// The resources of one block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block {
    /// Its threads.
    pub threads: u32,
    /// Its shared memory (LDS).
    pub shared_bytes: u32,
}

impl Block {
    /// The threads of a block in the families that have no `waves`.
    pub const PLAIN_THREADS: u32 = 128;
    /// The threads of a helper's block.
    pub const HELPER_THREADS: u32 = 256;
    /// The threads of the reduce kernel that share one element when k has many parts.
    pub const REDUCE_TEAM: u32 = 16;
    /// The number of parts from which they do.
    pub const REDUCE_TEAM_FROM: u32 = 16;

    /// The block of the kernel that adds partial sums of this type.
    pub(super) const fn of_reduce(sums: Type) -> Self {
        Self { threads: Self::HELPER_THREADS, shared_bytes: Self::HELPER_THREADS * sums.bytes() }
    }
}

/// How k is cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Split {
    /// The number of parts. None is empty unless k is 0, so there may be fewer than were asked for.
    pub parts: u64,
    /// The length of each part but the last: a whole number of steps.
    pub part_k: u64,
    /// Whether the blocks of a cluster sum the parts. If not, several parts meet in the workspace.
    pub in_cluster: bool,
}

/// The layout of the scratch memory for one run. Offsets are multiples of 256.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Workspace {
    /// The size of the partial sums, which come first: for each part, each matrix, each column.
    pub sums_bytes: u64,
    /// Bytes between columns of partial sums.
    pub sums_column_bytes: u64,
    /// Where the copies of A and B are.
    pub packed_at: [u64; 2],
    /// Where the words of doubt about emulation are.
    pub doubts_at: u64,
    /// The size of it all.
    pub bytes: u64,
}

/// `div_ceil`, where the divisor is mostly a power of two and selection cannot afford to divide.
#[inline(always)]
pub(super) const fn divided_up(x: u64, divisor: u64) -> u64 {
    let mask = divisor - 1;
    if divisor & mask == 0 { (x >> divisor.trailing_zeros()) + (x & mask != 0) as u64 } else { x.div_ceil(divisor) }
}

#[inline(always)]
const fn rounded_up(bytes: u64, multiple: u64) -> u64 {
    divided_up(bytes, multiple).saturating_mul(multiple)
}

impl KernelConfig {
    /// The block that runs this kernel, or the rule that the config breaks on this chip.
    #[inline(always)]
    pub fn block(&self, chip: &Chip) -> Result<Block, ConfigError> {
        let (threads, shared_bytes) = match self.family {
            Family::Tiled if self.step == Step::Vector => VectorShape::new(self, chip).map(|_| (1, 0))?,
            Family::Tiled => TiledShape::new(self, chip).map(|shape| (shape.threads, shape.shared_bytes))?,
            Family::Hopper => HopperShape::new(self, chip).map(|shape| (shape.threads, shape.shared_bytes))?,
            Family::Reduce => return Ok(Block::of_reduce(self.input)),
            Family::Pack => (Block::HELPER_THREADS, 0),
            _ => (Block::PLAIN_THREADS, 0),
        };
        Ok(Block { threads, shared_bytes })
    }

    /// Whether the kernel takes a [`Lookahead`](super::args::Lookahead) after its other arguments on this chip.
    #[inline(always)]
    pub fn looks_ahead(&self, chip: &Chip) -> bool {
        self.family == Family::Streamed && self.lanes == 1 && chip.matrix == MatrixUnit::Hopper
    }

    /// The blocks that share their loads.
    #[inline(always)]
    pub const fn cluster_size(&self) -> u32 {
        self.cluster[0] as u32 * self.cluster[1] as u32
    }

    /// The k that one step of the main loop consumes.
    #[inline(always)]
    pub const fn step_k(&self) -> u64 {
        self.tile[2] as u64 * self.lanes as u64
    }

    /// The tiles of one matrix along m and n. A cluster's tiles count as one.
    #[inline(always)]
    pub const fn tiles(&self, problem: &Problem) -> [u64; 2] {
        [
            divided_up(problem.m, self.tile[0] as u64 * self.cluster[0] as u64),
            divided_up(problem.n, self.tile[1] as u64 * self.cluster[1] as u64),
        ]
    }

    /// The tiles of the whole batch.
    #[inline(always)]
    pub const fn all_tiles(&self, problem: &Problem) -> u64 {
        let [rows, columns] = self.tiles(problem);
        rows.saturating_mul(columns).saturating_mul(problem.batch)
    }

    /// The blocks that take this many units of work.
    #[inline(always)]
    pub const fn blocks(&self, units: u64) -> u64 {
        match self.family {
            Family::Streamed => units.saturating_mul(self.lanes as u64).div_ceil(Block::PLAIN_THREADS as u64),
            _ => units.saturating_mul(self.cluster_size() as u64),
        }
    }

    /// Cuts k into at most `split_k` parts.
    #[inline(always)]
    pub const fn split(&self, problem: &Problem, split_k: u32) -> Split {
        if split_k <= 1 || problem.k == 0 {
            return Split { parts: 1, part_k: problem.k, in_cluster: false };
        }
        let part_k = rounded_up(divided_up(problem.k, split_k as u64), self.step_k());
        let parts = divided_up(problem.k, part_k);
        Split {
            parts,
            part_k,
            in_cluster: self.sums_in_cluster() && parts > 1 && parts <= HopperShape::MAX_CLUSTER as u64,
        }
    }

    /// The order of work for a problem that this kernel accepts.
    pub const fn order(&self, problem: &Problem, split: &Split) -> Order {
        let [rows, columns] = self.tiles(problem);
        // A band is about as tall as the blocks that run at once are wide. Threads want whole cache lines.
        let wanted = match self.family {
            Family::Streamed => 32 / self.lanes as u64,
            _ => 2048 / (self.tile[0] as u64 * self.cluster[0] as u64),
        };
        let band_rows = if wanted == 0 || rows < wanted { rows } else { wanted };
        let left = rows % band_rows;
        Order {
            first_unit: 0,
            units: rows * columns * problem.batch * split.parts,
            splits: Divisor::new(split.parts),
            tiles: Divisor::new(rows * columns),
            band_tiles: Divisor::new(band_rows * columns),
            band_rows: Divisor::new(band_rows),
            last_band_rows: Divisor::new(if left == 0 { 1 } else { left }),
            whole_bands: rows / band_rows,
        }
    }

    /// The bytes of scratch memory that a run needs.
    pub const fn workspace(&self, problem: &Problem, split_k: u32) -> u64 {
        self.workspace_layout(problem, &self.split(problem, split_k)).bytes
    }

    /// What that memory holds, and where.
    #[inline(always)]
    pub const fn workspace_layout(&self, problem: &Problem, split: &Split) -> Workspace {
        let (mut sums_column_bytes, mut sums_bytes) = (0, 0);
        if split.parts > 1 && !split.in_cluster {
            let column = problem.m.saturating_mul(self.input.accumulator().bytes() as u64);
            sums_column_bytes = rounded_up(column, Problem::ALIGNMENT);
            sums_bytes =
                sums_column_bytes.saturating_mul(problem.n).saturating_mul(problem.batch).saturating_mul(split.parts);
        }
        let mut end = rounded_up(sums_bytes, 256);
        let mut packed_at = [end; 2];
        let mut side = 0;
        while side < 2 && self.family.is(Family::Hopper) {
            packed_at[side] = end;
            if let Some(packed) = self.packed(problem, side) {
                end = rounded_up(end.saturating_add(packed.bytes), 256);
            }
            side += 1;
        }
        let doubts = if self.emulates() { 4 * (1 + HopperShape::MAX_DOUBTS as u64) } else { 0 };
        Workspace { sums_bytes, sums_column_bytes, packed_at, doubts_at: end, bytes: end.saturating_add(doubts) }
    }
}
