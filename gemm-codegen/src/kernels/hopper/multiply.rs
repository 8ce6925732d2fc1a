//! The main loop of the warpgroups that multiply.

use static_gemm_core::kernel::HopperShape;
use static_gemm_core::kernel::args::flag;

use super::ring::Ring;
use super::{Block, WARPGROUP};
use crate::builder::{Val, Var};
use crate::isa::hopper::{self as isa, Descriptor};
use crate::kernels::epilogue::Epilogue;
use crate::kernels::tile::{Tile, along_k};
use crate::number::part_type;

/// The planes of A and B whose products matter in f32, smallest first, since the tensor cores truncate as they add.
const EMULATION: &[[u32; 2]] = &[[2, 0], [0, 2], [1, 1], [1, 0], [0, 1], [0, 0]];
/// The bytes of A for one `wgmma`'s rows.
const SLAB_BYTES: u32 = HopperShape::ROWS * HopperShape::LINE_BYTES;

/// A thread's sums for a tile: those of each slab of 64 rows in turn, in `wgmma`'s order.
pub fn tile<'k>(block: &Block<'_, 'k>, ring: &Ring<'_, 'k>, tile: &Tile<'k>) -> Vec<Val<'k>> {
    let k = block.k;
    let sums = zeros(block, block.shape.sum_rows / block.shape.consumers / HopperShape::ROWS);
    // Transposition is part of the instruction, so each layout has a loop of its own.
    k.first_of(&[along_k(&block.args, block.config, 0)], |a| {
        k.first_of(&[along_k(&block.args, block.config, 1)], |b| {
            let main_loop =
                MainLoop { block, ring, tile, steps: block.steps(tile), along_k: [a == 0, b == 0], sums: &sums };
            match block.shape.operand.bytes() {
                8.. => main_loop.doubles(),
                _ if block.config.promotes() => main_loop.promoting(),
                _ => main_loop.plain(),
            }
            Vec::new()
        })
    });
    sums.iter().map(|sum| sum.get()).collect()
}

fn zeros<'k>(block: &Block<'_, 'k>, slabs: u32) -> Vec<Var<'k>> {
    let zero = block.k.constant(part_type(block.config.input), 0);
    (0..slabs * block.shape.tile[1] / 2).map(|_| block.k.var(zero)).collect()
}

pub struct MainLoop<'a, 'k> {
    pub block: &'a Block<'a, 'k>,
    pub ring: &'a Ring<'a, 'k>,
    tile: &'a Tile<'k>,
    steps: Val<'k>,
    pub along_k: [bool; 2],
    sums: &'a [Var<'k>],
}

impl<'k> MainLoop<'_, 'k> {
    pub fn slabs(&self) -> impl Iterator<Item = (&[Var<'k>], u32)> {
        self.sums.chunks(self.block.shape.tile[1] as usize / 2).zip(0..)
    }

    /// Shortly before the end it asks for C, which any earlier would have left the cache again.
    pub fn for_each_step(&self, body: impl FnOnce(Val<'k>)) {
        const STEPS_AHEAD: u32 = 12;
        let Block { k, config, shape, ref args, .. } = *self.block;
        let due = args.flags.has(flag::READ_C).pick(self.steps.saturating_sub(STEPS_AHEAD), u32::MAX);
        k.count(k.u32(0), self.steps, 1, |step| {
            k.when(step.equals(due).rarely(), || {
                let epilogue = Epilogue::new(args, config, *self.tile);
                epilogue.prefetch_c(k.thread().anew(), shape.consumers * WARPGROUP, config.tile[0].into());
            });
            body(step);
        });
    }

    /// Waits for the next stage, and describes this warpgroup's rows of A and all of B.
    fn operands(&self) -> [Descriptor<'k>; 2] {
        let (shape, stage) = (self.block.shape, self.ring.wait_until_full());
        let a = stage + self.block.warpgroup * (shape.plane_bytes[0] / shape.consumers);
        [
            Descriptor::new(a, self.along_k[0]),
            Descriptor::new(stage + shape.planes * shape.plane_bytes[0], self.along_k[1]),
        ]
    }

    /// Keeps one stage's products in flight while it starts the next's.
    fn plain(&self) {
        let (k, ring) = (self.block.k, self.ring);
        let previous = k.var(k.u32(0));
        self.for_each_step(|step| {
            let [a, b] = self.operands();
            isa::begin_products(k, self.sums);
            for slice in 0..4 {
                for (sums, slab) in self.slabs() {
                    isa::wgmma(
                        self.block.shape.operand,
                        sums,
                        a.plus(slab * SLAB_BYTES).slice(slice),
                        b.slice(slice),
                        true,
                    );
                }
            }
            isa::commit_products(k);
            isa::wait_for_products(k, 1, self.sums);
            k.when(step.above(0), || ring.release(previous.get()));
            previous.set(ring.stage());
            ring.advance();
        });
        isa::wait_for_products(k, 0, self.sums);
        ring.release(previous.get());
    }

    /// Adds each stage's product to the sums with ordinary, rounded additions.
    fn promoting(&self) {
        let (k, shape) = (self.block.k, self.block.shape);
        let products = if self.block.config.emulates() { EMULATION } else { &[[0, 0]] };
        let (partial, slabs) = (zeros(self.block, 1), self.slabs().count() as u32);
        self.for_each_step(|_| {
            let [a, b] = self.operands();
            for (sums, slab) in self.slabs() {
                isa::begin_products(k, &partial);
                for (i, (planes, slice)) in
                    products.iter().flat_map(|planes| (0..4).map(move |s| (planes, s))).enumerate()
                {
                    let a = a.plus(planes[0] * shape.plane_bytes[0] + slab * SLAB_BYTES);
                    let b = b.plus(planes[1] * shape.plane_bytes[1]);
                    isa::wgmma(shape.operand, &partial, a.slice(slice), b.slice(slice), i > 0);
                }
                isa::commit_products(k);
                isa::wait_for_products(k, 0, &partial);
                if slab + 1 == slabs {
                    self.ring.release(self.ring.stage());
                }
                sums.iter().zip(&partial).for_each(|(sum, part)| sum.set(sum.get() + part.get()));
            }
            self.ring.advance();
        });
    }
}
