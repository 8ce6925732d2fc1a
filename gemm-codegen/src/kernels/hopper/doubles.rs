//! The main loop for f64 and c64. `wgmma` has no such types, so each warp reads its fragments from the swizzled
//! stages and multiplies with `mma.sync`, whose sums lie in the lanes just as `wgmma`'s do.

use static_gemm_core::kernel::HopperShape;
use static_gemm_core::kernel::args::flag;

use super::multiply::MainLoop;
use crate::builder::{Space, Val};
use crate::bytes::Bytes;
use crate::isa::nvidia;
use crate::number::{Number, decode, parts};

impl<'k> MainLoop<'_, 'k> {
    pub fn doubles(&self) {
        let (k, shape, ring) = (self.block.k, self.block.shape, self.ring);
        let complex = shape.operand.is_complex();
        // A warp has 16 rows of each slab, which for c64 are the real and the imaginary parts of 8.
        let fold = 1 + u32::from(complex);
        let warp_row = self.block.warpgroup * (shape.sum_rows / shape.consumers) + k.thread() / 32 % 4 * 16;
        let (in_eight, in_four) = (k.thread() % 32 / 4, k.thread() % 4);
        let [conjugates_a, conjugates_b] = [0, 1].map(|side| self.block.args.flags.has(flag::CONJUGATED << side));
        k.count(k.u32(0), self.steps, 1, |_| {
            let a_tile = ring.wait_until_full() - k.shared_base();
            let b_tile = a_tile + shape.plane_bytes[0];
            // Any order of k will do. This one reads without bank conflicts whichever way the lines run.
            let depth = |i: u32| if complex { in_four * 2 + i } else { (in_four % 2 * 3 + in_four / 2 * 12) ^ (2 * i) };
            let depths: Vec<_> = (0..shape.tile[2] / 4).map(depth).collect();
            let a_fragment = |slab: u32| {
                let rows = |&depth: &Val<'k>| {
                    let a = |row: u32| self.element(0, a_tile, warp_row / fold + in_eight, row, depth);
                    let first = a(slab * HopperShape::ROWS / fold).conjugate_if(conjugates_a);
                    let Some(im) = first.im else { return vec![first.re, a(slab * HopperShape::ROWS + 8).re] };
                    // What multiplies B's real part, then what multiplies its imaginary part.
                    vec![first.re, im, im.negate_if(!conjugates_b), first.re.negate_if(conjugates_b)]
                };
                depths.iter().flat_map(rows).collect::<Vec<_>>()
            };
            let slabs: Vec<_> = self.slabs().map(|(sums, slab)| (sums, a_fragment(slab))).collect();
            for group in 0..shape.tile[1] / 8 {
                let b: Vec<_> =
                    depths.iter().map(|&depth| self.element(1, b_tile, in_eight, 8 * group, depth)).collect();
                for (sums, a) in &slabs {
                    let sums = &sums[4 * group as usize..][..4];
                    let before: Vec<_> = sums.iter().map(|sum| sum.get()).collect();
                    sums.iter()
                        .zip(nvidia::mma_f64_deep(a, &parts(&b), &before))
                        .for_each(|(sum, value)| sum.set(value));
                }
            }
            nvidia::warp_barrier(k);
            ring.release(ring.stage());
            ring.advance();
        });
    }

    /// The element of a staged tile at `row + further` and `depth`. `further` is a multiple of 8.
    fn element(&self, side: usize, tile: Val<'k>, row: Val<'k>, further: u32, depth: Val<'k>) -> Number<'k> {
        let (shape, size) = (self.block.shape, self.block.shape.operand.bytes());
        let within = if self.along_k[side] { 0 } else { further % shape.square };
        let row = row + within;
        let (line, along) = if self.along_k[side] {
            (row, depth)
        } else {
            (row / shape.square * shape.square + depth, row % shape.square)
        };
        let swizzled = line * HopperShape::LINE_BYTES + ((along * size) ^ (line % 8 * 16));
        let at = tile + swizzled + (further - within) * HopperShape::LINE_BYTES;
        decode(shape.operand, &Bytes::load(Space::Shared, at, size, size))[0]
    }
}
