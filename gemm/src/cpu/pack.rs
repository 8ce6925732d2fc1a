//! Copies a block of an operand into the order and the type that a kernel reads.

use super::convert::{QUAD, Widen, with_conversions};
use super::product::Strided;
use super::simd::Sum;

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
/// One of the source's steps must be 1, its elements must be readable, and the panels must have room.
pub unsafe fn pack<E: Widen<T>, T: Sum>(from: &Strided<u8>, size: [usize; 2], to: &Panels<T>) {
    let from = Strided::new(from.first.cast::<E>(), from.steps);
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
                let (source, target) = (from.at(0, 0, column).wrapping_add(top), panel.wrapping_add(column * to.ld));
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

#[inline(always)]
unsafe fn widen_run<E: Widen<T>, T: Sum, const WIDE: bool>(from: *const E, to: *mut T, count: usize) {
    // SAFETY: every index is below `count`, and the source is not in the panels.
    unsafe {
        if count < QUAD {
            for at in 0..count {
                to.add(at).write(from.add(at).read().widen());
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
///
/// # Safety
/// As for that, and if `WIDE` the processor must have F16C.
#[inline(always)]
pub unsafe fn transpose<E: Widen<T>, T: Sum, const WIDE: bool>(
    from: Strided<E>,
    [rows, columns]: [usize; 2],
    to: Panels<T>,
) {
    let (mut top, mut panel) = (0, to.first);
    while top < rows {
        let height = to.height.min(rows - top);
        let source = |row: usize, column| from.at(0, top + row, 0).wrapping_add(column);
        let target = |row: usize, column: usize| panel.wrapping_add(row + column * to.ld);
        if height < QUAD || columns < QUAD {
            for row in 0..height {
                for column in 0..columns {
                    // SAFETY: the element is in the source and in the panel.
                    unsafe { target(row, column).write(source(row, column).read().widen()) };
                }
            }
        } else {
            // The last square in each direction may overlap the one before.
            for row in (0..height.div_ceil(QUAD)).map(|square| (square * QUAD).min(height - QUAD)) {
                for column in (0..columns.div_ceil(QUAD)).map(|square| (square * QUAD).min(columns - QUAD)) {
                    // SAFETY: the square is in the source and in the panel.
                    unsafe {
                        let mut square = [[T::ZERO; QUAD]; QUAD];
                        for (i, quad) in square.iter_mut().enumerate() {
                            *quad = E::widen_quad::<WIDE>(source(row + i, column).cast::<[E; QUAD]>().read());
                        }
                        for (j, quad) in transposed(square).into_iter().enumerate() {
                            target(row, column + j).cast::<[T; QUAD]>().write(quad);
                        }
                    }
                }
            }
        }
        (top, panel) = (top + height, panel.wrapping_add(to.distance));
    }
}

#[inline(always)]
fn transposed<T: Sum>(square: [[T; QUAD]; QUAD]) -> [[T; QUAD]; QUAD] {
    #[cfg(target_arch = "x86_64")]
    if const { size_of::<T>() == 4 } {
        use std::arch::x86_64::{__m128, _MM_TRANSPOSE4_PS};
        // SAFETY: x86-64 has SSE, and both types are sixteen `f32`.
        unsafe {
            let [mut a, mut b, mut c, mut d]: [__m128; QUAD] = std::mem::transmute_copy(&square);
            _MM_TRANSPOSE4_PS(&mut a, &mut b, &mut c, &mut d);
            return std::mem::transmute_copy(&[a, b, c, d]);
        }
    }
    let column = |j: usize| [square[0][j], square[1][j], square[2][j], square[3][j]];
    [column(0), column(1), column(2), column(3)]
}
