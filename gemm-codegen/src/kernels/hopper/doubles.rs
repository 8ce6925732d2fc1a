//! The main loop for f64 and c64. `wgmma` has no such types, so each warp reads its fragments from the swizzled
//! stages and multiplies with `mma.sync`, whose sums lie in the lanes just as `wgmma`'s do.

use std::ops::{Add, BitXor, Div, Mul, Rem};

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
        // Any order of k will do. This one reads without bank conflicts whichever way the lines run.
        let first_depth = if complex { in_four * 2 } else { in_four % 2 * 3 + in_four / 2 * 12 };
        let depths: &[u32] = if complex { &[0, 1] } else { &[0, 2, 4, 6] };
        self.for_each_step(|_| {
            let a_tile = ring.wait_until_full() - k.shared_base();
            let a_first = a_tile + self.offset(0, warp_row / fold + in_eight, first_depth);
            let b_first = a_tile + shape.plane_bytes[0] + self.offset(1, in_eight, first_depth);
            let a_fragment = |slab: u32| {
                let rows = |&depth: &u32| {
                    let a = |row: u32| self.element(0, a_first, row, depth);
                    let first = a(slab * HopperShape::ROWS / fold).conjugate_if(conjugates_a);
                    let Some(im) = first.im else { return vec![first.re, a(slab * HopperShape::ROWS + 8).re] };
                    // What multiplies B's real part, then what multiplies its imaginary part.
                    vec![first.re, im, im.negate_if(!conjugates_b), first.re.negate_if(conjugates_b)]
                };
                depths.iter().flat_map(rows).collect::<Vec<_>>()
            };
            let slabs: Vec<_> = self.slabs().map(|(sums, slab)| (sums, a_fragment(slab))).collect();
            for group in 0..shape.tile[1] / 8 {
                let b: Vec<_> = depths.iter().map(|&depth| self.element(1, b_first, 8 * group, depth)).collect();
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

    /// Where the element at a row and depth lies in a staged tile.
    fn offset<T>(&self, side: usize, row: T, depth: T) -> T
    where
        T: Copy
            + Add<Output = T>
            + BitXor<Output = T>
            + Mul<u32, Output = T>
            + Div<u32, Output = T>
            + Rem<u32, Output = T>,
    {
        let (square, size) = (self.block.shape.square, self.block.shape.operand.bytes());
        let (line, along) =
            if self.along_k[side] { (row, depth) } else { (row / square * square + depth, row % square) };
        line * HopperShape::LINE_BYTES + ((along * size) ^ (line % 8 * 16))
    }

    /// The element that is `row` rows after the one at `first`, and whose depth differs from it by the bits of
    /// `depth`. Within a square those differences only flip bits of the address, so one register serves them all.
    fn element(&self, side: usize, first: Val<'k>, row: u32, depth: u32) -> Number<'k> {
        let (shape, size) = (self.block.shape, self.block.shape.operand.bytes());
        let within = if self.along_k[side] { 0 } else { row % shape.square };
        let at = (first ^ self.offset(side, within, depth)) + (row - within) * HopperShape::LINE_BYTES;
        decode(shape.operand, &Bytes::load(Space::Shared, at, size, size))[0]
    }
}
