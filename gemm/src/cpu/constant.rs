//! The outer-product kernel compiled for one size, in the caller's crate: every loop and address is a constant.

use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::ptr::null_mut;

use super::isa::Isa;
#[cfg(target_arch = "x86_64")]
use super::paired::{self, Paired};
use super::product::{Factors, Product};
use super::simd::{Sum, width};
use super::tile::{STRIP, Shape, tile};

/// Whether such sizes get a kernel of their own. Above these, constants gain nothing.
pub const fn serves([m, n, k]: [usize; 3]) -> bool {
    matches!([m, n, k], [1..=32, 1..=32, 1..=32])
}

/// The first elements of A, B, C and D, and the rest.
pub type Tight<T> = ([*mut T; 4], Product<T>);

/// A tile of an `M` × `N` result: in the last band of rows if `BOTTOM`, and among the narrower strips if `NARROW`.
///
/// Bands are as high as a whole tile, but the last takes one more vector rather than leave it alone. Strips are as few as the
/// registers allow, and differ in width by at most one column.
struct Part<S, T, const M: usize, const N: usize, const BOTTOM: bool, const NARROW: bool>(PhantomData<(S, T)>);

impl<S: Isa, T: Sum, const M: usize, const N: usize, const BOTTOM: bool, const NARROW: bool>
    Part<S, T, M, N, BOTTOM, NARROW>
{
    const ALL_VECTORS: usize = M.div_ceil(width::<S, T>());
    const BAND: usize = S::SUMS / STRIP;
    const UPPER_BANDS: usize = Self::ALL_VECTORS.saturating_sub(2) / Self::BAND;
    const STRIPS: usize = N.div_ceil(S::SUMS / Self::VECTORS / T::PARTS);
    const WIDER_STRIPS: usize = N % Self::STRIPS;
    const WIDTH: usize = N / Self::STRIPS + (!NARROW && Self::WIDER_STRIPS > 0) as usize;

    /// Computes all the tiles of this shape in one band.
    #[inline(always)]
    unsafe fn cover(isa: S, ([a, b, c, d], product): &Tight<T>, row: usize) {
        let strips = if NARROW { Self::WIDER_STRIPS..Self::STRIPS } else { 0..Self::WIDER_STRIPS };
        for strip in strips {
            let column = strip * Self::WIDTH + if NARROW { Self::WIDER_STRIPS } else { 0 };
            let (of_b, of_d) = (column * product.b_steps[1], row + column * M);
            let starts = [a.wrapping_add(row), b.wrapping_add(of_b), c.wrapping_add(of_d), d.wrapping_add(of_d)];
            // SAFETY: the strips and the bands add up to the product.
            unsafe {
                tile::<S, T, Self>(
                    isa,
                    starts,
                    M - Self::BAND * Self::UPPER_BANDS * width::<S, T>(),
                    product,
                    null_mut(),
                )
            };
        }
    }
}

impl<S: Isa, T: Sum, const M: usize, const N: usize, const BOTTOM: bool, const NARROW: bool> Shape
    for Part<S, T, M, N, BOTTOM, NARROW>
{
    const VECTORS: usize = if BOTTOM { Self::ALL_VECTORS - Self::BAND * Self::UPPER_BANDS } else { Self::BAND };
    const COLUMNS: usize = Self::WIDTH * T::PARTS;
    const PARTIAL: bool = BOTTOM && !M.is_multiple_of(width::<S, T>());
    const CONSTANT_K: bool = true;
}

/// A way to compute a product of constant sizes.
pub trait Way<S> {
    /// # Safety
    /// The product must be valid, and of these sizes.
    unsafe fn multiply<T: Sum, const M: usize, const N: usize, const K: usize>(isa: S, product: &Tight<T>);
}

struct Tiled;

impl<S: Isa> Way<S> for Tiled {
    #[inline(always)]
    unsafe fn multiply<T: Sum, const M: usize, const N: usize, const K: usize>(isa: S, product: &Tight<T>) {
        let (bands, height) = (Part::<S, T, M, N, true, true>::UPPER_BANDS, S::SUMS / STRIP * width::<S, T>());
        // SAFETY: the caller's promises. The conditions only keep tiles that are never used from being compiled.
        unsafe {
            if const { Part::<S, T, M, N, true, true>::UPPER_BANDS > 0 } {
                for band in 0..bands {
                    Part::<S, T, M, N, false, false>::cover(isa, product, band * height);
                    Part::<S, T, M, N, false, true>::cover(isa, product, band * height);
                }
            }
            if const { Part::<S, T, M, N, true, false>::WIDER_STRIPS > 0 } {
                Part::<S, T, M, N, true, false>::cover(isa, product, bands * height);
            }
            Part::<S, T, M, N, true, true>::cover(isa, product, bands * height);
        }
    }
}

/// A tight product whose operands are at these addresses, with a transposed A copied to `room`.
#[inline(always)]
unsafe fn tight<T: Sum, const M: usize, const N: usize, const K: usize, const TA: bool, const TB: bool>(
    [mut a, b, c, d]: [*mut T; 4],
    factors: Factors<T>,
    room: &mut MaybeUninit<[[T; M]; K]>,
) -> Tight<T> {
    if TA {
        let copy = room.as_mut_ptr().cast::<T>();
        for row in 0..M {
            for depth in 0..K {
                // SAFETY: both have M × K elements.
                unsafe { copy.add(row + depth * M).write(a.add(row * K + depth).read()) };
            }
        }
        a = copy;
    }
    let b_steps = if TB { [N, 1] } else { [1, K] };
    ([a, b, c, d], Product { n: N, k: K, lda: M, panel: 0, is_far: false, b_steps, ldc: M, ldd: M, factors })
}

/// For so few elements that a call would take longer: plain loops, which the compiler vectorises where they stand.
#[inline(always)]
unsafe fn in_place<T: Sum, const M: usize, const N: usize, const K: usize>(([a, b, c, d], product): &Tight<T>) {
    // SAFETY: the product is valid, and A, C and D are tight.
    unsafe {
        let a = a.cast::<[[T; M]; K]>().read();
        let (c, d) = (c.cast::<[T; M]>(), d.cast::<[T; M]>());
        let mut sums = [[T::ZERO; M]; N];
        // Storing a column that fills a vector at once keeps the compiler from running its vectors along the rows.
        let one_by_one = M * size_of::<T>() == 16;
        for (column, sums) in sums.iter_mut().enumerate() {
            for (depth, of_a) in a.iter().enumerate() {
                let of_b = b.add(depth * product.b_steps[0] + column * product.b_steps[1]).read();
                for (sum, &of_a) in sums.iter_mut().zip(of_a) {
                    *sum = if depth == 0 { of_a * of_b } else { *sum + of_a * of_b };
                }
            }
            for (row, sum) in sums.iter_mut().enumerate() {
                *sum = *sum * product.factors.alpha;
                if product.factors.adds {
                    *sum = *sum + (*c.add(column))[row] * product.factors.beta;
                }
            }
            if one_by_one {
                d.add(column).write(*sums);
            }
        }
        if !one_by_one {
            d.cast::<[[T; M]; N]>().write(sums);
        }
    }
}

#[inline(always)]
unsafe fn on<
    S: Isa,
    W: Way<S>,
    T: Sum,
    const M: usize,
    const N: usize,
    const K: usize,
    const TA: bool,
    const TB: bool,
>(
    isa: S,
    operands: [*mut T; 4],
    factors: Factors<T>,
) {
    macro_rules! with {
        ($factors:expr) => {
            isa.vectorize(
                #[inline(always)]
                move || {
                    let mut room = MaybeUninit::uninit();
                    // SAFETY: the caller's promises.
                    unsafe {
                        W::multiply::<T, M, N, K>(isa, &tight::<T, M, N, K, TA, TB>(operands, $factors, &mut room))
                    };
                },
            )
        };
    }
    // The usual factors get code of their own. Where they are constants, only one of the two is kept.
    if let Factors { scales: false, adds: false, conjugate: [false, false], .. } = factors {
        with!(Factors::new(T::ONE, T::ZERO, [false; 2]))
    } else {
        with!(factors)
    }
}

/// Computes a product and returns true, unless the processor lacks the instructions.
///
/// # Safety
/// It must be valid and be one tight matrix of these sizes and transpositions.
#[inline(always)]
pub unsafe fn multiply<T: Sum, const M: usize, const N: usize, const K: usize, const TA: bool, const TB: bool>(
    operands: [*mut T; 4],
    factors: Factors<T>,
) -> bool {
    if const {
        T::PARTS == 1
            && (M * N * K <= if size_of::<T>() == 4 { 16 } else { 27 } || M * size_of::<T>() == 16 && N * K <= 16)
    } {
        // SAFETY: the caller's promises.
        unsafe { in_place::<T, M, N, K>(&tight::<T, M, N, K, TA, TB>(operands, factors, &mut MaybeUninit::uninit())) };
        return true;
    }
    #[cfg(target_arch = "x86_64")]
    if const { M * size_of::<T>() > 32 || paired::serves::<T>(M, K, TB) }
        && let Some(isa) = pulp::x86::V4::try_new()
    {
        // SAFETY: the caller's promises.
        unsafe {
            if const { M * size_of::<T>() > 32 } {
                on::<_, Tiled, T, M, N, K, TA, TB>(isa, operands, factors);
            } else {
                on::<_, Paired, T, M, N, K, TA, TB>(isa, operands, factors);
            }
        }
        return true;
    }
    #[cfg(target_arch = "x86_64")]
    if let Some(isa) = pulp::x86::V3::try_new() {
        // SAFETY: the caller's promises.
        unsafe {
            if const { M * size_of::<T>() <= 16 } {
                on::<_, Tiled, T, M, N, K, TA, TB>(pulp::x86::V3_128b(isa), operands, factors);
            } else {
                on::<_, Tiled, T, M, N, K, TA, TB>(isa, operands, factors);
            }
        }
        return true;
    }
    #[cfg(target_arch = "aarch64")]
    if let Some(isa) = pulp::aarch64::Neon::try_new() {
        // SAFETY: the caller's promises.
        unsafe { on::<_, Tiled, T, M, N, K, TA, TB>(isa, operands, factors) };
        return true;
    }
    false
}
