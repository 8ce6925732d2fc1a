//! The loading thread.

use static_gemm_core::kernel::HopperShape;

use super::Block;
use super::ring::Ring;
use crate::builder::Val;
use crate::isa::hopper::Mbarrier;
use crate::kernels::tile::{Tile, along_k};

const LINE_BYTES: u32 = HopperShape::LINE_BYTES;

/// Fills one stage after another with a tile's operands. TMA reads what lies outside a matrix as zero.
pub fn tile<'k>(block: &Block<'_, 'k>, ring: &Ring<'_, 'k>, tile: &Tile<'k>) {
    let (k, shape) = (block.k, block.shape);
    let [a_bytes, b_bytes] = [0, 1].map(|side| {
        let rows = shape.tile[side];
        along_k(&block.args, block.config, side).pick(k.u32(rows), rows.next_multiple_of(shape.square)) * LINE_BYTES
    });
    let first_k = tile.k_start.narrow() * (shape.tile[2] / u32::from(block.config.tile[2]));
    k.count(first_k, first_k + block.steps(tile) * shape.tile[2], shape.tile[2], |at_k| {
        let (stage, full) = ring.wait_until_empty();
        full.arrive_expecting((a_bytes + b_bytes) * shape.planes);
        operand(block, tile, 0, at_k, stage, full);
        operand(block, tile, 1, at_k, stage + shape.planes * shape.plane_bytes[0], full);
        ring.advance();
    });
}

/// The blocks of a cluster that need the same tile each load a share of its lines for all.
fn operand<'k>(block: &Block<'_, 'k>, tile: &Tile<'k>, side: usize, at_k: Val<'k>, to: Val<'k>, full: Mbarrier<'k>) {
    let (k, shape, config) = (block.k, block.shape, block.config);
    let (cluster_m, [place_m, place_n]) = (u32::from(config.cluster[0]), block.in_cluster);
    let (sharers, share) = (u32::from(config.cluster[1 - side]), block.in_cluster[1 - side]);
    let ranks = (sharers > 1).then(|| match side {
        0 => k.u32(1 | (1 << cluster_m)) << place_m,
        _ => k.u32(0b11) << (place_n * cluster_m),
    });
    // A map has no type as wide as c64, so it counts halves.
    let units = shape.operand.bytes().div_ceil(8);
    let rows = shape.tile[side];
    let first_row = tile.origin[side].narrow() * (rows / u32::from(config.tile[side]));
    let matrix = [block.args.a, block.args.b][side].batch_bytes.differs(0).pick(tile.batch, 0);
    k.first_of(&[along_k(&block.args, config, side)], |direction| {
        for plane in 0..shape.planes {
            let (to, z) = (to + plane * shape.plane_bytes[side], matrix * shape.planes + plane);
            if direction == 0 {
                let line = share * (rows / sharers);
                block.maps[side].load(to + line * LINE_BYTES, [at_k * units, first_row + line, z], full, ranks);
                continue;
            }
            let line = share * (shape.square / sharers);
            for row in (0..rows).step_by(shape.square as usize) {
                block.maps[side].load(
                    to + (line + row) * LINE_BYTES,
                    [(first_row + row) * units, at_k + line, z],
                    full,
                    ranks,
                );
            }
        }
        Vec::new()
    });
}
