//! The outer-product kernel: vectors run down the columns of A and D, and each element of B is broadcast.
//!
//! A complex tile is a real one that takes the real and the imaginary parts of B as separate columns.

// Indexing fixed arrays by a constant range unrolls into registers, at any optimisation level that inlines.
#![allow(clippy::needless_range_loop)]

use super::isa::Isa;
use super::product::{Factors, Product};
use super::simd::{Real, Sum, keep_rolled, load, scale, store, width};

/// The most sums in a tile. With its operands they take 15 registers.
pub const SUMS: usize = 12;
/// The most vectors in a column of a tile.
pub const VECTORS: usize = 8;

/// The size of a tile. It is a trait so that sizes can be computed from other constants.
pub trait Shape {
    /// The vectors in each column.
    const VECTORS: usize;
    /// The real columns.
    const COLUMNS: usize;
    /// Whether the rows may be too few to fill the vectors.
    const PARTIAL: bool;
    /// Whether k is a constant, so that its loop gains by being unrolled.
    const CONSTANT_K: bool;
}

/// Computes the tile whose parts of A, B, C and D start at these addresses. If it is partial it has only so many `rows`:
/// a single vector is then loaded in part, and the last of several overlaps the one before.
///
/// # Safety
/// The product must be valid and hold the tile, whose rows must need all its vectors. The runs of A are its columns.
#[inline(always)]
pub unsafe fn tile<S: Isa, T: Sum, Z: Shape>(
    isa: S,
    [mut a, mut b, c, d]: [*mut T; 4],
    rows: usize,
    product: &Product<T>,
) {
    let (width, columns, in_part) = (width::<S, T>(), Z::COLUMNS / T::PARTS, Z::PARTIAL && Z::VECTORS == 1);
    macro_rules! row {
        ($v:ident) => {
            if Z::PARTIAL && $v > 0 && $v == Z::VECTORS - 1 { rows - width } else { $v * width }
        };
    }
    let zero = T::Real::splat(isa, T::Real::ZERO);
    let mut sums = [zero; SUMS];
    // SAFETY: a valid product has such a k.
    unsafe { std::hint::assert_unchecked(product.k > 0) };
    for _ in 0..product.k {
        let mut of_a = [zero; VECTORS];
        for v in 0..Z::VECTORS {
            // SAFETY: these rows of this column of A are in the tile.
            of_a[v] = unsafe { load(isa, a.add(row!(v)), in_part, rows) };
        }
        for j in 0..Z::COLUMNS {
            // SAFETY: this column of B is in the tile, and an element is `PARTS` real numbers.
            let of_b = unsafe { *b.add(j / T::PARTS * product.b_steps[1]).cast::<T::Real>().add(j % T::PARTS) };
            let of_b = T::Real::splat(isa, of_b);
            for v in 0..Z::VECTORS {
                sums[j * Z::VECTORS + v] = T::Real::times_plus(isa, of_a[v], of_b, sums[j * Z::VECTORS + v]);
            }
        }
        a = a.wrapping_add(product.lda);
        b = b.wrapping_add(product.b_steps[0]);
        if !Z::CONSTANT_K {
            keep_rolled();
        }
    }

    macro_rules! each {
        (|$j:ident, $v:ident, $at:ident| $body:expr) => {
            for $j in 0..columns {
                for $v in 0..Z::VECTORS {
                    let $at = $j * Z::VECTORS + $v;
                    $body;
                }
            }
        };
    }
    let Factors { alpha, beta, scales, adds, scales_c, conjugate: [conjugate_a, conjugate_b] } = product.factors;
    if const { T::PARTS == 2 } {
        if conjugate_a {
            let of_re = T::Real::signs(isa, [false, true]);
            each!(|j, v, _at| sums[2 * j * Z::VECTORS + v] = T::Real::times(isa, sums[2 * j * Z::VECTORS + v], of_re));
        }
        let of_im = T::Real::signs(isa, [conjugate_a == conjugate_b, conjugate_b]);
        each!(|j, v, at| {
            let by_im = T::Real::swap_pairs(isa, sums[(2 * j + 1) * Z::VECTORS + v]);
            sums[at] = T::Real::times_plus(isa, by_im, of_im, sums[2 * j * Z::VECTORS + v]);
        });
    }
    if scales {
        each!(|j, v, at| sums[at] = scale(isa, sums[at], alpha));
    }
    // All loads come before any store, since vectors may overlap and C may be D.
    if adds {
        let scaled = T::PARTS == 1 || scales_c;
        each!(|j, v, at| {
            // SAFETY: these elements of C are in the tile.
            let of_c = unsafe { load(isa, c.add(j * product.ldc).add(row!(v)), in_part, rows) };
            sums[at] = T::Real::plus(isa, sums[at], if scaled { scale(isa, of_c, beta) } else { of_c });
        });
    }
    // SAFETY: these elements of D are in the tile.
    each!(|j, v, at| unsafe { store(isa, d.add(j * product.ldd).add(row!(v)), sums[at], in_part, rows) });
}
