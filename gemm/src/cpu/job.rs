//! Cuts a call into tasks for the threads, and each task into blocks that fit the caches.
//!
//! Where k is cut depends on the config alone, so the thread count does not change a bit of the result.

use std::ops::Range;

use static_gemm_core::kernel::{CpuRoute, Step};
use static_gemm_core::{Activation, Factor, KernelConfig, Type};

use super::dot::{self, Dots};
use super::epilogue::{Epilogue, Finish};
use super::kernels::Kernels;
use super::pack::{Pack, Panels};
use super::product::{Factors, Product, Strided};
use super::scratch::Scratch;
use super::source::{self, Source};
use super::threads;
use super::tile::STRIP;
use crate::Error;
use crate::call::{Call, Scalar};

/// The most sums that a thread keeps between blocks of k when they cannot wait in D.
const MOST_SUMS: usize = 1 << 20;

/// The m and k of a block that is streamed. Its part of D, and of B, stays in the caches.
const STREAMED: usize = 4096;

/// A larger A is taken to come from memory.
const CACHED_BYTES: usize = 24 << 20;

/// A call, transposed as a whole if its route says so.
pub struct Job<'a, T> {
    call: &'a Call,
    /// The rows of a panel of A that the outer-product kernel reads.
    height: usize,
    pack: Pack<T>,
    finish: Finish,
    route: CpuRoute,
    dot: bool,
    size: [usize; 3],
    /// The m, n and k of a block.
    block: [usize; 3],
    a: Source,
    b: Source,
    c: Source,
    d: Source,
    conjugate: [bool; 2],
}

/// Part of one matrix of D, with part of k.
struct Block {
    matrix: usize,
    rows: Range<usize>,
    columns: Range<usize>,
    depths: Range<usize>,
}

fn pieces(range: Range<usize>, size: usize) -> impl Iterator<Item = Range<usize>> {
    let Range { mut start, end } = range;
    std::iter::from_fn(move || {
        let piece = start..end.min(start.saturating_add(size));
        start = piece.end;
        (!piece.is_empty()).then_some(piece)
    })
}

/// The size of the fewest equal pieces of at most `most` that cover `length`, rounded up to `multiple`.
fn even_piece(length: usize, most: usize, multiple: usize) -> usize {
    if length <= most { length } else { length.div_ceil(length.div_ceil(most)).next_multiple_of(multiple) }
}

impl<'a, T: Kernels> Job<'a, T> {
    pub fn new(config: &KernelConfig, call: &'a Call) -> Self {
        let (problem, height) = (&call.problem, T::tiles().height);
        let (pack, finish) = T::conversions(problem.input, problem.output);
        let route = config.cpu_route(problem);
        let [mut a, mut b, c, d] = Source::matrices(call).map(|source| source.transposed_if(route.transposed));
        let [mut m, mut n, k] = [problem.m, problem.n, problem.k].map(|size| size as usize);
        let mut conjugate = [problem.op_a.conjugates(), problem.op_b.conjugates()];
        if route.transposed {
            (a, b, m, n) = (b, a, n, m);
            conjugate.reverse();
        }
        let (dot, [rows, columns, depth]) = (config.step == Step::Dot, config.tile.map(usize::from));
        let [rows, depth] = if route.streams { [STREAMED; 2] } else { [rows, depth] };
        let rows = even_piece(m, rows, if dot { 4 } else { height });
        let block = [rows, even_piece(n, columns, 6), even_piece(k, depth, 8).min(depth)];
        let [a, b, c, d] = [a.sized([m, k]), b.sized([k, n]), c.sized([m, n]), d.sized([m, n])];
        Self { call, height, pack, finish, route, dot, size: [m, n, k], block, a, b, c, d, conjugate }
    }

    /// # Safety
    /// The call's addresses must be the host's and fit its problem.
    pub unsafe fn run(&self, threads: usize) -> Result<(), Error> {
        let ([m, n, _], batch) = (self.size, self.call.problem.batch as usize);
        let threads = if threads > 1 { threads.min(threads::shares::<T>(self.size, batch)) } else { 1 };
        if threads <= 1 {
            // SAFETY: the caller's promise.
            return unsafe { self.task(0..batch, 0..m, 0..n) };
        }
        let (whole, piece) = ([batch, m, n], self.task_size(threads));
        let counts = [0, 1, 2].map(|axis| whole[axis].div_ceil(piece[axis]));
        threads::try_share(counts.iter().product(), threads, &|index| {
            let place = [index / (counts[1] * counts[2]), index % counts[1], index / counts[1] % counts[2]];
            let [matrices, rows, columns] =
                [0, 1, 2].map(|axis| place[axis] * piece[axis]..whole[axis].min((place[axis] + 1) * piece[axis]));
            // SAFETY: the caller's promise, and no two tasks share an element of D.
            unsafe { self.task(matrices, rows, columns) }
        })
    }

    /// The matrices, rows and columns of one task.
    fn task_size(&self, threads: usize) -> [usize; 3] {
        let ([m, n, _], batch) = (self.size, self.call.problem.batch as usize);
        // Spare tasks even out the threads' speeds, but each cut of a matrix has an operand read or packed again.
        if batch >= 4 * threads || batch.is_multiple_of(threads) {
            return [batch.div_ceil(threads * threads::tasks_each::<T>(self.size, batch, threads)), m, n];
        }
        let roomy = m.min(n) >= 512 && m * n >= threads << 20;
        let parts = (if roomy { 4 * threads } else { threads }).div_ceil(batch);
        let grain = T::tiles().width * if self.may_take_one_pass() { 4 } else { 2 };
        let size =
            |down: usize| [m.div_ceil(down).next_multiple_of(grain), n.div_ceil(parts / down).next_multiple_of(6)];
        let weight_of_b = if self.route.pack[1] { 2 } else { 1 };
        let cost = |&[rows, columns]: &[usize; 2]| {
            let [rows, columns] = [rows.min(m), columns.min(n)];
            // Tasks that cut the same column of D contend for a line of it, once for each block of k.
            let contended = if rows < m { 1024 * columns / self.block[2].max(1) } else { 0 };
            rows * columns / 16 + 2 * rows + weight_of_b * columns + contended
        };
        let cuts = (1..=parts).filter(|&down| parts.is_multiple_of(down));
        let [rows, columns] = cuts.map(size).min_by_key(cost).unwrap_or([m, n]);
        [1, rows, columns]
    }

    /// Whether sums wait in scratch memory from one block of k to the next. Integer ones move to D after each, so
    /// that they never grow past what `f32` holds exactly.
    fn keeps_sums(&self) -> bool {
        self.route.epilogue && self.size[2] > self.block[2] && self.call.problem.input != Type::I8
    }

    /// Whether this is a 16-bit matrix-vector product whose A can be read tile by tile. Long columns are faster swept.
    fn may_take_one_pass(&self) -> bool {
        let [m, n, k] = self.size;
        let is_of_halves = T::TYPE == Type::F32 && self.call.problem.input.bytes() == 2;
        is_of_halves && n == 1 && k > 0 && (self.a.steps[1] == 1 || m <= 512 || k <= 32)
    }

    unsafe fn task(&self, matrices: Range<usize>, rows: Range<usize>, columns: Range<usize>) -> Result<(), Error> {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: the caller's promises, and these rows are the long side of D.
        if self.may_take_one_pass() && unsafe { super::halves::each(self.call, matrices.clone(), Some(rows.clone())) } {
            return Ok(());
        }
        let ([block_m, block_n, block_k], k) = (self.block, self.size[2]);
        let [block_m, block_n] = [block_m.min(rows.len()), block_n.min(columns.len())];
        let band = if self.keeps_sums() {
            rows.len().min((MOST_SUMS / (block_m * block_n)).max(1) * block_m)
        } else {
            rows.len()
        };
        let ld_sums = if self.keeps_sums() { band } else { block_m };
        let (_scratch, [room_a, room_b, sums]) = Scratch::of::<T>([
            if self.route.pack[0] { (block_m + self.height) * Self::padded(block_k) } else { 0 },
            if self.route.pack[1] { block_n * Self::padded(block_k) } else { 0 },
            if self.route.epilogue { ld_sums * block_n } else { 0 },
        ])?;

        for matrix in matrices {
            for columns in pieces(columns.clone(), block_n) {
                for band in pieces(rows.clone(), band) {
                    for depths in pieces(0..k, block_k).chain((k == 0).then_some(0..0)) {
                        let columns = columns.clone();
                        let mut block = Block { matrix, rows: 0..0, columns, depths };
                        // SAFETY: the blocks are in the task, and the scratch arrays are sized for the largest.
                        unsafe {
                            let b = (k > 0).then(|| self.block_of_b(&block, room_b));
                            for rows in pieces(band.clone(), block_m) {
                                let above = if self.keeps_sums() { rows.start - band.start } else { 0 };
                                let sums = Strided::new(sums.wrapping_add(above), [1, ld_sums]);
                                block.rows = rows;
                                match b {
                                    Some(b) => self.multiply(&block, room_a, b, sums),
                                    None => sums.first.write_bytes(0, ld_sums * block_n),
                                }
                                if self.route.epilogue && (block.depths.end == k || !self.keeps_sums()) {
                                    self.finish(&block, sums);
                                }
                            }
                        }
                    }
                }
            }
        }
        Ok(())
    }

    /// A leading dimension for packed runs along k that keeps them from competing for the same cache sets.
    fn padded(depth: usize) -> usize {
        let line = 64 / size_of::<T>();
        (depth.div_ceil(line) | 1) * line
    }

    /// Packs a k × `width` matrix with its runs along k adjacent.
    unsafe fn pack_along_k(&self, from: Strided<u8>, [depth, width]: [usize; 2], room: *mut T) -> [usize; 2] {
        let panels = Panels { first: room, height: depth, ld: Self::padded(depth), distance: 0 };
        // SAFETY: the caller's promise.
        unsafe { (self.pack)(&from, [depth, width], &panels) };
        [1, panels.ld]
    }

    #[inline(never)]
    unsafe fn block_of_b(&self, Block { matrix, columns, depths, .. }: &Block, room: *mut T) -> Strided<T> {
        // SAFETY: the block is in B, and the room is for its size.
        unsafe {
            if !self.route.pack[1] {
                return self.b.from(*matrix, depths.start, columns.start);
            }
            let (from, size) = (self.b.from(*matrix, depths.start, columns.start), [depths.len(), columns.len()]);
            if self.dot || from.steps[0] == 1 || columns.len() > 32 {
                return Strided::new(room, self.pack_along_k(from, size, room));
            }
            // The outer-product kernel reads a narrow B as fast by rows, which spares the transposition.
            let panels = Panels { first: room, height: size[1], ld: size[1], distance: 0 };
            (self.pack)(&Strided::new(from.first, [1, from.steps[0]]), [size[1], size[0]], &panels);
            Strided::new(room, [size[1], 1])
        }
    }

    /// The rows of a block of A that the first strip of tiles can pack.
    #[inline(always)]
    fn packed_on_the_way(&self, Block { rows, columns, .. }: &Block) -> usize {
        let is_as_stored = self.a.steps[0] == 1 && self.call.problem.input == T::TYPE;
        let packs = self.route.pack[0] && !self.dot && is_as_stored && columns.len() * T::PARTS >= STRIP;
        if packs { rows.len() & !(self.height - 1) } else { 0 }
    }

    /// A block of A and the distance between its panels, of which the `spared` rows are still to be packed.
    #[inline(always)]
    unsafe fn block_of_a(
        &self,
        Block { matrix, rows, depths, .. }: &Block,
        spared: usize,
        room: *mut T,
    ) -> (Strided<T>, usize) {
        // SAFETY: the block is in A, and the room is for its size.
        unsafe {
            if !self.route.pack[0] {
                return (self.a.from(*matrix, rows.start, depths.start), 0);
            }
            if self.dot {
                let from = self.a.transposed_if(true).from(*matrix, depths.start, rows.start);
                let [along, across] = self.pack_along_k(from, [depths.len(), rows.len()], room);
                return (Strided::new(room, [across, along]), 0);
            }
            let height = self.height;
            let panels =
                Panels { first: room.add(spared * depths.len()), height, ld: height, distance: height * depths.len() };
            if spared < rows.len() {
                (self.pack)(
                    &self.a.from(*matrix, rows.start + spared, depths.start),
                    [rows.len() - spared, depths.len()],
                    &panels,
                );
            }
            (Strided::new(room, [1, height]), panels.distance)
        }
    }

    /// Adds a block's product to D or, if an epilogue follows, to `sums`.
    #[inline(never)]
    unsafe fn multiply(&self, block: &Block, room_a: *mut T, b: Strided<T>, sums: Strided<T>) {
        let Block { matrix, rows, columns, depths } = block;
        let spared = self.packed_on_the_way(block);
        // SAFETY: the block is in the operands, and C is looked up only if it is to be read.
        let ((a, panel), c, d, beta) = unsafe {
            let a = self.block_of_a(block, spared, room_a);
            if self.route.epilogue {
                (a, sums, sums, if depths.start > 0 && self.keeps_sums() { T::ONE } else { T::ZERO })
            } else {
                let d = self.d.from(*matrix, rows.start, columns.start);
                match (depths.start, self.call.problem.beta) {
                    (0, Factor::Zero) => (a, d, d, T::ZERO),
                    (0, _) => (a, self.c.from(*matrix, rows.start, columns.start), d, self.call.beta.get()),
                    _ => (a, d, d, T::ONE),
                }
            }
        };
        let alpha = if self.call.problem.input == Type::I8 { T::ONE } else { self.call.alpha.get() };
        let (size @ [m, n, k], factors) =
            ([rows.len(), columns.len(), depths.len()], Factors::new(alpha, beta, self.conjugate));
        // SAFETY: the route has put the operands in the order that the kernel reads.
        unsafe {
            let input = self.call.problem.input;
            let (sweep, by_dots) = T::streaming(if self.route.streams { input } else { T::TYPE });
            if self.dot {
                let widens = self.route.streams && input != T::TYPE;
                let singly = if widens { !self.route.pack[1] } else { dot::is_for_vectors::<T>(self.size) };
                let multiply = by_dots[usize::from(singly)];
                multiply(&Dots { size, operands: [a, b, c, d], factors: &factors, exchanged: false });
            } else {
                let multiply = match self.size {
                    _ if !self.route.streams => T::cover,
                    // No task or block has fewer rows than such a D.
                    [rows, 1, _] if rows <= T::tiles().width && input == T::TYPE => T::outer,
                    _ => sweep,
                };
                let (lda, b_steps, ldc, ldd) = (a.steps[1], b.steps, c.steps[1], d.steps[1]);
                let is_far = panel == 0 && self.size[0] * self.size[2] > CACHED_BYTES / size_of::<T>();
                let mut product = Product { n, k, lda, panel, is_far, b_steps, ldc, ldd, factors };
                if spared > 0 {
                    let stored = self.a.from(*matrix, rows.start, depths.start);
                    pack_and_cover(stored, [a, b, c, d], [spared, m], product);
                } else {
                    multiply(a.first, b.first, c.first, d.first, m, &mut product);
                }
            }
            if !self.route.epilogue && depths.end == self.size[2] {
                self.bias_and_activate(block, d);
            }
        }
    }

    /// The epilogue of a block whose sums are in D.
    #[inline(always)]
    unsafe fn bias_and_activate(&self, Block { rows, columns, .. }: &Block, d: Strided<T>) {
        let (bias, per_row) = source::bias::<T>(self.call);
        let (per_row, activation) = (per_row != self.route.transposed, self.call.problem.activation);
        if bias.is_null() && activation == Activation::None {
            return;
        }
        // SAFETY: the block is in D, whose rows are adjacent, and the bias has an element for each row or column.
        unsafe {
            let bias = if bias.is_null() { bias } else { bias.add(if per_row { rows.start } else { columns.start }) };
            T::bias_and_activate(d.first, (rows.len(), columns.len()), d.steps[1], bias, (per_row, activation));
        }
    }

    #[inline(never)]
    unsafe fn finish(&self, Block { matrix, rows, columns, depths }: &Block, sums: Strided<T>) {
        let (corner, size) = ([*matrix, rows.start, columns.start], [rows.len(), columns.len()]);
        let sums = Strided::new(sums.first.cast(), sums.steps);
        // SAFETY: the block is in every operand that the call reads.
        let mut epilogue =
            unsafe { Epilogue::new(self.call, [&self.c, &self.d], self.route.transposed, corner, size, sums) };
        if depths.start > 0 && !self.keeps_sums() {
            (epilogue.c, epilogue.beta) = (Some(epilogue.d), Scalar::one(self.call.problem.input.accumulator()));
        }
        if depths.end < self.size[2] {
            (epilogue.bias, epilogue.activation) = (None, Activation::None);
        }
        // SAFETY: as above, and the sums are this thread's.
        unsafe { (self.finish)(&epilogue) };
    }
}

/// Computes a product of `m` rows whose A is in panels, but for the first `spared` rows, which it packs from `stored`.
unsafe fn pack_and_cover<T: Kernels>(
    stored: Strided<T>,
    [a, b, c, d]: [Strided<T>; 4],
    [spared, m]: [usize; 2],
    whole: Product<T>,
) {
    let strip = STRIP / T::PARTS;
    // SAFETY: the caller's promises, and the three parts add up to the product.
    unsafe {
        T::first_strip(
            [stored.first, b.first, c.first, d.first],
            spared,
            &Product { lda: stored.steps[1], ..whole },
            a.first,
        );
        if spared < m {
            let mut below = Product { n: strip, ..whole };
            T::cover(a.first.add(spared * whole.k), b.first, c.at(spared, 0), d.at(spared, 0), m - spared, &mut below);
        }
        if strip < whole.n {
            T::cover(
                a.first,
                b.at(0, strip),
                c.at(0, strip),
                d.at(0, strip),
                m,
                &mut Product { n: whole.n - strip, ..whole },
            );
        }
    }
}
