//! Copies a block of an operand into the order and the type that a kernel reads.

use super::convert::{QUAD, Widen, with_conversions};
use super::product::Strided;
use super::simd::{Sum, keep_as_written};

/// Column-major panels, one below the other.
#[derive(Clone, Copy)]
pub struct Panels<T> {
    pub first: *mut T,
    /// The rows of one panel.
    pub height: usize,
    /// The distance between its columns.
    pub ld: usize,
    /// The distance between panels.
    pub distance: usize,
}

/// [`pack`] with the type of its source erased.
pub type Pack<T> = unsafe fn(&Strided<u8>, [usize; 2], &Panels<T>);

/// Widens a matrix of `E` into panels.
///
/// # Safety
/// One of the source's steps must be 1, it must have elements, all readable, and the panels must have room.
pub unsafe fn pack<E: Widen<T>, T: Sum>(from: &Strided<u8>, size: [usize; 2], to: &Panels<T>) {
    let from = Strided::new(from.first.cast::<E>(), from.steps);
    if size[1] == 1 && size[0] <= to.height && from.steps[0] == 1 {
        let (from, to, count) = (from.first, to.first, size[0]);
        // SAFETY: as below. One run gets a function of its own, which has no loops to prepare.
        with_conversions!(WIDE => unsafe { widen_run::<E, T, WIDE>(from, to, count) });
        return;
    }
    // SAFETY: the caller's promises, and `WIDE` is set only with F16C.
    with_conversions!(WIDE => unsafe {
        if from.steps[0] == 1 { copy::<E, T, WIDE>(from, size, *to) } else { transpose::<E, T, WIDE>(from, size, *to) }
    })
}

#[inline(always)]
unsafe fn copy<E: Widen<T>, T: Sum, const WIDE: bool>(from: Strided<E>, [rows, columns]: [usize; 2], to: Panels<T>) {
    // A few columns at a time, so that each is read in order and the lines of a panel are written together.
    const GROUP: usize = 8;
    for group in (0..columns).step_by(GROUP) {
        let (mut top, mut panel) = (0, to.first);
        while top < rows {
            let height = to.height.min(rows - top);
            for column in group..columns.min(group + GROUP) {
                let (source, target) = (from.at(0, column).wrapping_add(top), panel.wrapping_add(column * to.ld));
                // SAFETY: both runs have `height` elements.
                unsafe {
                    if height == 4 * QUAD {
                        widen_run::<E, T, WIDE>(source, target, 4 * QUAD);
                    } else if height == 2 * QUAD {
                        widen_run::<E, T, WIDE>(source, target, 2 * QUAD);
                    } else if height == QUAD {
                        widen_run::<E, T, WIDE>(source, target, QUAD);
                    } else {
                        widen_run::<E, T, WIDE>(source, target, height);
                    }
                }
            }
            (top, panel) = (top + height, panel.wrapping_add(to.distance));
        }
    }
}

/// Each index below a count from 1 to 3, with repeats in place of a loop.
#[inline(always)]
fn few(count: usize) -> [usize; 3] {
    [0, count / 2, count - 1]
}

#[inline(always)]
unsafe fn widen_run<E: Widen<T>, T: Sum, const WIDE: bool>(from: *const E, to: *mut T, count: usize) {
    // SAFETY: every index is below `count`, and the source is not in the panels.
    unsafe {
        if count < QUAD {
            for at in few(count) {
                to.add(at).write(from.add(at).read().widen_one::<WIDE>());
            }
            return;
        }
        let quad = |at| (from.add(at).cast::<[E; QUAD]>(), to.add(at).cast::<[T; QUAD]>());
        for at in 0..(count - 1) / QUAD {
            let (from, to) = quad(at * QUAD);
            to.write(E::widen_quad::<WIDE>(from.read()));
        }
        // The last quad may overlap the one before.
        let (from, to) = quad(count - QUAD);
        to.write(E::widen_quad::<WIDE>(from.read()));
    }
}

/// [`pack`] for a source whose columns are adjacent.
#[inline(always)]
unsafe fn transpose<E: Widen<T>, T: Sum, const WIDE: bool>(
    from: Strided<E>,
    [rows, columns]: [usize; 2],
    to: Panels<T>,
) {
    let (mut top, mut panel) = (0, to.first);
    loop {
        let height = to.height.min(rows - top);
        // SAFETY: the caller's promises, and these are the rows of one panel.
        unsafe { transpose_panel::<E, T, WIDE>(from.at(top, 0), from.steps[0], [height, columns], panel, to.ld) };
        (top, panel) = (top + height, panel.wrapping_add(to.distance));
        if top == rows {
            break;
        }
    }
}

/// Widens a row-major matrix with elements into a column-major one.
///
/// # Safety
/// Both must have this size and these leading dimensions, and if `WIDE` the processor must have F16C.
#[inline(always)]
pub unsafe fn transpose_panel<E: Widen<T>, T: Sum, const WIDE: bool>(
    from: *const E,
    from_ld: usize,
    [rows, columns]: [usize; 2],
    to: *mut T,
    to_ld: usize,
) {
    let source = |row: usize, column: usize| from.wrapping_add(row * from_ld).wrapping_add(column);
    let target = |row: usize, column: usize| to.wrapping_add(column * to_ld).wrapping_add(row);
    // SAFETY: every element and every square is in both matrices.
    unsafe {
        if rows < QUAD {
            for column in 0..columns {
                for row in few(rows) {
                    target(row, column).write(source(row, column).read().widen_one::<WIDE>());
                }
                keep_as_written();
            }
        } else if columns < QUAD {
            for row in 0..rows {
                for column in few(columns) {
                    target(row, column).write(source(row, column).read().widen_one::<WIDE>());
                }
                keep_as_written();
            }
        } else {
            // The last square in each direction may overlap the one before.
            let mut row = 0;
            loop {
                let mut column = 0;
                loop {
                    let mut square = [[T::ZERO; QUAD]; QUAD];
                    for (i, quad) in square.iter_mut().enumerate() {
                        *quad = E::widen_quad::<WIDE>(source(row + i, column).cast::<[E; QUAD]>().read());
                    }
                    write_transposed(square, target(row, column), to_ld);
                    if column == columns - QUAD {
                        break;
                    }
                    column = (column + QUAD).min(columns - QUAD);
                }
                if row == rows - QUAD {
                    break;
                }
                row = (row + QUAD).min(rows - QUAD);
            }
        }
    }
}

/// Writes the rows of a square into columns that are `ld` apart.
#[inline(always)]
unsafe fn write_transposed<T: Sum>(square: [[T; QUAD]; QUAD], to: *mut T, ld: usize) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: x86-64 has SSE2, each copy is between types of one size, and the caller vouches for the columns.
    unsafe {
        use std::arch::x86_64::*;
        if const { size_of::<T>() == 4 } {
            let [mut a, mut b, mut c, mut d]: [__m128; QUAD] = std::mem::transmute_copy(&square);
            _MM_TRANSPOSE4_PS(&mut a, &mut b, &mut c, &mut d);
            for (j, column) in [a, b, c, d].into_iter().enumerate() {
                _mm_storeu_ps(to.add(j * ld).cast(), column);
            }
            return;
        } else if const { size_of::<T>() == 8 } {
            let pairs: [[__m128d; 2]; QUAD] = std::mem::transmute_copy(&square);
            for (i, j) in [(0, 0), (2, 0), (0, 2), (2, 2)] {
                let (upper, lower) = (pairs[i][j / 2], pairs[i + 1][j / 2]);
                _mm_storeu_pd(to.add(j * ld + i).cast(), _mm_unpacklo_pd(upper, lower));
                _mm_storeu_pd(to.add((j + 1) * ld + i).cast(), _mm_unpackhi_pd(upper, lower));
            }
            return;
        }
    }
    let [a, b, c, d] = square;
    for j in 0..QUAD {
        let column = [a[j], b[j], c[j], d[j]];
        // SAFETY: the caller's promise.
        unsafe { to.add(j * ld).cast::<[T; QUAD]>().write(column) };
    }
}
