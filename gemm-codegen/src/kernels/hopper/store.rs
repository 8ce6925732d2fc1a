//! From a warpgroup's registers to D, a chunk of 64 rows and a few columns at a time.

use static_gemm_core::Type;
use static_gemm_core::kernel::HopperShape;
use static_gemm_core::kernel::args::flag;

use super::{Block, WARPGROUP};
use crate::builder::{Space, Val, Var};
use crate::bytes::Bytes;
use crate::isa::{hopper as isa, nvidia};
use crate::kernels::epilogue::{Epilogue, Runs};
use crate::kernels::tile::Tile;
use crate::number::{Number, Sums, decode, encode, from_parts, parts};

const ROWS: u32 = HopperShape::ROWS;
const LINE_BYTES: u32 = HopperShape::LINE_BYTES;

pub struct Writer<'a, 'k> {
    block: &'a Block<'a, 'k>,
    /// Whether this thread starts the warpgroup's TMA stores.
    leads: Val<'k>,
    /// Which of the two output buffers is next.
    buffer: Var<'k>,
}

impl<'a, 'k> Writer<'a, 'k> {
    pub fn new(block: &'a Block<'a, 'k>) -> Self {
        let (k, thread) = (block.k, block.k.thread() % WARPGROUP);
        let leads = thread.equals(0) & block.args.flags.has(flag::MAPPED_D);
        k.when(leads, || block.maps[2].prefetch());
        Self { block, leads, buffer: k.var(k.u32(0)) }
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

    pub fn write(&self, tile: Tile<'k>, sums: &[Val<'k>]) {
        let Block { k, shape, config, args, .. } = self.block;
        let epilogue = Epilogue::new(args, config, tile);
        let chunks: Vec<_> = sums.chunks(shape.chunk_columns as usize / 2).collect();

        // When a cluster splits k, each block has one tile. It offers its sums, and takes every so-manyth chunk.
        let split = if config.cluster_size() == 1 { args.flags.has(flag::CLUSTER_SPLIT) } else { k.bool(false) };
        let in_general = || {
            k.when(split, || self.offer(sums));
            k.count(split.pick(tile.part, 0), chunks.len() as u32, split.pick(args.order.splits.value, 1), |chunk| {
                self.if_inside(&tile, chunk, |start| {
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
            k.when(split, || isa::cluster_barrier(k));
        };
        if shape.buffer_bytes == 0 {
            return in_general();
        }

        // The tensor cores are idle meanwhile, so the two usual cases have short ways.
        let output = config.input.outputs()[0];
        let scaled = |chunk: usize| epilogue.times_alpha(&from_parts(output, chunks[chunk]));
        let plainly = || {
            k.count(k.u32(0), chunks.len() as u32, 1, |chunk| {
                self.if_inside(&tile, chunk, |start| {
                    let words = k.switch(chunk, chunks.len(), |chunk| encode(output, &scaled(chunk)).words());
                    self.store_through_buffer(&epilogue, &tile, &words, start);
                });
            });
        };
        let with_c = || {
            let fetched: Vec<_> = self.fetch_c(&epilogue, k.u32(0)).into_iter().map(|word| k.var(word)).collect();
            k.count(k.u32(0), chunks.len() as u32, 1, |chunk| {
                let addends = self.deal_out(&fetched.iter().map(|word| word.get()).collect::<Vec<_>>());
                k.when(chunk.below(chunks.len() as u32 - 1), || {
                    fetched.iter().zip(self.fetch_c(&epilogue, chunk + 1)).for_each(|(held, word)| held.set(word));
                });
                self.if_inside(&tile, chunk, |start| {
                    let values = from_parts(output, &k.switch(chunk, chunks.len(), |chunk| parts(&scaled(chunk))));
                    let values = epilogue.plus_beta_times(&values, &decode(output, &addends));
                    self.store_through_buffer(&epilogue, &tile, &encode(output, &values).words(), start);
                });
            });
        };
        let adds_c = args.flags.has(flag::MAPPED_D) & epilogue.has_only(output, flag::READ_C) & !split;
        let adds_c = if shape.chunk_columns.is_multiple_of(16) { adds_c } else { k.bool(false) };
        let ways: [&dyn Fn(); 3] = [&plainly, &with_c, &in_general];
        k.first_of(&[epilogue.has_only(output, 0) & !split, adds_c], |way| {
            ways[way]();
            Vec::new()
        });
    }

    /// The row and column in the tile at which one of this warpgroup's chunks starts.
    fn start(&self, chunk: Val<'k>) -> [Val<'k>; 2] {
        let Block { config, shape, warpgroup, .. } = *self.block;
        let slab_chunks = shape.tile[1] / shape.chunk_columns;
        let row = warpgroup * (shape.sum_rows / shape.consumers) + chunk / slab_chunks * ROWS;
        [row / (shape.sum_rows / u32::from(config.tile[0])), chunk % slab_chunks * shape.chunk_columns]
    }

    fn if_inside(&self, tile: &Tile<'k>, chunk: Val<'k>, write: impl FnOnce([Val<'k>; 2])) {
        let [row, column] = self.start(chunk);
        row.k.when(row.below(tile.extent[0]) & column.below(tile.extent[1]), || write([row, column]));
    }

    /// Starts loading this warp's 16 rows of a chunk of C, in runs of eight.
    fn fetch_c(&self, epilogue: &Epilogue<'_, 'k>, chunk: Val<'k>) -> Vec<Val<'k>> {
        let (output, [row, column], [warp, lane]) =
            (self.block.config.input.outputs()[0], self.start(chunk), self.place());
        let load = |first: u32| {
            epilogue.load_c(output, [row + warp * 16 + lane % 2 * 8, column + lane / 2 + first], 8).words()
        };
        (0..self.block.shape.chunk_columns).step_by(16).flat_map(load).collect()
    }

    /// Gives each thread the elements of those runs that match its sums, by way of the warp's rows of the free buffer.
    fn deal_out(&self, fetched: &[Val<'k>]) -> Bytes<'k> {
        let (k, [warp, lane]) = (self.block.k, self.place());
        let first = self.swizzled(warp * 16 + lane % 2 * 8, lane / 2 % 8) + lane / 16 * (8 * LINE_BYTES);
        for (run, i) in Bytes::from_words(fetched).chunks(16).zip(0u32..) {
            run.store(Space::Shared, first + i * 16 * LINE_BYTES);
        }
        nvidia::warp_barrier(k);
        let words: Vec<_> = self.lines().flat_map(isa::load_transposed).collect();
        nvidia::warp_barrier(k);
        Bytes::from_words(&words)
    }

    /// Where an element of the first eight columns lies in the buffer that is next.
    fn swizzled(&self, row: Val<'k>, column: Val<'k>) -> Val<'k> {
        let Block { config, shape, warpgroup, .. } = *self.block;
        let buffer =
            (warpgroup * 2 + self.buffer.get()) * shape.buffer_bytes + u32::from(config.stages) * shape.stage_bytes;
        buffer + column * LINE_BYTES + ((row * 2) ^ (column * 16))
    }

    /// For each eight columns of that buffer, the line that this lane names when its warp moves them transposed.
    fn lines(&self) -> impl Iterator<Item = Val<'k>> {
        let [warp, lane] = self.place();
        let first = self.block.k.shared_base() + self.swizzled(warp * 16 + (lane & 8), lane % 8);
        (0..self.block.shape.chunk_columns).step_by(8).map(move |column| first + column * LINE_BYTES)
    }

    /// Where this thread leaves the 16 bytes of its sums with this index. The stages are free by then.
    fn offered(&self, piece: Val<'k>) -> Val<'k> {
        (piece * (self.block.shape.consumers * WARPGROUP) + self.block.k.thread()) * 16
    }

    fn offer(&self, sums: &[Val<'k>]) {
        let Block { k, config, shape, .. } = *self.block;
        isa::named_barrier(k.u32(3), shape.consumers * WARPGROUP);
        let bytes = encode(config.input.accumulator(), &from_parts(config.input, sums));
        bytes.chunks(16).zip(0..).for_each(|(piece, i)| piece.store(Space::Shared, self.offered(k.u32(i))));
        isa::show_stores_to_cluster(k);
        isa::cluster_barrier(k);
    }

    /// A chunk's sums over all blocks of the cluster, in the order of their ranks.
    fn gather(&self, chunk: Val<'k>) -> Vec<Val<'k>> {
        let Block { k, config, shape, ref args, .. } = *self.block;
        let (blocks, ty) = (args.order.splits.value, config.input.accumulator());
        let count = shape.chunk_columns / 2 / (1 + u32::from(ty.is_complex()));
        let pieces = count * ty.bytes() / 16;
        let together = (8 / pieces).max(1);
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
        self.lines().zip(words.chunks(2)).for_each(|(line, pair)| isa::store_transposed(line, [pair[0], pair[1]]));
        // Past the barrier this buffer is written and the other is free.
        let by_tma = || {
            isa::show_stores_to_tma(k);
            self.finish();
            isa::named_barrier(warpgroup + 1, WARPGROUP);
            let at = [tile.origin[0].narrow() + row, tile.origin[1].narrow() + column, tile.batch];
            k.when(self.leads, || self.block.maps[2].store(k.shared_base() + self.swizzled(k.u32(0), k.u32(0)), at));
        };
        // Each thread takes one row of every other column.
        let by_threads = || {
            isa::named_barrier(warpgroup + 1, WARPGROUP);
            let [warp, lane] = self.place();
            let (own_row, own_column) = (warp % 2 * 32 + lane, warp / 2);
            let load = |i: u32| {
                Bytes::load(Space::Shared, self.swizzled(own_row, own_column + i % 8) + i / 8 * 8 * LINE_BYTES, 2, 2)
            };
            let elements: Vec<_> = (0..shape.chunk_columns).step_by(2).map(|i| (i, load(i))).collect();
            let left = (row + own_row).below(tile.extent[0]).pick(tile.extent[1] - column - own_column, 0);
            let mut at = epilogue.addresses(config.input.outputs()[0])([row + own_row, column + own_column]);
            for (i, element) in elements {
                element.store_if(left.above(i), at);
                at = at + args.d.column_bytes * 2;
            }
        };
        k.either(args.flags.has(flag::MAPPED_D), by_tma, by_threads);
        self.buffer.set(self.buffer.get() ^ 1);
    }
}
