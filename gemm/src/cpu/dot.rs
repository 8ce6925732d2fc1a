//! The inner-product kernel: vectors run along k. It serves a D with too few rows or columns to fill a vector.

// As in the outer-product kernel.
#![allow(clippy::needless_range_loop)]

use super::convert::{Widen, load_widened, with_conversions};
use super::isa::Isa;
use super::product::{Factors, Strided};
use super::simd::{Real, Sum, Vector, load, width};

/// The rows of a tile. Each is a stream of its own through memory.
const ROWS: usize = 4;

/// A product as this kernel takes it. It is valid as a [`Kernel`](super::product::Kernel)'s is.
pub struct Dots<T> {
    /// m, n and k.
    pub size: [usize; 3],
    /// A, B, C and D. The columns of A and the rows of B are adjacent.
    pub operands: [Strided<T>; 4],
    pub factors: Factors<T>,
}

/// [`load_widened`], with no element twice.
#[inline(always)]
unsafe fn load_once<S: Isa, E: Widen<T>, T: Sum, const WIDE: bool>(
    isa: S,
    from: *const E,
    partial: bool,
    count: usize,
) -> Vector<S> {
    // SAFETY: the caller's promise.
    let vector = unsafe { load_widened::<S, E, T, WIDE>(isa, from, partial, count) };
    if partial { isa.without_repeats(vector, count * size_of::<T>() / 4) } else { vector }
}

/// Adds one vector's worth of k to the sums. A complex column has two: with B, and with B's parts exchanged.
///
/// # Safety
/// `count` elements, or a whole vector if not `partial`, must be readable at `at` in each row and column.
#[inline(always)]
unsafe fn step<S: Isa, E: Widen<T>, T: Sum, const N: usize, const WIDE: bool>(
    isa: S,
    sums: &mut [[Vector<S>; ROWS]; N],
    (rows, columns): ([*const E; ROWS], [*const T; N]),
    at: usize,
    (partial, count): (bool, usize),
) {
    let mut of_b = [sums[0][0]; N];
    for j in 0..N {
        // SAFETY: the caller's promise.
        let loaded = unsafe { load_once::<S, T, T, false>(isa, columns[j].add(at), partial, count) };
        of_b[j] = if j % T::PARTS == 0 { loaded } else { T::Real::swap_pairs(isa, loaded) };
    }
    for i in 0..ROWS {
        // SAFETY: the caller's promise.
        let of_a = unsafe { load_once::<S, E, T, WIDE>(isa, rows[i].add(at), partial, count) };
        for j in 0..N {
            sums[j][i] = T::Real::times_plus(isa, of_a, of_b[j], sums[j][i]);
        }
    }
}

/// For a tile of one element, whose one sum would wait on itself: sums most of k with the rows of the tile taking turns,
/// gathers that in the first row, and says how many vectors it took.
#[inline(always)]
unsafe fn in_turns<S: Isa, E: Widen<T>, T: Sum, const N: usize, const WIDE: bool>(
    isa: S,
    sums: &mut [[Vector<S>; ROWS]; N],
    (a, b): (*const E, *const T),
    k: usize,
) -> usize {
    let width = width::<S, T>();
    for turn in 0..k / (ROWS * width) {
        for i in 0..ROWS {
            let at = (turn * ROWS + i) * width;
            // SAFETY: both have k adjacent elements.
            let (of_a, of_b) =
                unsafe { (load_widened::<S, E, T, WIDE>(isa, a.add(at), false, 0), load(isa, b.add(at), false, 0)) };
            for j in 0..N {
                let of_b = if j == 0 { of_b } else { T::Real::swap_pairs(isa, of_b) };
                sums[j][i] = T::Real::times_plus(isa, of_a, of_b, sums[j][i]);
            }
        }
    }
    for j in 0..N {
        for i in 1..ROWS {
            sums[j][0] = T::Real::plus(isa, sums[j][0], sums[j][i]);
        }
    }
    k / (ROWS * width) * ROWS
}

/// Computes the tile of `N` sums a row at `[row, column]`. Rows past the last repeat it.
///
/// # Safety
/// As for [`multiply`], and the columns must exist. A holds `E`. A `SINGLE` tile is one element.
#[inline(always)]
unsafe fn tile<S: Isa, E: Widen<T>, T: Sum, const N: usize, const SINGLE: bool, const WIDE: bool>(
    isa: S,
    dots: &Dots<T>,
    [row, column]: [usize; 2],
) {
    let (Dots { size: [m, _, k], operands: [a, b, c, d], factors }, width) = (dots, width::<S, T>());
    let (mut indices, mut rows, mut columns) = ([0; ROWS], [std::ptr::null(); ROWS], [std::ptr::null(); N]);
    for i in 0..ROWS {
        indices[i] = if SINGLE { row } else { (row + i).min(m - 1) };
        rows[i] = a.first.cast::<E>().wrapping_add(indices[i] * a.steps[0]).cast_const();
    }
    for j in 0..N {
        columns[j] = b.at(0, column + j / T::PARTS);
    }
    let mut sums = [[T::Real::splat(isa, T::Real::ZERO); ROWS]; N];
    // SAFETY: each row and column has k adjacent elements.
    unsafe {
        let done = if SINGLE { in_turns::<S, E, T, N, WIDE>(isa, &mut sums, (rows[0], columns[0]), *k) } else { 0 };
        for vector in done..k / width {
            step::<S, E, T, N, WIDE>(isa, &mut sums, (rows, columns), vector * width, (false, 0));
        }
        if k % width != 0 {
            step::<S, E, T, N, WIDE>(isa, &mut sums, (rows, columns), k - k % width, (true, k % width));
        }
    }
    let sign = |conjugated| if conjugated { -T::Real::ONE } else { T::Real::ONE };
    let (sign_a, sign_b, live) =
        (sign(factors.conjugate[0]), sign(factors.conjugate[1]), if SINGLE { 1 } else { ROWS });
    for j in 0..N / T::PARTS {
        let mut values = [T::ZERO; ROWS];
        if const { T::PARTS == 1 && !SINGLE } {
            let totals = T::Real::sum_each(isa, sums[j]);
            for i in 0..ROWS {
                values[i] = T::from_parts([totals[i]; 2]);
            }
        } else {
            for i in 0..live {
                let [even, odd] = T::Real::sum_pairs(isa, sums[j * T::PARTS][i]);
                let [re_im, im_re] = T::Real::sum_pairs(isa, sums[(j + 1) * T::PARTS - 1][i]);
                let re = if T::PARTS == 1 { even + odd } else { even - sign_a * sign_b * odd };
                values[i] = T::from_parts([re, sign_b * re_im + sign_a * im_re]);
            }
        }
        if factors.scales {
            for i in 0..live {
                values[i] = values[i] * factors.alpha;
            }
        }
        // SAFETY: these elements of C and D exist. A row that repeats is read before it is written.
        unsafe {
            if factors.adds {
                for i in 0..live {
                    values[i] = values[i] + c.at(indices[i], column + j).read().scaled(factors.beta);
                }
            }
            for i in 0..live {
                d.at(indices[i], column + j).write(values[i]);
            }
        }
    }
}

/// Whether a D of this size is best taken an element at a time, which adds up its sums in another order.
#[inline(always)]
pub fn is_for_vectors(m: usize, n: usize) -> bool {
    m < ROWS && n == 1
}

/// Computes a product of one column, an element at a time.
///
/// # Safety
/// It must be valid.
#[inline(always)]
pub unsafe fn multiply_vectors<S: Isa, T: Sum>(isa: S, dots: &Dots<T>) {
    isa.vectorize(
        #[inline(always)]
        move || {
            for row in 0..dots.size[0] {
                // SAFETY: the caller's promises.
                unsafe {
                    if const { T::PARTS == 2 } {
                        tile::<S, T, T, 2, true, false>(isa, dots, [row, 0])
                    } else {
                        tile::<S, T, T, 1, true, false>(isa, dots, [row, 0])
                    }
                }
            }
        },
    );
}

/// Computes a product.
///
/// # Safety
/// It must be valid.
#[inline(always)]
pub unsafe fn multiply<S: Isa, T: Sum>(isa: S, dots: &Dots<T>) {
    isa.vectorize(
        #[inline(always)]
        move || {
            let ([m, n, _], mut row) = (dots.size, 0);
            while row < m {
                let mut column = 0;
                while column < n {
                    let (at, columns) = ([row, column], if n - column == 4 { 2 } else { (n - column).min(3) });
                    // SAFETY: no tile is wider than the columns that are left.
                    unsafe {
                        if const { T::PARTS == 2 } {
                            tile::<S, T, T, 2, false, false>(isa, dots, at);
                        } else if columns == 1 {
                            tile::<S, T, T, 1, false, false>(isa, dots, at);
                        } else if columns == 2 {
                            tile::<S, T, T, 2, false, false>(isa, dots, at);
                        } else {
                            tile::<S, T, T, 3, false, false>(isa, dots, at);
                        }
                    }
                    column += if T::PARTS == 2 { 1 } else { columns };
                }
                row += ROWS;
            }
        },
    );
}

/// Computes a product of one column, by tiles or else by `SINGLE` elements, and widens A as it reads it.
///
/// # Safety
/// It must be valid, with an A of `E`.
pub unsafe fn widening<E: Widen<f32>, const SINGLE: bool>(dots: &Dots<f32>) {
    with_conversions!(WIDE, isa => for row in (0..dots.size[0]).step_by(if SINGLE { 1 } else { ROWS }) {
        // SAFETY: the caller's promises, and `WIDE` is set only with F16C.
        unsafe { tile::<_, E, f32, 1, SINGLE, WIDE>(isa, dots, [row, 0]) }
    })
}
