//! From a warpgroup's registers to D, a chunk of 64 rows and a few columns at a time.

use static_gemm_core::Type;
use static_gemm_core::kernel::HopperShape;
use static_gemm_core::kernel::args::flag;

use super::ring::Ring;
use super::{Block, WARPGROUP, barrier};
use crate::builder::{Scalar, Space, Val, Var};
use crate::bytes::Bytes;
use crate::isa::hopper as isa;
use crate::kernels::epilogue::{Epilogue, Runs, factor};
use crate::kernels::tile::Tile;
use crate::number::{Number, Sums, decode, encode, from_parts, parts};

const LINE_BYTES: u32 = HopperShape::LINE_BYTES;

pub struct Writer<'a, 'k> {
    block: &'a Block<'a, 'k>,
    ring: &'a Ring<'a, 'k>,
    /// Whether this thread starts the warpgroup's TMA stores.
    leads: Val<'k>,
    /// Which of the two output buffers is next.
    buffer: Var<'k>,
}

impl<'a, 'k> Writer<'a, 'k> {
    pub fn new(block: &'a Block<'a, 'k>, ring: &'a Ring<'a, 'k>) -> Self {
        let (k, thread) = (block.k, block.k.thread() % WARPGROUP);
        let leads = thread.equals(0) & block.args.flags.has(flag::MAPPED_D);
        k.when(leads, || block.maps[2].prefetch());
        Self { block, ring, leads, buffer: k.var(k.u32(0)) }
    }

    /// The warp in the warpgroup, and the lane in the warp.
    fn place(&self) -> [Val<'k>; 2] {
        let thread = self.block.k.thread().anew();
        [thread % WARPGROUP / 32, thread % 32]
    }

    /// Shared memory must outlast the stores that read it.
    pub fn finish(&self) {
        self.block.k.when(self.leads, || isa::wait_for_tma_stores(self.block.k));
    }

    /// Starts loading the biases of this thread's two rows in each slab, which the short way needs.
    pub fn fetch_biases(&self, tile: &Tile<'k>) -> Vec<Bytes<'k>> {
        let Block { config, shape, share, ref args, .. } = *self.block;
        let (epilogue, [warp, lane]) = (Epilogue::new(args, config, *tile), self.place());
        let first = share * (shape.slabs * HopperShape::ROWS) + warp * 16 + lane / 4;
        let bias =
            |i: u32| epilogue.row_bias(first + (i / 2 * HopperShape::ROWS + i % 2 * 8), config.input.outputs()[0]);
        (0..2 * shape.slabs).filter(|_| shape.buffer_bytes > 0).map(bias).collect()
    }

    /// Where the ring brings C, makes the sums `alpha * sum + beta * C` before anything is stored, to free its stages.
    fn add_c(&self, sums: &[Var<'k>]) {
        let block @ &Block { k, shape, config, ref args, share, .. } = self.block;
        let (output, end) = (config.input.outputs()[0], block.chunks_in(block.geometry.width));
        let add = |stage: Val<'k>, chunk: u32, sums: &[Var<'k>]| {
            let words: Vec<_> =
                self.lines(stage + block.addend_offset(share, k.u32(chunk))).flat_map(isa::load_transposed).collect();
            let [alpha, beta] = [&args.alpha, &args.beta].map(|value| factor(value, Type::F32).re);
            for (sum, addend) in sums.iter().zip(decode(output, &Bytes::from_words(&words))) {
                sum.set(beta.mul_add(addend.re, alpha * sum.get()));
            }
        };
        if block.c_map.is_none() {
            return;
        }
        k.when(block.has_addends().rarely(), || {
            let chunks: Vec<_> = (0..).zip(block.chunks(sums)).collect();
            for in_stage in chunks.chunks(shape.addends_per_stage as usize) {
                k.when(end.above(in_stage[0].0), || {
                    let stage = self.ring.wait_until_full();
                    in_stage.iter().for_each(|&(chunk, sums)| add(stage, chunk, sums));
                    self.ring.finish_reading();
                });
            }
        });
    }

    /// Whether there is nothing to load from memory but the biases of rows.
    fn takes_short_way(&self) -> Val<'k> {
        let Block { k, shape, config, ref args, .. } = *self.block;
        let is_bare =
            !args.flags.has(flag::TERMS & !flag::BIAS_ROWS) & args.output.equals(config.input.outputs()[0] as u32);
        if shape.buffer_bytes == 0 { k.bool(false) } else { self.block.has_addends() | is_bare }
    }

    pub fn write(&self, tile: Tile<'k>, sums: &[Var<'k>], biases: &[Bytes<'k>]) {
        self.add_c(sums);
        let block @ &Block { k, shape, config, ref args, ref geometry, .. } = self.block;
        let epilogue = Epilogue::new(args, config, tile);
        let sums: Vec<_> = sums.iter().map(|sum| sum.get()).collect();
        let chunks = block.chunks(&sums);

        // When a cluster splits k, each block has one tile. It offers its sums, and takes every so-manyth chunk.
        let split = if config.sums_in_cluster() { args.flags.has(flag::CLUSTER_SPLIT) } else { k.bool(false) };
        k.when(split.rarely(), || self.offer(&tile, &chunks));
        let (first, step) = (split.pick(tile.part, 0), split.pick(args.order.splits.value, 1));
        let end = block.chunks_in(geometry.width);
        let in_general = || {
            k.count(first, end, step, |chunk| {
                block.if_inside(&tile, block.share, chunk, |start| {
                    let own = || k.switch(chunk, chunks.len(), |chunk| chunks[chunk].to_vec());
                    let runs = epilogue.apply(self.runs(&k.choose(split, || self.gather(chunk), own), start));
                    let rounded = |output: Type| encode(output, &runs.values).words();
                    let buffered =
                        || self.store_through_buffer(&epilogue, &tile, &epilogue.for_narrow_output(rounded), start);
                    let direct = || epilogue.store(config.input.accumulator(), &runs);
                    if shape.buffer_bytes == 0 {
                        direct()
                    } else {
                        k.either(epilogue.output_is_narrow(), buffered, direct)
                    }
                });
            });
        };

        // The tensor cores may be idle meanwhile, so there is a short way that waits for no load from memory.
        let output = config.input.outputs()[0];
        let shortly = || {
            let biases = decode(output, &biases.iter().cloned().collect());
            let scaled = |sums: &[Val<'k>], biases: &[Number<'k>]| -> Vec<_> {
                // Else every chunk would be scaled before the loop.
                let alpha = (!block.has_addends()).pick(factor(&args.alpha, Type::F32).re, 1);
                let alpha = alpha.bits_as(Scalar::U32).anew().bits_as(Scalar::F32);
                sums.iter().enumerate().map(|(i, &sum)| alpha.mul_add(sum, biases[i / 2 % 2].re)).collect()
            };
            let of_slab = |slab: usize| &biases[slab % shape.slabs as usize * 2..][..2];
            k.count(first, end, step, |chunk| {
                block.if_inside(&tile, block.share, chunk, |start| {
                    let gathered = || {
                        let biases = k.switch(chunk % shape.slabs, shape.slabs as usize, |slab| parts(of_slab(slab)));
                        scaled(&self.gather(chunk), &from_parts(output, &biases))
                    };
                    let own = || k.switch(chunk, chunks.len(), |chunk| scaled(chunks[chunk], of_slab(chunk)));
                    let values = epilogue.activated(from_parts(output, &k.choose(split.rarely(), gathered, own)));
                    let words = encode(output, &values).words();
                    self.store_through_buffer(&epilogue, &tile, &words, start);
                });
            });
        };
        k.first_of(&[(!self.takes_short_way()).rarely()], |way| {
            if way == 0 {
                in_general()
            } else {
                shortly()
            }
            Vec::new()
        });
        k.when(split, || isa::cluster_barrier(k));
    }

    /// The offset of the output buffer that is next.
    fn buffer(&self) -> Val<'k> {
        let Block { config, shape, warpgroup, .. } = *self.block;
        (warpgroup * 2 + self.buffer.get()) * shape.buffer_bytes + u32::from(config.stages) * shape.stage_bytes
    }

    /// For each eight columns of a buffer, the line that this lane names when its warp moves them transposed.
    fn lines(&self, buffer: Val<'k>) -> impl Iterator<Item = Val<'k>> {
        let [warp, lane] = self.place();
        let first = buffer + swizzled(warp * 16 + (lane & 8), lane % 8);
        (0..self.block.shape.chunk_columns).step_by(8).map(move |column| first + column * LINE_BYTES)
    }

    /// Where this thread leaves the 16 bytes of its sums with this index. The stages are free by then.
    fn offered(&self, piece: Val<'k>) -> Val<'k> {
        (piece * (self.block.shape.consumers * WARPGROUP) + self.block.k.thread()) * 16
    }

    fn offer(&self, tile: &Tile<'k>, chunks: &[&[Val<'k>]]) {
        let Block { k, config, shape, share, .. } = *self.block;
        isa::named_barrier(k.u32(barrier::ALL_WARPGROUPS), shape.consumers * WARPGROUP);
        for (sums, chunk) in chunks.iter().zip(0..) {
            self.block.if_inside(tile, share, k.u32(chunk), |_| {
                let bytes = encode(config.input.accumulator(), &from_parts(config.input, sums));
                for (piece, i) in bytes.chunks(16).zip(chunk * bytes.len() / 16..) {
                    piece.store(Space::Shared, self.offered(k.u32(i)));
                }
            });
        }
        isa::show_stores_to_cluster(k);
        isa::cluster_barrier(k);
    }

    /// A chunk's sums over all blocks of the cluster, in the order of their ranks.
    fn gather(&self, chunk: Val<'k>) -> Vec<Val<'k>> {
        let Block { k, config, shape, ref args, .. } = *self.block;
        let (blocks, ty) = (args.order.splits.value, config.input.accumulator());
        let count = shape.chunk_columns / 2 / (1 + u32::from(ty.is_complex()));
        let pieces = count * ty.bytes() / 16;
        let together =
            (if shape.slabs * shape.tile[1] <= 64 { 16 } else { 8 } / pieces).clamp(1, HopperShape::MAX_CLUSTER);
        let totals = Sums::zeros(k, ty, count as usize);
        let first = k.shared_base() + self.offered(chunk * pieces);
        k.count(k.u32(0), blocks, together, |first_rank| {
            let load = |i: u32| {
                let theirs = isa::in_block(first, (first_rank + i).min(blocks - 1));
                let piece = |piece: u32| isa::load_from_cluster(theirs + piece * shape.consumers * WARPGROUP * 16);
                let bytes = Bytes::from_words(&(0..pieces).flat_map(piece).collect::<Vec<_>>());
                decode(ty, &if i == 0 { bytes } else { bytes.keep_if((first_rank + i).below(blocks)) })
            };
            for terms in (0..together).map(load) {
                totals.set(&totals.get().iter().zip(terms).map(|(total, term)| total.plus(term)).collect::<Vec<_>>());
            }
        });
        parts(&totals.get())
    }

    /// Of every eight columns a thread holds two, in two rows eight apart. For complex types those rows are the two parts.
    fn runs(&self, values: &[Val<'k>], [row, column]: [Val<'k>; 2]) -> Runs<'k> {
        let (complex, [warp, lane]) = (self.block.config.input.is_complex(), self.place());
        let row = row + warp * if complex { 8 } else { 16 } + lane / 4;
        let column = column + lane % 4 * 2;
        let mut runs = Runs { starts: Vec::new(), values: Vec::new() };
        for (four, group) in values.chunks(4).zip(0u32..) {
            for i in 0..if complex { 2 } else { 4 } {
                runs.starts.push([row + i / 2 * 8, column + (group * 8 + i % 2)]);
                runs.values.push(Number { re: four[i as usize], im: complex.then(|| four[2 + i as usize]) });
            }
        }
        runs
    }

    /// Two-byte elements would make poor stores, so shared memory first gathers them into columns.
    fn store_through_buffer(
        &self,
        epilogue: &Epilogue<'_, 'k>,
        tile: &Tile<'k>,
        words: &[Val<'k>],
        [row, column]: [Val<'k>; 2],
    ) {
        let Block { k, shape, config, warpgroup, ref args, .. } = *self.block;
        let (buffer, barrier) = (self.buffer(), warpgroup + barrier::BUFFER);
        self.lines(k.shared_base() + buffer)
            .zip(words.chunks(2))
            .for_each(|(line, pair)| isa::store_transposed(line, [pair[0], pair[1]]));
        // Past the barrier this buffer is written and the other is free.
        let by_tma = || {
            isa::order_before_tma(k);
            self.finish();
            isa::named_barrier(barrier, WARPGROUP);
            k.when(self.leads, || {
                self.block.for_each_box(tile, [row, column], |offset, [x, y]| {
                    self.block.maps[2].store(k.shared_base() + buffer + offset, [x, y, tile.batch]);
                });
                isa::commit_tma_stores(k);
            });
        };
        // Each thread takes one row of every other column.
        let by_threads = || {
            isa::named_barrier(barrier, WARPGROUP);
            let [warp, lane] = self.place();
            let (own_row, own_column) = (warp % 2 * 32 + lane, warp / 2);
            let load = |i: u32| {
                Bytes::load(
                    Space::Shared,
                    buffer + swizzled(own_row, own_column + i % 8) + i / 8 * 8 * LINE_BYTES,
                    2,
                    2,
                )
            };
            let elements: Vec<_> = (0..shape.chunk_columns).step_by(2).map(|i| (i, load(i))).collect();
            let left = (row + own_row).below(tile.extent[0]).pick(tile.extent[1] - column - own_column, 0);
            let mut at = epilogue.addresses(config.input.outputs()[0])([row + own_row, column + own_column]);

            for (i, element) in elements {
                element.store_if(left.above(i), at);
                at = at + args.d.column_bytes * 2;
            }
        };
        k.either((!args.flags.has(flag::MAPPED_D)).rarely(), by_threads, by_tma);
        self.buffer.set(self.buffer.get() ^ 1);
    }
}

/// Where an element of the first eight columns lies in a buffer.
fn swizzled<'k>(row: Val<'k>, column: Val<'k>) -> Val<'k> {
    column * LINE_BYTES + ((row * 2) ^ (column * 16))
}
