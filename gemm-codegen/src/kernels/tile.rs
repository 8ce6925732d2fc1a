//! From a unit of work to the tile that it stands for, and from there to its operands.

use static_gemm_core::KernelConfig;
use static_gemm_core::kernel::args::{Divisor, Matrices, flag};

use super::Args;
use crate::builder::{Scalar, Space, Val};

/// The quotient and the remainder.
pub fn divide<'k>(x: Val<'k>, by: &Divisor<Val<'k>>) -> (Val<'k>, Val<'k>) {
    let quotient = (((x.wide() * by.magic.wide()) >> 32).narrow() + x) >> by.shift;
    (quotient, x - quotient * by.value)
}

/// The first element of one matrix of a batch.
pub fn matrix<'k>(matrices: &Matrices<Val<'k>>, batch: Val<'k>, indirect: Val<'k>) -> Val<'k> {
    let Matrices { base, batch_bytes, .. } = *matrices;
    let k = base.k;
    k.choose(
        indirect.rarely(),
        || vec![base.pointed_to(k.load(Space::Global, base + batch.wide() * 8, Scalar::U64, 8)) + batch_bytes],
        || vec![base + batch.wide() * batch_bytes],
    )[0]
}

/// Whether the stored columns of A (side 0) or B (side 1) run along k. It is a constant if the layout is fixed.
pub fn along_k<'k>(args: &Args<'k>, config: &KernelConfig, side: usize) -> Val<'k> {
    let transposed = match config.loaded_layout().transposes() {
        Some(transposes) => args.flags.k.bool(transposes[side]),
        None => args.flags.has(flag::TRANSPOSED << side),
    };
    if side == 0 { transposed } else { !transposed }
}

/// Records `arm` for each way that A and B may run, and runs the one for the way that they do.
pub fn for_layout(args: &Args, config: &KernelConfig, mut arm: impl FnMut([bool; 2])) {
    let k = args.flags.k;
    k.first_of(&[along_k(args, config, 0)], |a| {
        k.first_of(&[along_k(args, config, 1)], |b| {
            arm([a == 0, b == 0]);
            Vec::new()
        })
    });
}

/// One part of k of one tile of D. Arrays of two are for m, then n.
#[derive(Clone, Copy)]
pub struct Tile<'k> {
    pub batch: Val<'k>,
    pub part: Val<'k>,
    /// Its first row and column, in 64 bits.
    pub origin: [Val<'k>; 2],
    /// How many of its rows and columns lie inside D.
    pub extent: [Val<'k>; 2],
    /// Its range of k, in 64 bits.
    pub k_start: Val<'k>,
    pub k_len: Val<'k>,
}

/// What neighbouring units have in common.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Neighbours {
    /// They are the parts of one tile, as the blocks of a cluster must be.
    ShareTile,
    /// They are the tiles of one part, and so read the same lines of A and B.
    SharePart,
}

impl<'k> Tile<'k> {
    /// The tile of a unit. `in_cluster` is the block's place along m and n in its cluster.
    pub fn of(
        args: &Args<'k>,
        config: &KernelConfig,
        unit: Val<'k>,
        neighbours: Neighbours,
        in_cluster: [Val<'k>; 2],
    ) -> Self {
        let size = [0, 1].map(|side| unit.k.constant(Scalar::U64, config.tile[side].into()));
        Self::of_size(args, config, unit, neighbours, in_cluster, size)
    }

    /// The same for tiles of this many rows and columns, in 64 bits.
    pub fn of_size(
        args: &Args<'k>,
        config: &KernelConfig,
        unit: Val<'k>,
        neighbours: Neighbours,
        in_cluster: [Val<'k>; 2],
        size: [Val<'k>; 2],
    ) -> Self {
        let order = &args.order;
        let (batch, part, index) = if neighbours == Neighbours::ShareTile {
            let (rest, part) = divide(unit, &order.splits);
            let (batch, index) = divide(rest, &order.tiles);
            (batch, part, index)
        } else {
            let (rest, index) = divide(unit, &order.tiles);
            let (batch, part) = divide(rest, &order.splits);
            (batch, part, index)
        };
        let (band, index) = divide(index, &order.band_tiles);
        let (whole, last) = (order.band_rows, order.last_band_rows);
        let is_whole = band.below(order.whole_bands);
        let rows = Divisor {
            value: is_whole.pick(whole.value, last.value),
            magic: is_whole.pick(whole.magic, last.magic),
            shift: is_whole.pick(whole.shift, last.shift),
        };
        let (column, row) = divide(index, &rows);
        let place = [band * whole.value + row, column];

        let origin =
            [0, 1].map(|side| (place[side] * u32::from(config.cluster[side]) + in_cluster[side]).wide() * size[side]);
        let extent = [0, 1].map(|side| {
            let end = [args.m, args.n][side];
            // Only in a cluster can a tile lie wholly outside.
            let left = if config.cluster[side] > 1 { end.saturating_sub(origin[side]) } else { end - origin[side] };
            if size[side].known() == Some(1) { unit.like(1) } else { left.min(size[side]).narrow() }
        });
        let k_start = part.wide() * args.part_k;
        Self { batch, part, origin, extent, k_start, k_len: (args.k - k_start).min(args.part_k) }
    }

    /// Where this tile's share of A (side 0) or B (side 1) is.
    pub fn operand(&self, args: &Args<'k>, config: &KernelConfig, side: usize) -> Input<'k> {
        let matrices = [&args.a, &args.b][side];
        let along_k = along_k(args, config, side);
        let element = args.m.like(config.input.bytes());
        let row_bytes = along_k.pick(matrices.column_bytes, element);
        let k_bytes = along_k.pick(element, matrices.column_bytes);
        let first = matrix(matrices, self.batch, args.flags.has(flag::INDIRECT << side));
        Input {
            start: first + self.origin[side] * row_bytes + self.k_start * k_bytes,
            row_bytes,
            k_bytes,
            column_bytes: matrices.column_bytes,
            rows: self.extent[side],
            along_k,
            aligned: if along_k.k.is_nvidia() { args.flags.has(flag::ALIGNED << side) } else { along_k.k.bool(true) },
            align: if along_k.k.is_nvidia() { 16 } else { config.input.bytes() },
            conjugated: args.flags.has(flag::CONJUGATED << side),
        }
    }
}

/// A tile's share of A or B. The "rows" of B are its columns, so that both look alike.
#[derive(Clone, Copy)]
pub struct Input<'k> {
    pub start: Val<'k>,
    pub row_bytes: Val<'k>,
    pub k_bytes: Val<'k>,
    /// Whichever of those two is not the size of an element.
    pub column_bytes: Val<'k>,
    pub rows: Val<'k>,
    pub along_k: Val<'k>,
    /// Whether wide loads are allowed, and the alignment that they then have. Only NVIDIA's need any.
    pub aligned: Val<'k>,
    pub align: u32,
    pub conjugated: Val<'k>,
}
