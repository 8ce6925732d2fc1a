//! The inner-product kernel: vectors run along k. It serves a D with too few rows or columns to fill a vector.

// As in the outer-product kernel.
#![allow(clippy::needless_range_loop)]

use pulp::bytemuck::cast;

use super::isa::Isa;
use super::product::Product;
use super::simd::{Real, Sum, Vector, load, width};

/// The rows of a tile. Each is a stream of its own through memory.
const ROWS: usize = 4;

/// [`load`], with no element twice.
#[inline(always)]
unsafe fn load_once<S: Isa, T: Sum>(isa: S, from: *const T, partial: bool, count: usize) -> Vector<S, T> {
    // SAFETY: the caller's promise.
    let vector = unsafe { load(isa, from, partial, count) };
    if partial { cast(isa.without_repeats(cast(vector), count * size_of::<T>() / 4)) } else { vector }
}

/// Adds one vector's worth of k to the sums. A complex column has two: with B, and with B's parts exchanged.
///
/// # Safety
/// `count` elements, or a whole vector if not `partial`, must be readable at `at` in each row and column.
#[inline(always)]
unsafe fn step<S: Isa, T: Sum, const N: usize>(
    isa: S,
    sums: &mut [[Vector<S, T>; ROWS]; N],
    (rows, columns): ([*const T; ROWS], [*const T; N]),
    at: usize,
    (partial, count): (bool, usize),
) {
    let mut of_b = [sums[0][0]; N];
    for j in 0..N {
        // SAFETY: the caller's promise.
        let loaded = unsafe { load_once(isa, columns[j].add(at), partial, count) };
        of_b[j] = if j % T::PARTS == 0 { loaded } else { T::Real::swap_pairs(isa, loaded) };
    }
    for i in 0..ROWS {
        // SAFETY: the caller's promise.
        let of_a = unsafe { load_once(isa, rows[i].add(at), partial, count) };
        for j in 0..N {
            sums[j][i] = T::Real::times_plus(isa, of_a, of_b[j], sums[j][i]);
        }
    }
}

/// For a D of one element, whose one sum would wait on itself: sums most of k with the rows of the tile taking turns,
/// gathers that in the first row, and says how many vectors it took.
#[inline(always)]
unsafe fn in_turns<S: Isa, T: Sum, const N: usize>(
    isa: S,
    sums: &mut [[Vector<S, T>; ROWS]; N],
    [a, b]: [*const T; 2],
    k: usize,
) -> usize {
    let width = width::<S, T>();
    for turn in 0..k / (ROWS * width) {
        for i in 0..ROWS {
            let at = (turn * ROWS + i) * width;
            // SAFETY: both have k adjacent elements.
            let (of_a, of_b) = unsafe { (load(isa, a.add(at), false, 0), load(isa, b.add(at), false, 0)) };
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

/// Computes the tile of `N` sums a row at `[matrix, row, column]`. Rows past the last repeat it and are not stored.
///
/// # Safety
/// As for [`multiply`], and the columns must exist.
#[inline(always)]
unsafe fn tile<S: Isa, T: Sum, const N: usize, const SINGLE: bool>(
    isa: S,
    product: &Product<T>,
    [matrix, row, column]: [usize; 3],
) {
    let ([m, _, k], width) = (product.size, width::<S, T>());
    let (mut rows, mut columns) = ([std::ptr::null(); ROWS], [std::ptr::null(); N]);
    for i in 0..ROWS {
        rows[i] = product.a.at(matrix, (row + i).min(m - 1), 0);
    }
    for j in 0..N {
        columns[j] = product.b.at(matrix, 0, column + j / T::PARTS);
    }
    let mut sums = [[T::Real::splat(isa, T::Real::ZERO); ROWS]; N];
    // SAFETY: each row and column has k adjacent elements.
    unsafe {
        let done = if SINGLE { in_turns::<S, T, N>(isa, &mut sums, [rows[0], columns[0]], k) } else { 0 };
        for vector in done..k / width {
            step::<S, T, N>(isa, &mut sums, (rows, columns), vector * width, (false, 0));
        }
        if k % width != 0 {
            step::<S, T, N>(isa, &mut sums, (rows, columns), k - k % width, (true, k % width));
        }
    }
    let mut totals = [[[T::Real::ZERO; 2]; ROWS]; N];
    for j in 0..N {
        for i in 0..ROWS {
            totals[j][i] = T::Real::sum_pairs(isa, sums[j][i]);
        }
    }
    let sign = |conjugated| if conjugated { -T::Real::ONE } else { T::Real::ONE };
    let (sign_a, sign_b) = (sign(product.conjugate[0]), sign(product.conjugate[1]));
    for j in 0..N / T::PARTS {
        for i in 0..ROWS {
            if row + i >= m {
                break;
            }
            let ([even, odd], [re_im, im_re]) = (totals[j * T::PARTS][i], totals[(j + 1) * T::PARTS - 1][i]);
            let re = if T::PARTS == 1 { even + odd } else { even - sign_a * sign_b * odd };
            let mut value = T::from_parts([re, sign_b * re_im + sign_a * im_re]).scaled(product.alpha);
            // SAFETY: this element of C and D exists.
            unsafe {
                if product.beta != T::ZERO {
                    value = value + product.c.at(matrix, row + i, column + j).read().scaled(product.beta);
                }
                product.d.at(matrix, row + i, column + j).write(value);
            }
        }
    }
}

/// Computes a product whose D is one element. Its sums are in another order than [`multiply`]'s.
///
/// # Safety
/// As for that.
pub unsafe fn multiply_vectors<S: Isa, T: Sum>(isa: S, product: &Product<T>) {
    isa.vectorize(
        #[inline(always)]
        move || {
            for at in (0..product.batch).map(|matrix| [matrix, 0, 0]) {
                // SAFETY: the caller's promises.
                unsafe {
                    if const { T::PARTS == 2 } {
                        tile::<S, T, 2, true>(isa, product, at)
                    } else {
                        tile::<S, T, 1, true>(isa, product, at)
                    }
                }
            }
        },
    );
}

/// Computes a product.
///
/// # Safety
/// It must be valid, and the columns of A and the rows of B must be adjacent.
pub unsafe fn multiply<S: Isa, T: Sum>(isa: S, product: &Product<T>) {
    isa.vectorize(
        #[inline(always)]
        move || {
            let [m, n, _] = product.size;
            for matrix in 0..product.batch {
                for row in (0..m).step_by(ROWS) {
                    let mut column = 0;
                    while column < n {
                        let at = [matrix, row, column];
                        let columns = if n - column == 4 { 2 } else { (n - column).min(3) };
                        // SAFETY: no tile is wider than the columns that are left.
                        unsafe {
                            if const { T::PARTS == 2 } {
                                tile::<S, T, 2, false>(isa, product, at);
                            } else if columns == 1 {
                                tile::<S, T, 1, false>(isa, product, at);
                            } else if columns == 2 {
                                tile::<S, T, 2, false>(isa, product, at);
                            } else {
                                tile::<S, T, 3, false>(isa, product, at);
                            }
                        }
                        column += if T::PARTS == 2 { 1 } else { columns };
                    }
                }
            }
        },
    );
}
