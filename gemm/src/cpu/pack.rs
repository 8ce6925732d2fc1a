//! Copies a block of an operand into the order and the type that a kernel reads.

use super::convert::{QUAD, Widen, with_conversions};
use super::product::Strided;
use super::simd::{Sum, afresh, keep_as_written};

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
        let pairs = if size_of::<E>() < size_of::<T>() { count / (2 * QUAD) } else { 0 };
        for at in 0..pairs {
            let (from, to) = (from.cast::<[[E; QUAD]; 2]>().add(at), to.cast::<[[T; QUAD]; 2]>().add(at));
            to.write(E::widen_quads::<WIDE>(from.read()));
        }
        if 2 * QUAD * pairs == count {
            return;
        }
        for at in 2 * pairs..(count - 1) / QUAD {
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
        } else if const { WIDE && size_of::<T>() <= 8 } && rows >= 2 * QUAD {
            by_squares::<E, T, WIDE, 2>(from, from_ld, [rows, columns], to, to_ld);
        } else {
            by_squares::<E, T, WIDE, 1>(from, from_ld, [rows, columns], to, to_ld);
        }
    }
}

/// [`transpose_panel`] by stacks of `H` squares. The last in each direction may overlap the one before.
#[inline(always)]
unsafe fn by_squares<E: Widen<T>, T: Sum, const WIDE: bool, const H: usize>(
    from: *const E,
    from_ld: usize,
    [rows, columns]: [usize; 2],
    to: *mut T,
    to_ld: usize,
) {
    let mut row = 0;
    loop {
        let mut column = 0;
        loop {
            let mut squares = [[[T::ZERO; QUAD]; QUAD]; H];
            // SAFETY: these squares are in both matrices.
            unsafe {
                let corner = afresh(from.add(row * from_ld + column).cast_mut());
                for (i, quad) in squares.as_flattened_mut().iter_mut().enumerate() {
                    *quad = E::widen_quad::<WIDE>(corner.add(i * from_ld).cast::<[E; QUAD]>().read());
                }
                write_transposed::<T, WIDE, H>(squares, afresh(to.add(column * to_ld + row)), to_ld);
            }
            if column == columns - QUAD {
                break;
            }
            column = (column + QUAD).min(columns - QUAD);
        }
        if row == rows - H * QUAD {
            break;
        }
        row = (row + H * QUAD).min(rows - H * QUAD);
    }
}

/// Writes the rows of a stack of squares into columns that are `ld` apart.
#[inline(always)]
unsafe fn write_transposed<T: Sum, const WIDE: bool, const H: usize>(
    squares: [[[T; QUAD]; QUAD]; H],
    to: *mut T,
    ld: usize,
) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: x86-64 has SSE2 and `WIDE` implies AVX, each copy is between types of one size, and the caller vouches for
    // the columns.
    unsafe {
        use std::arch::x86_64::*;
        use std::mem::transmute_copy;
        if const { size_of::<T>() == 4 && WIDE && H == 2 } {
            let [[a, b, c, d], [e, f, g, h]]: [[__m128; QUAD]; 2] = transmute_copy(&squares);
            let [a, b, c, d] =
                [_mm256_set_m128(e, a), _mm256_set_m128(f, b), _mm256_set_m128(g, c), _mm256_set_m128(h, d)];
            let left = (_mm256_unpacklo_ps(a, b), _mm256_unpacklo_ps(c, d));
            let right = (_mm256_unpackhi_ps(a, b), _mm256_unpackhi_ps(c, d));
            for (j, (upper, lower)) in [(0, left), (2, right)] {
                _mm256_storeu_ps(to.add(j * ld).cast(), _mm256_shuffle_ps::<0x44>(upper, lower));
                _mm256_storeu_ps(to.add((j + 1) * ld).cast(), _mm256_shuffle_ps::<0xee>(upper, lower));
            }
            return;
        } else if const { size_of::<T>() == 4 && H == 1 } {
            let [mut a, mut b, mut c, mut d]: [__m128; QUAD] = transmute_copy(&squares);
            _MM_TRANSPOSE4_PS(&mut a, &mut b, &mut c, &mut d);
            for (j, column) in [a, b, c, d].into_iter().enumerate() {
                _mm_storeu_ps(to.add(j * ld).cast(), column);
            }
            return;
        } else if const { size_of::<T>() == 8 } {
            let squares: [[[__m128d; 2]; QUAD]; H] = transmute_copy(&squares);
            for half in 0..2 {
                for (at, [a, b, c, d]) in squares.iter().enumerate() {
                    let (left, right) = (to.add(2 * half * ld + at * QUAD), to.add((2 * half + 1) * ld + at * QUAD));
                    if WIDE {
                        let (even, odd) = (_mm256_set_m128d(c[half], a[half]), _mm256_set_m128d(d[half], b[half]));
                        _mm256_storeu_pd(left.cast(), _mm256_unpacklo_pd(even, odd));
                        _mm256_storeu_pd(right.cast(), _mm256_unpackhi_pd(even, odd));
                    } else {
                        for (i, upper, lower) in [(0, a[half], b[half]), (2, c[half], d[half])] {
                            _mm_storeu_pd(left.add(i).cast(), _mm_unpacklo_pd(upper, lower));
                            _mm_storeu_pd(right.add(i).cast(), _mm_unpackhi_pd(upper, lower));
                        }
                    }
                }
            }
            return;
        }
    }
    for (at, [a, b, c, d]) in squares.iter().enumerate() {
        for j in 0..QUAD {
            // SAFETY: the caller's promise.
            unsafe { to.add(j * ld + at * QUAD).cast::<[T; QUAD]>().write([a[j], b[j], c[j], d[j]]) };
        }
    }
}
