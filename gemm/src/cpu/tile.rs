//! The outer-product kernel: vectors run down the columns of A and D, and each element of B is broadcast.
//!
//! A complex tile is a real one that takes the real and the imaginary parts of B as separate columns.

// Indexing fixed arrays by a constant range unrolls into registers, at any optimisation level that inlines.
#![allow(clippy::needless_range_loop)]

use std::ops::Range;

use super::product::Product;
use super::simd::{Isa, Real, Sum, Vector, load, scale, store_first, width};

/// A whole tile has this many vectors in each of `COLUMNS` real columns: with its operands, 15 registers.
const VECTORS: usize = 2;
const COLUMNS: usize = 6;

/// The rows of a whole tile, and so of a packed panel of A.
pub const fn height<S: Isa, T: Sum>(_: &S) -> usize {
    VECTORS * width::<S, T>()
}

/// The size of a tile. It is a trait so that sizes can be computed from other constants.
pub trait Shape {
    /// The vectors in each column: at most 3.
    const VECTORS: usize;
    /// The real columns: at most 12.
    const COLUMNS: usize;
    /// Whether the last vector may reach past D.
    const PARTIAL: bool;
}

struct Tile<const V: usize, const N: usize, const PARTIAL: bool>;

impl<const V: usize, const N: usize, const PARTIAL: bool> Shape for Tile<V, N, PARTIAL> {
    const VECTORS: usize = V;
    const COLUMNS: usize = N;
    const PARTIAL: bool = PARTIAL;
}

/// Computes the tile at `[matrix, row, column]`, whose part of A starts at `a`. If it is partial, only the first
/// `last` elements of each column's last vector exist.
///
/// # Safety
/// The product must be valid and hold the tile, and the rows of A, C and D must be adjacent.
#[inline(always)]
pub unsafe fn tile<S: Isa, T: Sum, Z: Shape>(
    isa: S,
    product: &Product<T>,
    mut a: *const T,
    [matrix, row, column]: [usize; 3],
    last: usize,
) {
    let width = width::<S, T>();
    let zero = T::Real::splat(isa, T::Real::ZERO);
    let mut sums = [[zero; 3]; 12];
    let mut b = product.b.at(matrix, 0, column).cast_const();
    for _ in 0..product.size[2] {
        let mut of_a = [zero; 3];
        for v in 0..Z::VECTORS {
            // SAFETY: these rows of this column of A are in the tile.
            of_a[v] = unsafe { load(isa, a.add(v * width), Z::PARTIAL && v == Z::VECTORS - 1, last) };
        }
        for j in 0..Z::COLUMNS {
            // SAFETY: this column of B is in the tile, and an element is `PARTS` real numbers.
            let of_b = unsafe { *b.add(j / T::PARTS * product.b.steps[1]).cast::<T::Real>().add(j % T::PARTS) };
            let of_b = T::Real::splat(isa, of_b);
            for v in 0..Z::VECTORS {
                sums[j][v] = T::Real::times_plus(isa, of_a[v], of_b, sums[j][v]);
            }
        }
        a = a.wrapping_add(product.a.steps[1]);
        b = b.wrapping_add(product.b.steps[0]);
    }

    let columns = Z::COLUMNS / T::PARTS;
    for j in 0..columns {
        for v in 0..Z::VECTORS {
            if const { T::PARTS == 2 } {
                sums[j][v] = combine(isa, product, sums[2 * j][v], sums[2 * j + 1][v]);
            }
            sums[j][v] = scale(isa, sums[j][v], product.alpha);
        }
    }
    // All loads come before any store: a masked load would wait for a store that only its unused lanes overlap.
    if product.beta != T::ZERO {
        let c = product.c.at(matrix, 0, column).wrapping_add(row);
        for j in 0..columns {
            for v in 0..Z::VECTORS {
                // SAFETY: these elements of C are in the tile.
                let of_c = unsafe {
                    load(isa, c.add(j * product.c.steps[1] + v * width), Z::PARTIAL && v == Z::VECTORS - 1, last)
                };
                sums[j][v] = T::Real::plus(isa, sums[j][v], scale(isa, of_c, product.beta));
            }
        }
    }
    let d = product.d.at(matrix, 0, column).wrapping_add(row);
    for j in 0..columns {
        for v in 0..Z::VECTORS {
            let count = if Z::PARTIAL && v == Z::VECTORS - 1 { last } else { width };
            // SAFETY: these elements of D are in the tile.
            unsafe { store_first::<S, T>(d.add(j * product.d.steps[1] + v * width), sums[j][v], count) };
        }
    }
}

/// Complex sums, from the sums of A times the real and times the imaginary parts of B.
#[inline(always)]
fn combine<S: Isa, T: Sum>(isa: S, product: &Product<T>, by_re: Vector<S, T>, by_im: Vector<S, T>) -> Vector<S, T> {
    let [sign_a, sign_b] = product.signs();
    let straight = T::Real::times(isa, by_re, T::Real::splat_pair(isa, [T::Real::ONE, sign_a]));
    let signs = T::Real::splat_pair(isa, [-(sign_a * sign_b), sign_b]);
    T::Real::times_plus(isa, T::Real::swap_pairs(isa, by_im), signs, straight)
}

/// A part of every matrix of D that tiles of one shape cover.
struct Region {
    rows: Range<usize>,
    columns: Range<usize>,
}

/// # Safety
/// As for [`multiply`]. A `PARTIAL` region is one tile high.
#[inline(always)]
unsafe fn cover<S: Isa, T: Sum, const V: usize, const N: usize, const PARTIAL: bool>(
    isa: S,
    product: &Product<T>,
    region: &Region,
) {
    let height = height::<S, T>(&isa);
    isa.vectorize(
        #[inline(always)]
        move || {
            let (panel, last) = (product.panel.unwrap_or(height), region.rows.len() - (V - 1) * width::<S, T>());
            for matrix in 0..product.batch {
                let mut column = region.columns.start;
                while column < region.columns.end {
                    let mut row = region.rows.start;
                    loop {
                        let a = product.a.at(matrix, 0, 0).wrapping_add(row / height * panel);
                        // SAFETY: the region is a whole number of such tiles.
                        unsafe { tile::<S, T, Tile<V, N, PARTIAL>>(isa, product, a, [matrix, row, column], last) };
                        row += height;
                        if PARTIAL || row >= region.rows.end {
                            break;
                        }
                    }
                    column += N / T::PARTS;
                }
            }
        },
    );
}

/// Covers these columns, from top to bottom, with tiles of `N` real columns.
///
/// # Safety
/// As for [`multiply`].
#[inline(always)]
unsafe fn strip<S: Isa, T: Sum, const N: usize>(isa: S, product: &Product<T>, columns: Range<usize>) {
    if const { !N.is_multiple_of(T::PARTS) } {
        unreachable!("a complex tile has both parts of each column");
    } else {
        let m = product.size[0];
        let whole = m - m % height::<S, T>(&isa);
        let edge = Region { rows: whole..m, columns: columns.clone() };
        // SAFETY: the two regions are in the product, and each gets the tile of its height.
        unsafe {
            if whole > 0 {
                cover::<S, T, VECTORS, N, false>(isa, product, &Region { rows: 0..whole, columns });
            }
            if m - whole > width::<S, T>() {
                cover::<S, T, VECTORS, N, true>(isa, product, &edge);
            } else if m > whole {
                cover::<S, T, 1, N, true>(isa, product, &edge);
            }
        }
    }
}

/// Computes a product.
///
/// # Safety
/// It must be valid, and the rows of A, C and D must be adjacent.
#[inline]
pub unsafe fn multiply<S: Isa, T: Sum>(isa: S, product: &Product<T>) {
    let (n, most) = (product.size[1], COLUMNS / T::PARTS);
    // A very narrow tile waits on its own sums, so such a remainder and the last whole tile are shared out evenly.
    let rest = n % most;
    let (whole, narrow) = if n > most && rest > 0 && 3 * rest <= most {
        (n - rest - most, [(most + rest).div_ceil(2), (most + rest) / 2])
    } else {
        (n - rest, [rest, 0])
    };
    // SAFETY: the strips are whole numbers of their tiles wide, and add up to n.
    unsafe {
        if whole > 0 {
            strip::<S, T, COLUMNS>(isa, product, 0..whole);
        }
        let mut start = whole;
        while start < n {
            let columns = if start == whole { narrow[0] } else { narrow[1] };
            let range = start..if narrow[0] == narrow[1] { n } else { start + columns };
            start = range.end;
            match columns * T::PARTS {
                1 => strip::<S, T, 1>(isa, product, range),
                2 => strip::<S, T, 2>(isa, product, range),
                3 => strip::<S, T, 3>(isa, product, range),
                4 => strip::<S, T, 4>(isa, product, range),
                _ => strip::<S, T, 5>(isa, product, range),
            }
        }
    }
}
