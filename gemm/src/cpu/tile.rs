//! The outer-product kernel: vectors run down the columns of A and D, and each element of B is broadcast.
//!
//! A complex tile is a real one that takes the real and the imaginary parts of B as separate columns.

// Indexing fixed arrays by a constant range unrolls into registers, at any optimisation level that inlines.
#![allow(clippy::needless_range_loop)]

use super::isa::Isa;
use super::product::Product;
use super::simd::{Real, Sum, afresh, keep_as_written, load, prefetch, scale, store, width};

/// The most of any [`Isa::SUMS`].
const SUMS: usize = 24;
/// The real columns of a whole tile, which is as tall as the registers then allow.
pub const STRIP: usize = 6;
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
    /// The sets of sums that take turns along k.
    const TURNS: usize = 1;
    /// Whether it also writes its part of A to a tight panel.
    const PACKS: bool = false;
}

/// Computes the tile whose parts of A, B, C and D start at these addresses. If it is partial it has only so many `rows`:
/// a single vector is then loaded in part, and the last of several overlaps the one before.
///
/// # Safety
/// The product must be valid and hold the tile, whose rows must need all its vectors. The runs of A are its columns.
/// If it packs, `panel` must have room.
#[inline(always)]
pub unsafe fn tile<S: Isa, T: Sum, Z: Shape>(
    isa: S,
    [mut a, b, c, d]: [*mut T; 4],
    rows: usize,
    product: &Product<T>,
    mut panel: *mut T,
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
    // Each address of B serves four columns, by three offsets in bytes.
    let (first, ldb, mut b) = (b, product.b_steps[1] * size_of::<T>(), [b; SUMS / 4]);
    for group in 1..columns.div_ceil(4) {
        b[group] = first.wrapping_byte_add(4 * group * ldb);
    }
    let set = Z::VECTORS * Z::COLUMNS;
    macro_rules! step {
        ($turn:expr) => {
            // The processor does not foresee so many short runs. In the caches, asking costs more than it gains.
            if const { Z::VECTORS >= 3 && Z::COLUMNS >= 3 && !Z::CONSTANT_K } && product.is_far {
                for v in 0..Z::VECTORS {
                    prefetch(a.wrapping_add((2 * Z::VECTORS + v) * width));
                }
            }
            let mut of_a = [zero; VECTORS];
            for v in 0..Z::VECTORS {
                // SAFETY: these rows of this column of A are in the tile, and so in the panel.
                unsafe {
                    of_a[v] = load(isa, a.add(row!(v)), in_part, rows);
                    if const { Z::PACKS } {
                        store(isa, panel, of_a[v], false, 0);
                        panel = panel.add(width);
                    }
                }
            }
            for j in 0..Z::COLUMNS {
                // SAFETY: this column of B is in the tile, and an element is `PARTS` real numbers.
                let of_b = unsafe {
                    *b[j / T::PARTS / 4].byte_add(j / T::PARTS % 4 * ldb).cast::<T::Real>().add(j % T::PARTS)
                };
                let of_b = T::Real::splat(isa, of_b);
                for v in 0..Z::VECTORS {
                    let at = $turn * set + j * Z::VECTORS + v;
                    sums[at] = T::Real::times_plus(isa, of_a[v], of_b, sums[at]);
                }
            }
            a = a.wrapping_add(product.lda);
            for group in 0..columns.div_ceil(4) {
                b[group] = b[group].wrapping_add(product.b_steps[0]);
                if !Z::CONSTANT_K {
                    b[group] = afresh(b[group]);
                }
            }
        };
    }
    for _ in 0..product.k / Z::TURNS {
        for turn in 0..Z::TURNS {
            step!(turn);
        }
    }
    if const { Z::TURNS > 1 } {
        for _ in 0..product.k % Z::TURNS {
            step!(0);
        }
        for at in set..Z::TURNS * set {
            sums[at % set] = T::Real::plus(isa, sums[at % set], sums[at]);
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
    // The fields are read singly, since a wider load would wait for the caller's stores to reach the cache.
    let factors = &product.factors;
    if const { T::PARTS == 2 } {
        let (conjugate_a, conjugate_b) = (factors.conjugate[0], factors.conjugate[1]);
        if conjugate_a {
            keep_as_written();
            let of_re = T::Real::signs(isa, [false, true]);
            each!(|j, v, _at| sums[2 * j * Z::VECTORS + v] = T::Real::times(isa, sums[2 * j * Z::VECTORS + v], of_re));
        }
        let of_im = T::Real::signs(isa, [conjugate_a == conjugate_b, conjugate_b]);
        each!(|j, v, at| {
            let by_im = T::Real::swap_pairs(isa, sums[(2 * j + 1) * Z::VECTORS + v]);
            sums[at] = T::Real::times_plus(isa, by_im, of_im, sums[2 * j * Z::VECTORS + v]);
        });
    }
    if factors.scales {
        keep_as_written();
        each!(|j, v, at| sums[at] = scale(isa, sums[at], factors.alpha));
    }
    // All loads come before any store, since vectors may overlap and C may be D.
    if factors.adds {
        let scaled = T::PARTS == 1 || factors.scales_c;
        each!(|j, v, at| {
            // SAFETY: these elements of C are in the tile.
            let of_c = unsafe { load(isa, c.add(j * product.ldc).add(row!(v)), in_part, rows) };
            sums[at] = T::Real::plus(isa, sums[at], if scaled { scale(isa, of_c, factors.beta) } else { of_c });
        });
    }
    // SAFETY: these elements of D are in the tile.
    each!(|j, v, at| unsafe { store(isa, d.add(j * product.ldd).add(row!(v)), sums[at], in_part, rows) });
}
