//! The kernel for batches of small matrices and for skinny ones, where memory is the limit.
//!
//! Each thread, or team of lanes, computes a small tile straight from memory. With no shared memory and no barrier,
//! a block holds as many matrices as fit, and the cache serves what neighbours read twice.

use static_gemm_core::KernelConfig;
use static_gemm_core::kernel::Block;
use static_gemm_core::kernel::args::{Lookahead, Sweep, flag};

use super::Args;
use super::epilogue::{Epilogue, Runs};
use super::tile::{Input, Neighbours, Tile};
use crate::builder::{Builder, Space, Val};
use crate::bytes::Bytes;
use crate::isa::{hopper, nvidia};
use crate::number::{Number, Sums, decode, encode, from_parts, parts};

pub fn kernel(k: &Builder, config: &KernelConfig) {
    let args: Args = k.arguments();
    let ([rows, columns, depth], lanes) = (config.tile.map(u32::from), u32::from(config.lanes));
    let accumulator = config.input.accumulator();
    let busy_bytes = rows * columns * accumulator.bytes() + (rows + columns) * depth * config.input.bytes();
    let looks_ahead = config.looks_ahead(k.chip);
    k.keep_resident(65536 / Block::PLAIN_THREADS / (busy_bytes / 4 + if looks_ahead { 56 } else { 44 }).max(48));
    if lanes == 1 {
        k.ungroup();
    }

    let unit = args.order.first_unit + k.block() * (Block::PLAIN_THREADS / lanes) + k.thread() / lanes;
    k.follow_previous_kernel();
    if looks_ahead {
        look_ahead(&args, &k.arguments());
    }
    k.exit_if(unit.at_least(args.order.units));
    let tile = Tile::of(&args, config, unit, Neighbours::SharePart, [k.u32(0); 2]);
    if k.is_nvidia() && !looks_ahead && lanes == 1 {
        prefetch_small_matrices(&args, unit, tile.batch);
    }
    let inputs = [0, 1].map(|side| tile.operand(&args, config, side));
    let team =
        Team { config, inputs, lane: k.thread() % lanes, sums: Sums::zeros(k, accumulator, (rows * columns) as usize) };

    // Wide loads take the whole steps where they can, and single elements take the rest.
    let [wide_a, wide_b] = [0, 1].map(|side| {
        let input = &inputs[side];
        input.aligned & (input.along_k | input.rows.equals(u32::from(config.tile[side])))
    });
    let wide_k = (wide_a & wide_b).pick(tile.k_len - tile.k_len % (depth * lanes), 0);
    k.first_of(&[inputs[0].along_k], |a| {
        k.first_of(&[inputs[1].along_k], |b| {
            team.add_wide(wide_k, [a == 0, b == 0]);
            Vec::new()
        })
    });
    team.add_singly(wide_k, tile.k_len);
    team.write_out(&Epilogue::new(&args, config, tile), tile.extent[1]);
}

/// Asks the cache for what a later block will read, so that memory stays busy however few loads the threads have in
/// flight. The first blocks ask for their own share too.
fn look_ahead<'k>(args: &Args<'k>, lookahead: &Lookahead<Val<'k>>) {
    let k = lookahead.blocks.k;
    for (matrices, sweep) in [(args.a, lookahead.a), (args.b, lookahead.b), (args.c, lookahead.c)] {
        k.when(k.thread().below(sweep.columns), || {
            let column = matrices.base + k.thread().wide() * matrices.column_bytes;
            let first = column + (column.wide().like(0) - column.wide()) % 16;
            let ask_for = |block: Val<'k>| {
                let [start, end] = [block, block + 1].map(|block| {
                    (((block.wide() * sweep.scaled_slice.wide()) >> Sweep::FRACTION_BITS) / 16 * 16).min(sweep.bytes)
                });
                k.when(start.below(end), || hopper::prefetch_bytes(first + start, (end - start).narrow()));
            };
            k.when(k.block().below(lookahead.blocks), || ask_for(k.block()));
            ask_for(k.block() + lookahead.blocks);
        });
    }
}

/// The threads of a small product ask for all of its lines at once, so that their steps along k do not each wait
/// for memory.
fn prefetch_small_matrices<'k>(args: &Args<'k>, unit: Val<'k>, batch: Val<'k>) {
    const LINES_EACH: u32 = 2;
    let (k, tiles) = (unit.k, args.order.tiles.value);
    for (side, matrices) in [&args.a, &args.b].into_iter().enumerate() {
        let small = matrices.batch_bytes.at_most(tiles.wide() * (LINES_EACH * nvidia::LINE_BYTES));
        let wanted = small & !args.flags.has(flag::INDIRECT << side) & args.k.above(8);
        for i in 0..LINES_EACH {
            let offset = (unit - batch * tiles + tiles * i).wide() * nvidia::LINE_BYTES;
            let address = matrices.base + batch.wide() * matrices.batch_bytes + offset;
            k.when(wanted & offset.below(matrices.batch_bytes), || nvidia::prefetch(address));
        }
    }
}

struct Team<'a, 'k> {
    config: &'a KernelConfig,
    inputs: [Input<'k>; 2],
    lane: Val<'k>,
    /// Column by column.
    sums: Sums<'k>,
}

impl<'k> Team<'_, 'k> {
    /// The address of a row at k = 0. The last row stands in for those outside the matrix.
    fn row(&self, side: usize, row: u32) -> Val<'k> {
        let input = &self.inputs[side];
        input.start + (input.rows - 1).min(row).wide() * input.row_bytes
    }

    /// Adds the products for some values of k. Each operand comes as its tile's rows for one k after another.
    fn add(&self, operands: [Vec<Bytes<'k>>; 2]) {
        let numbers = |side: usize, rows: &Bytes<'k>| -> Vec<Number<'k>> {
            decode(self.config.input, rows).iter().map(|x| x.conjugate_if(self.inputs[side].conjugated)).collect()
        };
        let mut sums = self.sums.get();
        for (a, b) in operands[0].iter().zip(&operands[1]) {
            let (a, b) = (numbers(0, a), numbers(1, b));
            sums.iter_mut().enumerate().for_each(|(i, sum)| *sum = a[i % a.len()].mul_add(b[i / a.len()], *sum));
        }
        self.sums.set(&sums);
    }

    fn add_wide(&self, end: Val<'k>, along_k: [bool; 2]) {
        let (size, depth) = (self.config.input.bytes(), u32::from(self.config.tile[2]));
        end.k.count((self.lane * depth).wide(), end, depth * u32::from(self.config.lanes), |at| {
            self.add([0, 1].map(|side| {
                let (input, rows) = (&self.inputs[side], u32::from(self.config.tile[side]));
                let load = |address, count: u32| Bytes::load(Space::Global, address, count * size, input.align);
                if along_k[side] {
                    let loaded: Vec<_> = (0..rows).map(|row| load(self.row(side, row) + at * size, depth)).collect();
                    (0..depth).map(|i| loaded.iter().map(|row| row.slice(i * size, size)).collect()).collect()
                } else {
                    (0..depth).map(|i| load(input.start + (at + i) * input.column_bytes, rows)).collect()
                }
            }));
        });
    }

    fn add_singly(&self, start: Val<'k>, end: Val<'k>) {
        let (size, lanes) = (self.config.input.bytes(), u32::from(self.config.lanes));
        let words = u32::from(self.config.tile[0] + self.config.tile[1]) * size.div_ceil(4);
        let depth = (32 / words).clamp(1, self.config.tile[2].into());
        end.k.count(start + self.lane.wide(), end, depth * lanes, |first| {
            self.add([0, 1].map(|side| {
                let element = |i: u32, row: u32| {
                    let inside = if i == 0 { end.k.bool(true) } else { (first + i * lanes).below(end) };
                    let at = inside.pick(first + i * lanes, first);
                    Bytes::load(Space::Global, self.row(side, row) + at * self.inputs[side].k_bytes, size, size)
                        .keep_if(inside)
                };
                (0..depth).map(|i| (0..self.config.tile[side].into()).map(|row| element(i, row)).collect()).collect()
            }));
        });
    }

    /// Sums over the team, then shares the columns among its lanes.
    fn write_out(&self, epilogue: &Epilogue<'_, 'k>, live_columns: Val<'k>) {
        let (k, accumulator, lanes) = (self.lane.k, self.config.input.accumulator(), u32::from(self.config.lanes));
        let mut sums = self.sums.get();
        for mask in (0..lanes.ilog2()).map(|bit| 1 << bit) {
            let theirs: Vec<_> = encode(accumulator, &sums).words().iter().map(|word| word.exchange(mask)).collect();
            sums = sums
                .iter()
                .zip(decode(accumulator, &Bytes::from_words(&theirs)))
                .map(|(ours, theirs)| ours.plus(theirs))
                .collect();
        }
        let [rows, columns, _] = self.config.tile.map(u32::from);
        let together = (64 / accumulator.bytes() / rows).clamp(1, columns.div_ceil(lanes));
        let groups: Vec<_> = sums.chunks((rows * together) as usize).collect();
        k.count(self.lane * together, live_columns, lanes * together, |first| {
            let values =
                from_parts(accumulator, &k.switch(first / together, groups.len(), |group| parts(groups[group])));
            let finish = |length: u32| {
                let starts = (0..rows * together).step_by(length as usize).map(|i| [k.u32(i % rows), first + i / rows]);
                epilogue.finish(Runs { starts: starts.collect(), values: values.clone() });
            };
            match rows.min(16 / accumulator.bytes()) {
                1 => finish(1),
                longest => k.either(epilogue.allows_runs(longest), || finish(longest), || finish(1)),
            }
        });
    }
}
