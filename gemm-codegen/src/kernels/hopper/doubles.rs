//! The main loop that multiplies in f64. `wgmma` has no such type, so each warp reads its fragments from the swizzled
//! stages and multiplies with `mma.sync`, whose sums lie in the lanes just as `wgmma`'s do.

use std::ops::{Add, BitXor, Div, Mul, Rem};

use static_gemm_core::kernel::HopperShape;
use static_gemm_core::kernel::args::flag;

use super::multiply::MainLoop;
use crate::builder::{Scalar, Space, Val, Var};
use crate::bytes::Bytes;
use crate::isa::nvidia;
use crate::number::{decode, parts};

const LINE_BYTES: u32 = HopperShape::LINE_BYTES;
/// A lane's values of A and of B for one `mma`.
const FRAGMENT: [usize; 2] = [8, 4];
/// So many of a step's `mma` wait for the next step, to keep the tensor cores busy while its first fragments load.
const LATE_PRODUCTS: u32 = 2;

impl<'k> MainLoop<'_, 'k> {
    pub fn doubles(&self) {
        let (k, shape, ring) = (self.block.k, self.block.shape, self.ring);
        // A warp has 16 rows of each slab, which for complex types are the real and the imaginary parts of 8.
        let fold = 1 + u32::from(shape.operand.is_complex());
        let warp_row = self.block.share * (shape.sum_rows / shape.consumers) + k.thread() / 32 % 4 * 16;
        let (in_eight, in_four) = (k.thread() % 32 / 4, k.thread() % 4);
        // Any order of k will do. These, with `depths`, read without bank conflicts whichever way the lines run.
        let first_depth = match shape.operand.bytes() {
            4 => in_four % 2 * 2 + in_four / 2 * 20,
            8 => in_four % 2 * 3 + in_four / 2 * 12,
            _ => in_four * 2,
        };

        let groups = self.width / 8;
        let late = (LATE_PRODUCTS / shape.slabs).min(groups);
        let slices = self.depths().len() * fold as usize / FRAGMENT[1];
        let zeros = |count: usize| (0..count).map(|_| k.var(k.constant(Scalar::F64, 0))).collect::<Vec<_>>();
        let late_a = zeros(shape.slabs as usize * FRAGMENT[0]);
        let late_b = zeros(late as usize * FRAGMENT[1]);
        let multiply_late = || {
            let [a, b] = [&late_a, &late_b].map(|held| held.iter().copied().map(Var::get).collect::<Vec<_>>());
            (groups - late..).zip(b.chunks(FRAGMENT[1])).for_each(|(group, b)| self.multiply(&a, b, group));
        };
        self.for_each_step(|_| {
            let a_tile = ring.wait_until_full() - k.shared_base();
            let a_first = a_tile + self.offset(0, warp_row / fold + in_eight, first_depth);
            let b_first = a_tile + shape.plane_bytes[0] + self.offset(1, in_eight, first_depth);
            multiply_late();
            for (slice, depths) in self.depths().chunks(FRAGMENT[1] / fold as usize).enumerate() {
                let slab = |slab: u32| self.a_fragment(a_first, slab * HopperShape::ROWS / fold, depths);
                let a: Vec<_> = (0..shape.slabs).flat_map(slab).collect();
                let b = |group: u32| self.widened(1, b_first, 8 * group, depths);
                let now = if slice + 1 < slices { groups } else { groups - late };
                (0..now).for_each(|group| self.multiply(&a, &b(group), group));
                if slice + 1 == slices {
                    let values = a.into_iter().chain((now..groups).flat_map(b));
                    late_a.iter().chain(&late_b).zip(values).for_each(|(held, value)| held.set(value));
                }
            }
            ring.finish_reading();
        });
        multiply_late();
    }

    /// The bits by which a lane's depths in a step differ from its first.
    fn depths(&self) -> &'static [u32] {
        match self.block.shape.operand.bytes() {
            4 => &[0, 1, 4, 5, 8, 9, 12, 13],
            8 => &[0, 2, 4, 6],
            _ => &[0, 1],
        }
    }

    /// Adds to the sums of a group of eight columns in each slab.
    fn multiply(&self, a: &[Val<'k>], b: &[Val<'k>], group: u32) {
        for ((sums, _), a) in self.slabs().zip(a.chunks(FRAGMENT[0])) {
            let sums = &sums[4 * group as usize..][..4];
            let before: Vec<_> = sums.iter().map(|sum| sum.get()).collect();
            sums.iter().zip(nvidia::mma_f64_deep(a, b, &before)).for_each(|(sum, value)| sum.set(value));
        }
    }

    fn a_fragment(&self, first: Val<'k>, row: u32, depths: &[u32]) -> Vec<Val<'k>> {
        let upper = self.widened(0, first, row, depths);
        if !self.block.shape.operand.is_complex() {
            let lower = self.widened(0, first, row + 8, depths);
            return upper.into_iter().zip(lower).flat_map(<[_; 2]>::from).collect();
        }
        let [conjugates_a, conjugates_b] = [0, 1].map(|side| self.block.args.flags.has(flag::CONJUGATED << side));
        // What multiplies B's real part, then what multiplies its imaginary part.
        let rows = |parts: &[Val<'k>]| {
            let (re, im) = (parts[0], parts[1].negate_if(conjugates_a));
            [re, im, im.negate_if(!conjugates_b), re.negate_if(conjugates_b)]
        };
        upper.chunks(2).flat_map(rows).collect()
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
        line * LINE_BYTES + ((along * size) ^ (line % 8 * 16))
    }

    /// The parts, in f64, of the elements at these depths that are `row` rows after the one at `first`. Within eight
    /// lines such a difference only flips bits of the address, so few registers serve them all.
    fn widened(&self, side: usize, first: Val<'k>, row: u32, depths: &[u32]) -> Vec<Val<'k>> {
        let (shape, size) = (self.block.shape, self.block.shape.operand.bytes());
        let run = if self.along_k[side] { 8u32.div_ceil(size) } else { 1 };
        let load = |&depth: &u32| {
            let [near_row, near_depth] = if self.along_k[side] { [0, depth] } else { [row % shape.square, depth % 8] };
            let at =
                (first ^ self.offset(side, near_row, near_depth)) + (row - near_row + depth - near_depth) * LINE_BYTES;
            parts(&decode(shape.operand, &Bytes::load(Space::Shared, at, run * size, run * size)))
        };
        depths.iter().step_by(run as usize).flat_map(load).map(|part| part.to(Scalar::F64)).collect()
    }
}
