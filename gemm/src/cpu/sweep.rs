//! The kernel for one column of D at a time: a few elements of B stay in registers while as many columns of A go by.
//! Prefetching follows so few streams through a large A, and D is written in order.

// As in the outer-product kernel.
#![allow(clippy::needless_range_loop)]

use std::marker::PhantomData;

use super::convert::{Widen, load_widened, with_conversions};
use super::isa::{Isa, Routine};
use super::product::{Factors, Kernel, Product};
use super::simd::{Real, Sum, Vector, keep_as_written, load, scale, store, width};

/// The most real numbers of B that stay in registers.
pub const HELD: usize = 8;

/// A kernel that takes as much of k as is a multiple of `K`, and adds to D after each `K`. A holds `E`, and
/// its runs are its columns. If `WIDE`, the processor must have F16C.
pub struct Sweep<E, const K: usize, const WIDE: bool>(PhantomData<E>);

/// The sweeps of one type, by the logarithm of their `K`. The first is always there.
pub type Sweeps<T> = [Option<Kernel<T>>; HELD.ilog2() as usize + 1];

/// `K` columns of A on their way into one of D.
struct Pass<S: Isa, E, T, const K: usize, const WIDE: bool> {
    isa: S,
    a: *mut E,
    lda: usize,
    /// The real and the imaginary part of each element of B, with the signs that conjugation gives each lane.
    held: [[Vector<S>; 2]; K],
    c: *mut T,
    d: *mut T,
}

impl<S: Isa, E: Widen<T>, T: Sum, const K: usize, const WIDE: bool> Pass<S, E, T, K, WIDE> {
    /// Computes `V` vectors from `row` on, of which a `partial` one has `count` elements.
    #[inline(always)]
    unsafe fn step<const V: usize>(&self, row: usize, (partial, count): (bool, usize), factors: &Factors<T>) {
        let (isa, zero) = (self.isa, T::Real::splat(self.isa, T::Real::ZERO));
        let mut sums = [[zero; 2]; V];
        for depth in 0..K {
            for v in 0..V {
                // SAFETY: these rows are in A.
                let of_a = unsafe {
                    load_widened::<S, E, T, WIDE>(
                        isa,
                        self.a.add(depth * self.lda).add(row + v * width::<S, T>()),
                        partial,
                        count,
                    )
                };
                for part in 0..T::PARTS {
                    sums[v][part] = T::Real::times_plus(isa, of_a, self.held[depth][part], sums[v][part]);
                }
            }
        }
        for v in 0..V {
            let ([mut sum, by_im], row) = (sums[v], row + v * width::<S, T>());
            if const { T::PARTS == 2 } {
                sum = T::Real::plus(isa, sum, T::Real::swap_pairs(isa, by_im));
            }
            if factors.scales {
                sum = scale(isa, sum, factors.alpha);
            }
            // SAFETY: these rows are in C and D.
            unsafe {
                if factors.adds {
                    let of_c = load(isa, self.c.add(row), partial, count);
                    sum = T::Real::plus(isa, sum, if factors.scales_c { scale(isa, of_c, factors.beta) } else { of_c });
                }
                store(isa, self.d.add(row), sum, partial, count);
            }
        }
    }

    /// Computes all but a few rows from `row` on, and says where it stopped. A short step takes more vectors.
    #[inline(always)]
    unsafe fn most(&self, mut row: usize, rows: usize, factors: &Factors<T>) -> usize {
        let is_short = K * T::PARTS <= 2;
        let height = width::<S, T>() * if is_short { 4 } else { 2 };
        while row + height <= rows {
            // SAFETY: these rows exist.
            unsafe {
                if is_short {
                    self.step::<4>(row, (false, 0), factors)
                } else {
                    self.step::<2>(row, (false, 0), factors)
                }
            };
            row += height;
            keep_as_written();
        }
        row
    }

    #[inline(always)]
    unsafe fn all(&self, rows: usize, factors: &Factors<T>) {
        let (width, plain) = (width::<S, T>(), Factors { scales: false, scales_c: false, ..*factors });
        // SAFETY: the steps add up to the rows. The usual factors get loops of their own, which do the same.
        unsafe {
            // An outer product is bound by its stores, which are faster aligned. It may write some rows twice.
            let mut first = 0;
            if K == 1 && !factors.adds && rows >= 8 * width {
                self.step::<1>(0, (false, 0), factors);
                first = width - self.d.addr() / size_of::<T>() % width;
            }
            let mut row = match factors {
                Factors { scales: false, adds: false, .. } => self.most(first, rows, &Factors { adds: false, ..plain }),
                Factors { scales: false, scales_c: false, .. } => {
                    self.most(first, rows, &Factors { adds: true, ..plain })
                }
                _ => self.most(first, rows, factors),
            };
            while row + width <= rows {
                self.step::<1>(row, (false, 0), factors);
                row += width;
                keep_as_written();
            }
            if row < rows {
                self.step::<1>(row, (true, rows - row), factors);
            }
        }
    }
}

impl<S: Isa, E: Widen<T>, T: Sum, const K: usize, const WIDE: bool> Routine<S, T> for Sweep<E, K, WIDE> {
    #[inline(always)]
    unsafe fn run(isa: S, operands: [*mut T; 4], rows: usize, product: &Product<T>) {
        let factors = &product.factors;
        // SAFETY: the caller's promises.
        unsafe {
            // The columns of a plain outer product are over so soon that they get a loop with no choices in it.
            if const { K == 1 && !WIDE } && product.k == K && !factors.scales && !factors.adds {
                let factors = Factors::new(T::ONE, T::ZERO, factors.conjugate);
                Self::columns(isa, operands, rows, &Product { k: K, factors, ..*product });
            } else {
                Self::columns(isa, operands, rows, product);
            }
        }
    }
}

impl<E, const K: usize, const WIDE: bool> Sweep<E, K, WIDE> {
    #[inline(always)]
    unsafe fn columns<S: Isa, T: Sum>(isa: S, [a, b, c, d]: [*mut T; 4], rows: usize, product: &Product<T>)
    where
        E: Widen<T>,
    {
        let [conjugate_a, conjugate_b] = [product.factors.conjugate[0], product.factors.conjugate[1]];
        let signs =
            [T::Real::signs(isa, [false, conjugate_a]), T::Real::signs(isa, [conjugate_b, conjugate_a == conjugate_b])];
        for column in 0..product.n {
            let (c, d) = (c.wrapping_add(column * product.ldc), d.wrapping_add(column * product.ldd));
            let mut pass = Pass::<S, E, T, K, WIDE> { isa, a: a.cast(), lda: product.lda, held: [signs; K], c, d };
            let (mut b, mut factors) = (b.wrapping_add(column * product.b_steps[1]), product.factors);
            for _ in 0..product.k / K {
                for depth in 0..K {
                    for part in 0..T::PARTS {
                        // SAFETY: this element is in B.
                        let of_b = T::Real::splat(isa, unsafe { b.cast::<T::Real>().add(part).read() });
                        pass.held[depth][part] =
                            if T::PARTS == 1 { of_b } else { T::Real::times(isa, of_b, signs[part]) };
                    }
                    b = b.wrapping_add(product.b_steps[0]);
                }
                // SAFETY: the caller's promises.
                unsafe { pass.all(rows, &factors) };
                (pass.a, pass.c, factors) = (pass.a.wrapping_add(K * product.lda), d, factors.adding());
            }
        }
    }
}

/// Computes a product whose A holds `E`. It adds to D on the way along k, at places that depend on k alone.
///
/// # Safety
/// It must be valid, and the sweeps for such an A.
#[inline(always)]
pub unsafe fn multiply<E, T: Sum>(
    sweeps: &Sweeps<T>,
    [mut a, mut b, mut c, d]: [*mut T; 4],
    m: usize,
    whole: &mut Product<T>,
) {
    let mut rest = None;
    for (log, sweep) in sweeps.iter().enumerate().rev() {
        let part = rest.as_mut().unwrap_or(&mut *whole);
        let Some(sweep) = sweep.filter(|_| part.k >> log > 0) else { continue };
        // SAFETY: the caller's promises.
        unsafe { sweep(a, b, c, d, m, part) };
        let depth = part.k >> log << log;
        if depth == part.k {
            break;
        }
        (a, b, c) = (a.cast::<E>().wrapping_add(depth * part.lda).cast(), b.wrapping_add(depth * part.b_steps[0]), d);
        rest = Some(Product { k: part.k - depth, ldc: part.ldd, factors: part.factors.adding(), ..*part });
    }
}

/// A [`Kernel`] that widens A as it reads it.
///
/// # Safety
/// The product must be valid, with an A of `E` whose runs are its columns.
pub unsafe fn widening<E: Widen<f32>>(
    a: *mut f32,
    b: *mut f32,
    c: *mut f32,
    d: *mut f32,
    m: usize,
    product: &mut Product<f32>,
) {
    unsafe fn of<E: Widen<f32>, const K: usize>(
        a: *mut f32,
        b: *mut f32,
        c: *mut f32,
        d: *mut f32,
        m: usize,
        product: &mut Product<f32>,
    ) {
        // SAFETY: the caller's promises, and `WIDE` is set only with F16C.
        with_conversions!(WIDE, isa => unsafe { Sweep::<E, K, WIDE>::run(isa, [a, b, c, d], m, product) })
    }
    // SAFETY: the caller's promises.
    unsafe { multiply::<E, f32>(&[Some(of::<E, 1>), None, None, Some(of::<E, HELD>)], [a, b, c, d], m, product) }
}
