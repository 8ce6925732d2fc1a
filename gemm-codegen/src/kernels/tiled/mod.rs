//! The portable kernel. A block walks along k, staging tiles of A and B in shared memory while its waves multiply
//! the ones before. Only the multiply step differs from chip to chip. On a CPU, where one work-item is
//! the whole block, [`vector`] takes that walk through private memory instead.

mod amd;
mod stage;
mod step;
mod swizzle;
mod vector;

use static_gemm_core::KernelConfig;
use static_gemm_core::kernel::args::flag;
use static_gemm_core::kernel::{Step, TiledShape};

use self::stage::Stager;
use self::step::Multiplier;
pub use self::vector::kernel as vector;
use super::Args;
use super::epilogue::{Epilogue, Runs};
use super::tile::{Neighbours, Tile};
use crate::builder::{Builder, Scalar, Space, Val};
use crate::bytes::Bytes;
use crate::number::{Number, Sums, decode, encode};

pub fn kernel(k: &Builder, config: &KernelConfig, shape: &TiledShape) {
    let args: Args = k.arguments();
    k.follow_previous_kernel();
    if k.is_nvidia() && *config == config.exact_helper() {
        let verdict = || k.load(Space::Global, args.doubts, Scalar::U32, 4);
        k.when(args.flags.has(flag::ONLY_IF_DOUBTED), || k.exit_if(verdict().equals(0)));
    }
    let tile = Tile::of(&args, config, args.order.first_unit + k.block(), Neighbours::SharePart, [k.u32(0); 2]);
    let stagers = [0, 1].map(|side| Stager::new(config, shape, side, tile.operand(&args, config, side)));
    let wave = Wave::new(k, config, shape);
    let busy_registers = wave.sum_registers() + stagers.iter().map(Stager::registers).sum::<u32>();
    k.keep_resident(65536 / shape.threads / (busy_registers + 56).max(64));

    let step_k = u32::from(config.tile[2]);
    let stage_bytes = shape.tile_bytes[0] + shape.tile_bytes[1];
    let (k_left, stage) = (k.var(tile.k_len), k.var(k.u32(0)));
    let fetch = || {
        let depth = k_left.get().min(step_k).narrow();
        // AMD's compiler waits for earlier loads after each branch, so there one branch serves both operands.
        k.when(depth.above(0), || {
            for group in stagers.chunks(if k.is_nvidia() { 1 } else { 2 }) {
                let plain = group.iter().map(|stager| stager.is_plain(k_left.get())).fold(k.bool(true), |a, b| a & b);
                let fetch = |guard| group.iter().for_each(|stager| stager.fetch(guard));
                k.either(plain, || fetch(None), || fetch(Some(depth)));
            }
            stagers.iter().for_each(Stager::advance);
        });
    };
    fetch();
    k.repeat_while(
        || k_left.get().above(0),
        || {
            let tiles = [stage.get(), stage.get() + shape.tile_bytes[0]];
            stagers.iter().zip(tiles).for_each(|(stager, tile)| stager.stash(tile));
            k.barrier();
            k_left.set(k_left.get().saturating_sub(step_k));
            fetch();
            wave.multiply(tiles, &stagers);
            // With two stages, the barrier above keeps every wave within one step of the others.
            if config.stages == 1 { k.barrier() } else { stage.set(stage.get() ^ stage_bytes) }
        },
    );
    wave.write_out(&Epilogue::new(&args, config, tile), tile.extent[1]);
}

/// A wave's share of the tile. Its atoms alternate with those of the other waves, along m and along n.
struct Wave<'a, 'k> {
    k: &'k Builder,
    config: &'a KernelConfig,
    shape: &'a TiledShape,
    multiplier: Multiplier<'k>,
    /// The row and column of its first atom.
    first: [Val<'k>; 2],
    /// The rows and columns from one of its atoms to the next.
    pitch: [u32; 2],
    /// By column of atoms, then by row.
    sums: Vec<Vec<Sums<'k>>>,
}

impl<'a, 'k> Wave<'a, 'k> {
    fn new(k: &'k Builder, config: &'a KernelConfig, shape: &'a TiledShape) -> Self {
        let multiplier = Multiplier::new(k, config.step, &shape.atom);
        let (waves, size, index) = (config.waves.map(u32::from), shape.atom.size, k.thread() / k.chip.wave);
        let zeros = if k.is_amd() && config.step == Step::Matrix { Sums::zero_vectors } else { Sums::zeros };
        let atom_sums = |_| zeros(k, config.input, multiplier.sum_offsets.len());
        let sums = (0..shape.atoms[1]).map(|_| (0..shape.atoms[0]).map(atom_sums).collect()).collect();
        let first = [index % waves[0] * size[0], index / waves[0] * size[1]];
        Self { k, config, shape, multiplier, first, pitch: [waves[0] * size[0], waves[1] * size[1]], sums }
    }

    fn sum_registers(&self) -> u32 {
        let [m, n, _] = self.config.tile.map(u32::from);
        m * n * self.config.input.accumulator().bytes() / 4 / self.shape.threads
    }

    /// Adds the product of the tiles at these places in shared memory.
    fn multiply(&self, tiles: [Val<'k>; 2], stagers: &[Stager<'k>; 2]) {
        let (shape, atom) = (self.shape, &self.shape.atom);
        let addresses = [0, 1].map(|side| {
            let fragment = &self.multiplier.fragments[side];
            let ours = fragment.line * shape.line_bytes[side] + (self.first[side] + fragment.row) * atom.cell_bytes();
            stagers[side].swizzle.addresses(tiles[side], ours)
        });
        for first_line in (0..u32::from(self.config.tile[2]) / atom.cell).step_by((atom.size[2] / atom.cell) as usize) {
            let [a, b] = [0, 1].map(|side| {
                let read = |index: u32, &[row, line]: &[u32; 2]| {
                    let row = index * self.pitch[side] + row;
                    let offset = (first_line + line) * shape.line_bytes[side] + row * atom.cell_bytes();
                    step::read(atom, addresses[side](offset))
                };
                let fragment = |index| self.multiplier.fragments[side].reads.iter().map(|at| read(index, at)).collect();
                (0..shape.atoms[side]).map(fragment).collect::<Vec<Bytes>>()
            });
            for (b, column) in b.iter().zip(&self.sums) {
                for (a, sums) in a.iter().zip(column) {
                    sums.set(&(self.multiplier.multiply)(a, b, &sums.get()));
                }
            }
        }
    }

    /// Passes the sums through shared memory, one column of atoms at a time. That way neighbouring threads store
    /// neighbouring elements whatever the step's layout, and the epilogue's code exists only twice.
    fn write_out(&self, epilogue: &Epilogue<'_, 'k>, columns: Val<'k>) {
        let (k, accumulator) = (self.k, self.config.input.accumulator());
        let (size, column_bytes) = (accumulator.bytes(), self.shape.sums_column_bytes);
        let [row, column] = self.multiplier.sum_origin;
        let first = (self.first[1] + column) * column_bytes + (self.first[0] + row) * size;
        k.count(k.u32(0), columns, self.pitch[1], |first_column| {
            k.barrier();
            k.switch(first_column / self.pitch[1], self.sums.len(), |index| {
                let mut placed = Vec::new();
                for (sums, i) in self.sums[index].iter().zip(0..) {
                    let offset = |[row, column]: &[u32; 2]| column * column_bytes + (i * self.pitch[0] + row) * size;
                    let bytes = |sum: Number<'k>| encode(accumulator, &[sum]);
                    placed
                        .extend(self.multiplier.sum_offsets.iter().map(offset).zip(sums.get().into_iter().map(bytes)));
                }
                stage::scatter(|offset| first + offset, placed);
                Vec::new()
            });
            k.barrier();

            let finish = |length: u32| {
                let (column_runs, threads) = (u32::from(self.config.tile[0]) / length, self.shape.threads);
                let runs = (columns - first_column).min(self.pitch[1]) * column_runs;
                k.count(k.thread(), runs, threads, |run| {
                    let (row, column) = (run % column_runs * length, run / column_runs);
                    let sums = Bytes::load(Space::Shared, column * column_bytes + row * size, length * size, 16);
                    epilogue.finish(Runs {
                        starts: vec![[row, first_column + column]],
                        values: decode(accumulator, &sums),
                    });
                });
            };
            match 16 / size {
                1 => finish(1),
                longest => k.either(epilogue.allows_runs(longest), || finish(longest), || finish(1)),
            }
        });
    }
}
