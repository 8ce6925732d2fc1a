//! The outer-product kernel: vectors run down the columns of A and D, and each element of B is broadcast.
//!
//! A complex tile is a real one that takes the real and the imaginary parts of B as separate columns.

// Indexing fixed arrays by a constant range unrolls into registers, at any optimisation level that inlines.
#![allow(clippy::needless_range_loop)]

use std::ops::Range;

use super::isa::Isa;
use super::product::Product;
use super::simd::{Real, Sum, load, scale, store, width};

/// A whole tile has this many vectors in each of `COLUMNS` real columns: with its operands, 15 registers.
const VECTORS: usize = 2;
const COLUMNS: usize = 6;

/// The rows of a whole tile, and so of a packed panel of A.
pub const fn height<S: Isa, T: Sum>(_: &S) -> usize {
    VECTORS * width::<S, T>()
}

/// The size of a tile. It is a trait so that sizes can be computed from other constants.
pub trait Shape {
    /// The vectors in each column: at most 6.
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

/// Computes the tile whose parts of A, B, C and D start at these addresses. If it is partial, only the first `last`
/// elements of each column's last vector exist.
///
/// # Safety
/// The product must be valid and hold the tile, and the rows of A, C and D must be adjacent.
#[inline(always)]
pub unsafe fn tile<S: Isa, T: Sum, Z: Shape>(
    isa: S,
    product: &Product<T>,
    [mut a, mut b, c, d]: [*mut T; 4],
    last: usize,
) {
    let (width, columns) = (width::<S, T>(), Z::COLUMNS / T::PARTS);
    let zero = T::Real::splat(isa, T::Real::ZERO);
    let mut sums = [[zero; 6]; 12];
    // SAFETY: a valid product has such a k.
    unsafe { std::hint::assert_unchecked(product.size[2] > 0) };
    for _ in 0..product.size[2] {
        let mut of_a = [zero; 6];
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

    macro_rules! each {
        (|$j:ident, $v:ident| $body:expr) => {
            for $j in 0..columns {
                for $v in 0..Z::VECTORS {
                    $body;
                }
            }
        };
    }
    if const { T::PARTS == 2 } {
        let [conjugate_a, conjugate_b] = product.conjugate;
        let of_re = T::Real::signs(isa, [false, conjugate_a]);
        let of_im = T::Real::signs(isa, [conjugate_a == conjugate_b, conjugate_b]);
        each!(|j, v| {
            let (by_re, by_im) =
                (T::Real::times(isa, sums[2 * j][v], of_re), T::Real::swap_pairs(isa, sums[2 * j + 1][v]));
            sums[j][v] = T::Real::times_plus(isa, by_im, of_im, by_re);
        });
    }
    // Factors of 1 are skipped, which also keeps a complex infinity from becoming NaN.
    let (alpha, beta, ldc, ldd) = (product.alpha, product.beta, product.c.steps[1], product.d.steps[1]);
    if alpha != T::ONE {
        each!(|j, v| sums[j][v] = scale(isa, sums[j][v], alpha));
    }
    // All loads come before any store: a masked load would wait for a store that only its unused lanes overlap.
    if beta != T::ZERO {
        let scaled = T::PARTS == 1 || beta != T::ONE;
        each!(|j, v| {
            // SAFETY: these elements of C are in the tile.
            let of_c = unsafe { load(isa, c.add(j * ldc + v * width), Z::PARTIAL && v == Z::VECTORS - 1, last) };
            sums[j][v] = T::Real::plus(isa, sums[j][v], if scaled { scale(isa, of_c, beta) } else { of_c });
        });
    }
    // SAFETY: these elements of D are in the tile.
    each!(|j, v| unsafe {
        store(isa, d.add(j * ldd + v * width), sums[j][v], Z::PARTIAL && v == Z::VECTORS - 1, last)
    });
}

/// Covers these rows and columns of every matrix with tiles of one shape. A partial tile is alone in its column.
///
/// # Safety
/// As for [`multiply`], and the part must be a whole number of such tiles, at least one.
#[inline(always)]
unsafe fn cover<S: Isa, T: Sum, Z: Shape>(isa: S, product: &Product<T>, rows: Range<usize>, columns: Range<usize>) {
    isa.vectorize(
        #[inline(always)]
        move || {
            let Product { a, b, c, d, .. } = product;
            let (high, wide) = (Z::VECTORS * width::<S, T>(), Z::COLUMNS / T::PARTS);
            let last = (rows.end - rows.start).wrapping_sub(high - width::<S, T>());
            let (top, panel) = match product.panel {
                Some(distance) => (rows.start / height::<S, T>(&isa) * distance, distance),
                None => (rows.start, high),
            };
            // One loop over the strips of all the matrices, so that the compiler prepares nothing for loops that run once.
            let (mut matrix, mut column) = (0, columns.start);
            loop {
                let (mut a, b) = (a.at(matrix, 0, 0).wrapping_add(top), b.at(matrix, 0, column));
                let (c, d, mut row) = (c.at(matrix, 0, column), d.at(matrix, 0, column), rows.start);
                loop {
                    // SAFETY: the tile is in the part.
                    unsafe { tile::<S, T, Z>(isa, product, [a, b, c.wrapping_add(row), d.wrapping_add(row)], last) };
                    (a, row) = (a.wrapping_add(panel), row + high);
                    if Z::PARTIAL || row >= rows.end {
                        break;
                    }
                }
                (matrix, column) =
                    if column + wide < columns.end { (matrix, column + wide) } else { (matrix + 1, columns.start) };
                if matrix == product.batch {
                    break;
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
unsafe fn strip<S: Isa, T: Sum, const N: usize>(isa: S, product: &Product<T>, Range { start, end }: Range<usize>) {
    if const { !N.is_multiple_of(T::PARTS) } {
        unreachable!("a complex tile has both parts of each column");
    } else {
        let (m, width, mut top) = (product.size[0], width::<S, T>(), 0);
        // SAFETY: the parts add up to the strip, and each gets the tile of its height.
        unsafe {
            // So few columns need more vectors to have enough sums in flight.
            if const { N <= 2 } && m >= 6 * width && product.panel.is_none() {
                top = m - m % (6 * width);
                cover::<S, T, Tile<6, N, false>>(isa, product, 0..top, start..end);
            }
            let whole = m - m % (VECTORS * width);
            if whole > top {
                cover::<S, T, Tile<VECTORS, N, false>>(isa, product, top..whole, start..end);
            }
            if m - whole > width {
                cover::<S, T, Tile<VECTORS, N, true>>(isa, product, whole..m, start..end);
            } else if m > whole {
                cover::<S, T, Tile<1, N, true>>(isa, product, whole..m, start..end);
            }
        }
    }
}

/// [`strip`] for tiles of this many columns. Out of line, it prepares nothing for the widths that are not used.
#[inline(never)]
unsafe fn strips<S: Isa, T: Sum>(isa: S, product: &Product<T>, width: usize, columns: Range<usize>) {
    // SAFETY: the caller's promises.
    unsafe {
        match width * T::PARTS {
            1 => strip::<S, T, 1>(isa, product, columns),
            2 => strip::<S, T, 2>(isa, product, columns),
            3 => strip::<S, T, 3>(isa, product, columns),
            4 => strip::<S, T, 4>(isa, product, columns),
            5 => strip::<S, T, 5>(isa, product, columns),
            _ => strip::<S, T, COLUMNS>(isa, product, columns),
        }
    }
}

/// Computes a product.
///
/// # Safety
/// It must be valid, and the rows of A, C and D must be adjacent.
#[inline(always)]
pub unsafe fn multiply<S: Isa, T: Sum>(isa: S, product: &Product<T>) {
    let (n, most) = (product.size[1], COLUMNS / T::PARTS);
    if n <= most {
        // SAFETY: the caller's promises.
        return unsafe { strips(isa, product, n, 0..n) };
    }
    let mut start = 0;
    while start < n {
        // A very narrow tile waits on its own sums, so such a remainder and the last whole tile are shared out evenly.
        let left = n - start;
        let (columns, end) = if left <= most {
            (left, n)
        } else if left <= most + most / 3 {
            (left.div_ceil(2), if left % 2 == 0 { n } else { start + left.div_ceil(2) })
        } else {
            (most, n - left % most - if (1..=most / 3).contains(&(left % most)) { most } else { 0 })
        };
        // SAFETY: the strips are whole numbers of their tiles wide, and add up to n.
        unsafe { strips(isa, product, columns, start..end) };
        start = end;
    }
}
