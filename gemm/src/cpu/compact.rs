//! The short way for small matrices and batches of them: no blocks, and no scratch memory but the stack.

use std::mem::MaybeUninit;

use static_gemm_core::Problem;

use super::convert::Widen;
use super::pack::{Panels, pack, transpose};
use super::product::{Product, Strided};
use super::{Kernels, threads};

/// How many bytes of each operand the kernel takes at once. It passes over them once for each shape of tile.
const BYTES_AT_ONCE: usize = 4096;

/// The bytes of a column of a transposed A that are copied at a time: whole tiles on every instruction set.
const PANEL_BYTES: usize = 128;

#[repr(align(64))]
struct Room([MaybeUninit<u8>; Problem::COMPACT as usize * PANEL_BYTES]);

/// Computes a compact product on at most `threads` threads.
///
/// # Safety
/// It must be valid, and the rows of C and D must be adjacent.
#[inline(always)]
pub unsafe fn multiply<T: Kernels + Widen<T>>(product: &Product<T>, threads: usize) {
    let tasks = if threads > 1 && product.batch > 1 {
        threads::shares::<T>(product.size, product.batch).min(8 * threads)
    } else {
        1
    };
    if tasks <= 1 {
        // SAFETY: the caller's promise.
        return unsafe { serially(product) };
    }
    let each = product.batch.div_ceil(tasks);
    // SAFETY: the caller's promise, and the tasks have matrices of their own.
    threads::share(product.batch.div_ceil(each), threads, &|task| unsafe {
        serially(&product.matrices(task * each, each))
    });
}

#[inline(always)]
unsafe fn serially<T: Kernels + Widen<T>>(product: &Product<T>) {
    let [m, n, k] = product.size;
    // A power of two spares a division.
    let largest = (m.max(n) * m.max(k).max(n) * size_of::<T>()).next_power_of_two();
    let at_once = (BYTES_AT_ONCE >> largest.trailing_zeros()).max(1);
    let mut first = 0;
    while first < product.batch {
        let some = product.matrices(first, at_once);
        // SAFETY: these are matrices of the product, and the kernel gets an A whose rows are adjacent.
        unsafe { if product.a.steps[0] == 1 || m == 1 { T::outer(&some) } else { turning_a(some) } };
        first += at_once;
    }
}

/// Multiplies matrices whose A is transposed. If they are several, each A fits in `BYTES_AT_ONCE` with the others.
#[inline(always)]
unsafe fn turning_a<T: Kernels + Widen<T>>(mut part: Product<T>) {
    let Product { size: [m, _, k], a, c, d, .. } = part;
    let mut room = Room([MaybeUninit::uninit(); _]);
    let (room, most) = (room.0.as_mut_ptr().cast::<T>(), if part.batch > 1 { m } else { PANEL_BYTES / size_of::<T>() });
    let mut top = 0;
    while top < m {
        let rows = most.min(m - top);
        for matrix in 0..part.batch {
            let panels = Panels { first: room.wrapping_add(matrix * rows * k), height: rows, ld: rows, distance: 0 };
            // SAFETY: these rows are in A, and the room holds them.
            unsafe {
                if rows * k <= 64 {
                    transpose::<T, T, false>(Strided::new(a.at(matrix, top, 0), a.steps), [rows, k], panels);
                } else {
                    pack::<T, T>(&Strided::new(a.at(matrix, top, 0).cast(), a.steps), [rows, k], &panels);
                }
            }
        }
        part.size[0] = rows;
        part.a = Strided { first: room, steps: [1, rows], stride: rows * k };
        (part.c.first, part.d.first) = (c.at(0, top, 0), d.at(0, top, 0));
        // SAFETY: these are rows of the product, with a copy of A's.
        unsafe { T::outer(&part) };
        top += rows;
    }
}
