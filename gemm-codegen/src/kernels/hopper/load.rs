//! The loading thread.

use static_gemm_core::kernel::HopperShape;

use super::Block;
use super::ring::Ring;
use crate::builder::{Builder, Val, Var};
use crate::isa::hopper::{Mbarrier, TensorMap};

use crate::kernels::tile::{Tile, for_layout};

const LINE_BYTES: u32 = HopperShape::LINE_BYTES;

/// The unit that the thread is at, and its tile. Every size of a Hopper kernel's fits in a word.
pub struct Cursor<'k> {
    unit: Var<'k>,
    tile: [Var<'k>; 8],
}

impl<'k> Cursor<'k> {
    pub fn new(k: &'k Builder) -> Self {
        Self { unit: k.var(k.u32(0)), tile: [(); 8].map(|()| k.var(k.u32(0))) }
    }

    pub fn go_to(&self, block: &Block<'_, 'k>, unit: Val<'k>) {
        let Tile { batch, part, origin: [row, column], extent: [rows, columns], k_start, k_len } = block.tile(unit);
        let fields = [batch, part, row, column, rows, columns, k_start, k_len];
        self.tile.iter().zip(fields).for_each(|(held, field)| held.set(field.narrow().anew()));
        self.unit.set(unit);
    }

    /// Visits this tile and the block's later ones.
    pub fn for_each_tile(&self, block: &Block<'_, 'k>, body: impl FnOnce(Tile<'k>)) {
        let next = || self.unit.get() + block.unit_step();
        let visit = || {
            let [batch, part, row, column, rows, columns, k_start, k_len] = self.tile.map(Var::get);
            let [row, column, k_start, k_len] = [row, column, k_start, k_len].map(Val::wide);
            body(Tile { batch, part, origin: [row, column], extent: [rows, columns], k_start, k_len });
            next().below(block.args.order.units)
        };
        block.k.repeat_while(visit, || self.go_to(block, next()));
    }
}

/// Fills one stage after another with a tile's operands. TMA reads what lies outside a matrix as zero.
pub fn tile<'k>(block: &Block<'_, 'k>, ring: &Ring<'_, 'k>, tile: &Tile<'k>) {
    let Block { k, shape, config, ref args, .. } = *block;
    let first_k = tile.k_start.narrow() * (shape.tile[2] / u32::from(config.tile[2]));
    let end_k = first_k + block.steps(tile) * shape.tile[2];
    let multiplicands = |first_k: Val<'k>, end_k: Val<'k>| {
        // With small tiles this loop sets the pace, so each layout has its own.
        for_layout(args, config, |along_k| {
            let [a, b] = [0, 1].map(|side| Source::new(block, tile, side, along_k[side]));
            let bytes = (a.lines + b.lines) * (LINE_BYTES * shape.planes);
            k.count(first_k, end_k, shape.tile[2], |at_k| {
                let (stage, full) = ring.wait_until_empty();
                full.arrive_expecting(bytes);
                a.load(at_k, stage, full);
                b.load(at_k, stage + shape.planes * shape.plane_bytes[0], full);
                ring.advance();
            });
        });
    };
    match block.c_map {
        Some(map) => {
            let with_c = || with_addends(block, ring, tile, map, [first_k, end_k], &multiplicands);
            k.either(block.has_addends().rarely(), with_c, || multiplicands(first_k, end_k));
        }
        None => multiplicands(first_k, end_k),
    }
}

/// Loads A and B for this range of k, then fills more stages with C.
fn with_addends<'k>(
    block: &Block<'_, 'k>,
    ring: &Ring<'_, 'k>,
    tile: &Tile<'k>,
    map: TensorMap<'k>,
    [first_k, end_k]: [Val<'k>; 2],
    multiplicands: &dyn Fn(Val<'k>, Val<'k>),
) {
    let Block { k, shape, .. } = *block;
    // The cache is asked for C a chunk at each of the last steps. All at once, it would hold up A and B.
    let slots = block.chunks_in(block.geometry.width) * shape.consumers;
    let (slots, done_k) = (block.steps(tile).above(block.geometry.stages).pick(slots, 0), k.var(first_k));
    k.count(k.u32(0), slots + 1, 1, |slot| {
        let until = end_k - ((slots - slot) * shape.tile[2]).min(end_k - first_k);
        multiplicands(done_k.get(), until);
        done_k.set(until);
        k.when(slot.below(slots), || for_each_addend(block, tile, slot, |_, at| map.prefetch_box(at)));
    });
    k.count(k.u32(0), block.geometry.addend_stages, 1, |index| {
        let ((stage, full), slots) = (ring.wait_until_empty(), shape.addends_per_stage * shape.consumers);
        k.count(index * slots, (index + 1) * slots, 1, |slot| {
            for_each_addend(block, tile, slot, |offset, at| {
                full.expect(block.geometry.box_columns * LINE_BYTES);
                map.load(stage + offset, at, full, None);
            });
        });
        full.arrive();
        ring.advance();
    });
}

/// Visits the boxes of one chunk of C, among those of all warpgroups: the offset of each in its stage, and its place.
fn for_each_addend<'k>(
    block: &Block<'_, 'k>,
    tile: &Tile<'k>,
    slot: Val<'k>,
    body: impl FnOnce(Val<'k>, [Val<'k>; 3]),
) {
    let (share, chunk) = (slot % block.shape.consumers, slot / block.shape.consumers);
    let matrix = block.args.c.batch_bytes.differs(0).pick(tile.batch, 0);
    block.if_inside(tile, share, chunk, |start| {
        block.for_each_box(tile, start, |offset, [row, column]| {
            body(block.addend_offset(share, chunk) + offset, [row, column, matrix]);
        });
    });
}

/// A tile's share of A or B.
struct Source<'a, 'k> {
    block: &'a Block<'a, 'k>,
    side: usize,
    along_k: bool,
    first_row: Val<'k>,
    /// Those of one plane of a stage.
    lines: Val<'k>,
    matrix: Val<'k>,
    in_cluster: [Val<'k>; 2],
}

impl<'a, 'k> Source<'a, 'k> {
    fn new(block: &'a Block<'a, 'k>, tile: &Tile<'k>, side: usize, along_k: bool) -> Self {
        let square = block.shape.square;
        let rows_each = block.shape.tile[side] / u32::from(block.config.tile[side]);
        let in_squares = (tile.extent[side] * rows_each + (square - 1)) / square * square;
        Self {
            block,
            side,
            along_k,
            first_row: tile.origin[side].narrow() * rows_each
                - if along_k { block.lead(tile, side) } else { block.k.u32(0) },
            lines: if along_k { block.lines(side) } else { in_squares },
            matrix: [block.args.a, block.args.b][side].batch_bytes.differs(0).pick(tile.batch, 0),
            in_cluster: block.in_cluster(),
        }
    }

    /// The blocks of a cluster that need the same tile each load a share of its lines for all.
    fn load(&self, at_k: Val<'k>, to: Val<'k>, full: Mbarrier<'k>) {
        let (&Block { k, shape, config, maps, .. }, side) = (self.block, self.side);
        let (cluster_m, in_cluster @ [place_m, place_n]) = (u32::from(config.cluster[0]), self.in_cluster);
        let (sharers, share) = (u32::from(config.cluster[1 - side]), in_cluster[1 - side]);
        let ranks = (sharers > 1).then(|| match side {
            0 => k.u32(1 | (1 << cluster_m)) << place_m,
            _ => k.u32(0b11) << (place_n * cluster_m),
        });
        // A map has no type as wide as c64, so it counts halves.
        let units = shape.operand.bytes().div_ceil(8);

        let load = |line: Val<'k>, [x, y]: [Val<'k>; 2]| {
            for plane in 0..shape.planes {
                let to = to + plane * shape.plane_bytes[side] + line * LINE_BYTES;
                maps[side].load(to, [x * units, y, self.matrix * shape.planes + plane], full, ranks);
            }
        };
        if self.along_k {
            let line = share * (self.lines / sharers);
            load(line, [at_k, self.first_row + line]);
        } else {
            let line = share * (shape.square / sharers);
            for row in (0..shape.tile[side]).step_by(shape.square as usize) {
                k.when(self.lines.above(row), || load(line + row, [self.first_row + row, at_k + line]));
            }
        }
    }
}
