//! Cuts a call into tasks for the threads, and each task into blocks that fit the caches.
//!
//! Where k is cut depends on the config alone, so the thread count does not change a bit of the result.

use std::ops::Range;
use std::sync::OnceLock;

use static_gemm_core::kernel::{CpuRoute, Step};
use static_gemm_core::{Activation, Factor, KernelConfig, Type};

use super::epilogue::Epilogue;
use super::pack::{Pack, Panels};
use super::product::{Product, Strided};
use super::scratch::Scratch;
use super::simd::Sum;
use super::source::Source;
use super::{Finish, threads};
use crate::call::{Call, Scalar};
use crate::{DeviceId, Error};

/// The most sums that a thread keeps between blocks of k when they cannot wait in D.
const MOST_SUMS: usize = 1 << 20;

/// The code for a job's types and instruction set.
pub struct Routines<T> {
    pub multiply: unsafe fn(&Product<T>),
    /// The rows of a panel of A that `multiply` reads, unless it is the inner-product kernel.
    pub height: usize,
    pub pack: Pack<T>,
    pub finish: Finish,
}

/// A call, transposed as a whole if its route says so.
pub struct Job<'a, T> {
    call: &'a Call,
    routines: Routines<T>,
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

impl<'a, T: Sum> Job<'a, T> {
    pub fn new(config: &KernelConfig, call: &'a Call, routines: Routines<T>) -> Self {
        let problem = &call.problem;
        let route = config.cpu_route(problem);
        let [mut a, mut b, c, d] = Source::matrices(call).map(|source| source.transposed_if(route.transposed));
        let [mut m, mut n, k] = [problem.m, problem.n, problem.k].map(|size| size as usize);
        let mut conjugate = [problem.op_a.conjugates(), problem.op_b.conjugates()];
        if route.transposed {
            (a, b, m, n) = (b, a, n, m);
            conjugate.reverse();
        }
        let (dot, [rows, columns, depth]) = (config.step == Step::Dot, config.tile.map(usize::from));
        let rows = even_piece(m, rows, if dot { 4 } else { routines.height });
        let block = [rows, even_piece(n, columns, 6), even_piece(k, depth, 8).min(depth)];
        let [a, b, c, d] = [a.sized([m, k]), b.sized([k, n]), c.sized([m, n]), d.sized([m, n])];
        Self { call, routines, route, dot, size: [m, n, k], block, a, b, c, d, conjugate }
    }

    /// # Safety
    /// The call's addresses must be the host's and fit its problem.
    pub unsafe fn run(&self, threads: usize) -> Result<(), Error> {
        let ([m, n, _], batch) = (self.size, self.call.problem.batch as usize);
        let shares = threads::shares::<T>(self.size, batch);
        let threads = threads.min(shares);
        if threads <= 1 {
            // SAFETY: the caller's promise.
            return unsafe { self.task(0..batch, 0..m, 0..n) };
        }
        let (whole, piece) = ([batch, m, n], self.task_size(threads, shares));
        let counts = [0, 1, 2].map(|axis| whole[axis].div_ceil(piece[axis]));
        let failure = OnceLock::new();
        threads::share(counts.iter().product(), threads, &|index| {
            let place = [index / (counts[1] * counts[2]), index % counts[1], index / counts[1] % counts[2]];
            let [matrices, rows, columns] =
                [0, 1, 2].map(|axis| place[axis] * piece[axis]..whole[axis].min((place[axis] + 1) * piece[axis]));
            // SAFETY: the caller's promise, and no two tasks share an element of D.
            if let Err(error) = unsafe { self.task(matrices, rows, columns) } {
                _ = failure.set(error);
            }
        });
        failure.into_inner().map_or(Ok(()), Err)
    }

    /// The matrices, rows and columns of one task.
    fn task_size(&self, threads: usize, shares: usize) -> [usize; 3] {
        let ([m, n, _], batch) = (self.size, self.call.problem.batch as usize);
        // Spare tasks even out the threads' speeds, but each cut of a matrix has an operand read or packed again.
        if batch >= 4 * threads || batch.is_multiple_of(threads) {
            return [batch.div_ceil(shares.min(8 * threads)), m, n];
        }
        let roomy = m.min(n) >= 512 && m * n >= threads << 20;
        let parts = (if roomy { 4 * threads } else { threads }).div_ceil(batch);
        let size = |down: usize| {
            [m.div_ceil(down).next_multiple_of(self.routines.height), n.div_ceil(parts / down).next_multiple_of(6)]
        };
        let weight_of_b = if self.route.pack[1] { 2 } else { 1 };
        let cost = |&[rows, columns]: &[usize; 2]| {
            let [rows, columns] = [rows.min(m), columns.min(n)];
            rows * columns / 16 + 2 * rows + weight_of_b * columns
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

    unsafe fn task(&self, matrices: Range<usize>, rows: Range<usize>, columns: Range<usize>) -> Result<(), Error> {
        let ([block_m, block_n, block_k], k) = (self.block, self.size[2]);
        let [block_m, block_n] = [block_m.min(rows.len()), block_n.min(columns.len())];
        let band = if self.keeps_sums() {
            rows.len().min((MOST_SUMS / (block_m * block_n)).max(1) * block_m)
        } else {
            rows.len()
        };
        let ld_sums = if self.keeps_sums() { band } else { block_m };
        let (_scratch, [room_a, room_b, sums]) = Scratch::of::<T>([
            if self.route.pack[0] { (block_m + self.routines.height) * Self::padded(block_k) } else { 0 },
            if self.route.pack[1] { block_n * Self::padded(block_k) } else { 0 },
            if self.route.epilogue { ld_sums * block_n } else { 0 },
        ])
        .map_err(|bytes| Error::OutOfMemory { device: DeviceId::Cpu, bytes: bytes as u128 })?;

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
        unsafe { (self.routines.pack)(&from, [depth, width], &panels) };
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
            (self.routines.pack)(&Strided::new(from.first, [1, from.steps[0]]), [size[1], size[0]], &panels);
            Strided::new(room, [size[1], 1])
        }
    }

    #[inline(always)]
    unsafe fn block_of_a(
        &self,
        Block { matrix, rows, depths, .. }: &Block,
        room: *mut T,
    ) -> (Strided<T>, Option<usize>) {
        // SAFETY: the block is in A, and the room is for its size.
        unsafe {
            if !self.route.pack[0] {
                return (self.a.from(*matrix, rows.start, depths.start), None);
            }
            if self.dot {
                let from = self.a.transposed_if(true).from(*matrix, depths.start, rows.start);
                let [along, across] = self.pack_along_k(from, [depths.len(), rows.len()], room);
                return (Strided::new(room, [across, along]), None);
            }
            let height = self.routines.height;
            let panels = Panels { first: room, height, ld: height, distance: height * depths.len() };
            (self.routines.pack)(&self.a.from(*matrix, rows.start, depths.start), [rows.len(), depths.len()], &panels);
            (Strided::new(room, [1, height]), Some(panels.distance))
        }
    }

    /// Adds a block's product to D or, if an epilogue follows, to `sums`.
    #[inline(never)]
    unsafe fn multiply(&self, block: &Block, room_a: *mut T, b: Strided<T>, sums: Strided<T>) {
        let Block { matrix, rows, columns, depths } = block;
        // SAFETY: the block is in the operands, and C is looked up only if it is to be read.
        let ((a, panel), c, d, beta) = unsafe {
            let a = self.block_of_a(block, room_a);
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
        let (size, conjugate) = ([rows.len(), columns.len(), depths.len()], self.conjugate);
        // SAFETY: the route has put the operands in the order that the kernel reads.
        unsafe { (self.routines.multiply)(&Product { size, batch: 1, a, panel, b, c, d, alpha, beta, conjugate }) };
    }

    #[inline(never)]
    unsafe fn finish(&self, Block { matrix, rows, columns, depths }: &Block, sums: Strided<T>) {
        let (call, k) = (self.call, self.size[2]);
        // SAFETY: the block is in every operand that the call reads.
        let part = |source: Source| unsafe { source.from(*matrix, rows.start, columns.start) };
        let spread = |values, of| part(Source::spread(values, of).transposed_if(self.route.transposed));
        let (c, beta) = if depths.start > 0 && !self.keeps_sums() {
            (Some(self.d), Scalar::one(call.problem.input.accumulator()))
        } else {
            ((call.problem.beta != Factor::Zero).then_some(self.c), call.beta)
        };
        let last = depths.end == k;
        let epilogue = Epilogue {
            size: [rows.len(), columns.len()],
            sums: Strided::new(sums.first.cast(), sums.steps),
            scales: [call.scale_a, call.scale_b].map(|scale| Some(spread(scale.filter(|_| k > 0)?, Type::F32))),
            alpha: call.alpha,
            beta,
            c: c.map(part),
            bias: call.bias.filter(|_| last).map(|bias| spread(bias, call.problem.output)),
            activation: if last { call.problem.activation } else { Activation::None },
            d: part(self.d),
        };
        // SAFETY: as above, and the sums are this thread's.
        unsafe { (self.routines.finish)(&epilogue) };
    }
}
