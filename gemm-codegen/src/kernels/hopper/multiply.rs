//! The main loop of the warpgroups that multiply.

use static_gemm_core::kernel::args::flag;
use static_gemm_core::kernel::{HopperShape, Step};

use super::ring::Ring;
use super::{Block, WARPGROUP};
use crate::builder::{Scalar, Val, Var};
use crate::isa::hopper::{self as isa, Descriptor};
use crate::kernels::epilogue::Epilogue;
use crate::kernels::tile::{Tile, for_layout};
use crate::number::part_type;

/// The planes of A and B whose products matter, smallest first, since the tensor cores truncate as they add. Three
/// planes need all of these, two need the last three, and one the last.
const PRODUCTS: [[u32; 2]; 6] = [[2, 0], [0, 2], [1, 1], [1, 0], [0, 1], [0, 0]];
/// Unless the ring brings C, the cache is asked for it this many steps before the end. Much earlier, it would have lost it again.
const STEPS_AHEAD: u32 = 12;
/// The bytes of A for one `wgmma`'s rows.
const SLAB_BYTES: u32 = HopperShape::ROWS * HopperShape::LINE_BYTES;

/// A thread's sums for a tile: those of each slab of 64 rows in turn, in `wgmma`'s order.
pub fn tile<'k>(block: &Block<'_, 'k>, ring: &Ring<'_, 'k>, unit: Val<'k>, tile: &Tile<'k>) -> Vec<Var<'k>> {
    let Block { k, shape, config, ref args, .. } = *block;
    let (steps, leads) = (block.steps(tile), [0, 1].map(|side| block.lead(tile, side) * HopperShape::LINE_BYTES));
    let widths: Vec<_> = (shape.narrowest..=shape.tile[1]).step_by(shape.width_step as usize).collect();
    let suffices: Vec<_> = widths[..widths.len() - 1].iter().map(|&width| tile.extent[1].at_most(width)).collect();
    let (columns, is_plain) = (shape.slabs * shape.tile[1], config.uses_wgmma() && !config.promotes());
    let all_sums =
        if is_plain { isa::unset_sums(k, part_type(config.input), columns / 2) } else { zeros(block, columns) };
    ring.take_turn(unit);
    let (reads_c, done) = (args.flags.has(flag::READ_C) & !block.has_addends(), k.var(k.u32(0)));
    let due = reads_c.pick(steps.saturating_sub(STEPS_AHEAD), 0);
    let stretch = || {
        let first = done.get();
        let is_last = first.equals(due);
        k.when((reads_c & is_last).rarely(), || {
            let threads = shape.consumers * WARPGROUP;
            Epilogue::new(args, config, *tile).prefetch_c(k.thread().anew() % threads, threads);
        });
        done.set(is_last.pick(steps, due).anew());
        // Transposition and width are part of the instruction, so each pair has a loop of its own.
        for_layout(args, config, |along_k| {
            k.first_of(&suffices, |index| {
                let (width, slabs) = (widths[index], all_sums.chunks(shape.tile[1] as usize / 2));
                let sums = slabs.flat_map(|slab| &slab[..width as usize / 2]).copied().collect();
                let steps = [first, done.get()];
                let main_loop = MainLoop { block, ring, unit, steps, is_last, along_k, leads, width, sums };
                if is_plain {
                    main_loop.plain();
                } else if config.promotes() {
                    main_loop.promoting();
                } else {
                    main_loop.doubles();
                }
                Vec::new()
            });
        });
        !is_last
    };
    k.repeat_while(stretch, || {});
    let rounded = |sum: Var<'k>| k.var(sum.get().to(Scalar::F32));
    if config.step == Step::F64 { all_sums.into_iter().map(rounded).collect() } else { all_sums }
}

/// A thread's sums for this many columns of a slab.
fn zeros<'k>(block: &Block<'_, 'k>, columns: u32) -> Vec<Var<'k>> {
    let zero = block.k.constant(if block.config.uses_wgmma() { Scalar::F32 } else { Scalar::F64 }, 0);
    (0..columns / 2).map(|_| block.k.var(zero)).collect()
}

pub struct MainLoop<'a, 'k> {
    pub block: &'a Block<'a, 'k>,
    pub ring: &'a Ring<'a, 'k>,
    unit: Val<'k>,
    /// The first and the end of a stretch of the tile's steps.
    steps: [Val<'k>; 2],
    is_last: Val<'k>,
    pub along_k: [bool; 2],
    /// The bytes before each operand's first line, if it runs along k.
    leads: [Val<'k>; 2],
    pub width: u32,
    /// Those within the width.
    sums: Vec<Var<'k>>,
}

impl<'k> MainLoop<'_, 'k> {
    pub fn slabs(&self) -> impl Iterator<Item = (&[Var<'k>], u32)> {
        self.sums.chunks(self.width as usize / 2).zip(0..)
    }

    pub fn for_each_step(&self, body: impl FnOnce(Val<'k>)) {
        // There is always a step. A way round the loop would need its own copy of the sums.
        let (k, step) = (self.block.k, self.block.k.var(self.steps[0]));
        let pass = || {
            body(step.get());
            step.set(step.get() + 1);
            step.get().below(self.steps[1])
        };
        k.repeat_while(pass, || {});
        k.when(self.is_last, || self.ring.pass_turn(self.unit));
    }

    /// Waits for the next stage, and describes this warpgroup's rows of A and all of B.
    fn operands(&self) -> [Descriptor<'k>; 2] {
        let (shape, stage) = (self.block.shape, self.ring.wait_until_full());
        let starts =
            [stage + self.block.share * (shape.slabs * SLAB_BYTES), stage + shape.planes * shape.plane_bytes[0]];
        [0, 1].map(|side| {
            let along_k = self.along_k[side];
            Descriptor::new(if along_k { starts[side] + self.leads[side] } else { starts[side] }, along_k)
        })
    }

    /// Keeps one stage's products in flight while it starts the next's.
    fn plain(&self) {
        let (k, ring) = (self.block.k, self.ring);
        let previous = k.var(k.u32(0));
        self.for_each_step(|step| {
            let [a, b] = self.operands();
            isa::begin_products(k, &self.sums);
            for slice in 0..4 {
                for (sums, slab) in self.slabs() {
                    isa::wgmma(
                        self.block.shape.operand,
                        sums,
                        a.plus(slab * SLAB_BYTES).slice(slice),
                        b.slice(slice),
                        if slice == 0 { step.above(0) } else { k.bool(true) },
                    );
                }
            }
            isa::commit_products(k);
            isa::wait_for_products(k, 1, &self.sums);
            k.when(step.above(self.steps[0]), || ring.release(previous.get()));
            previous.set(ring.stage());
            ring.advance();
        });
        isa::wait_for_products(k, 0, &self.sums);
        ring.release(previous.get());
    }

    /// Adds each stage's product to the sums with ordinary, rounded additions.
    fn promoting(&self) {
        let (k, shape) = (self.block.k, self.block.shape);
        let products = &PRODUCTS[PRODUCTS.len() - (shape.planes * (shape.planes + 1) / 2) as usize..];
        let partial = zeros(self.block, self.width);
        self.for_each_step(|_| {
            let [a, b] = self.operands();
            for (sums, slab) in self.slabs() {
                isa::begin_products(k, &partial);
                for (i, (planes, slice)) in
                    products.iter().flat_map(|planes| (0..4).map(move |s| (planes, s))).enumerate()
                {
                    let a = a.plus(planes[0] * shape.plane_bytes[0] + slab * SLAB_BYTES);
                    let b = b.plus(planes[1] * shape.plane_bytes[1]);
                    isa::wgmma(shape.operand, &partial, a.slice(slice), b.slice(slice), k.bool(i > 0));
                }
                isa::commit_products(k);
                isa::wait_for_products(k, 0, &partial);
                if slab + 1 == shape.slabs {
                    self.ring.release(self.ring.stage());
                }
                sums.iter().zip(&partial).for_each(|(sum, part)| sum.set(sum.get() + part.get()));
            }
            self.ring.advance();
        });
    }
}
