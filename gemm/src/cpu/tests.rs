//! What the conformance suite cannot reach: other vector widths than this processor's, and constant sizes.

use num_complex::Complex;

use super::cover::Tiles;
use super::dot::{self, Dots};
use super::isa::{Isa, enter};
use super::product::{Factors, Product};
use super::simd::Sum;
use crate::{Device, Element, Gemm, Input, Mat, MatMut, Output, SGemm, SMat, SMatMut};

/// As wide as AVX-512.
impl Isa for pulp::Scalar512b {
    const FUSED: bool = false;
    const SUMS: usize = 24;

    enter!(Self);
}

fn integers<T: Element>(len: usize, seed: usize) -> Vec<T> {
    let part = |at: usize| (at * at % 23 + seed * at % 7) as f64 % 7.0 - 3.0;
    (0..len).map(|at| T::from_c64(Complex::new(part(at), part(at + 5)))).collect()
}

fn kernels_are_right<S: Isa, T: Sum>(isa: S) {
    let [alpha, beta] = [Complex::new(2.0, 1.0), Complex::new(-1.0, 3.0)].map(T::from_c64);
    let (tiles, narrow) =
        (Tiles::<T>::new(isa), (36..270).step_by(5).flat_map(|m| [(m, 1 + m % 2), (m / 2, 3 + m % 11)]));
    for (m, n) in (1..=35).flat_map(|m| (1..=14).map(move |n| (m, n))).chain(narrow) {
        let (k, conjugate) = (if m * n % 16 == 1 { 37 } else { 1 + (m + n) % 5 }, [m % 2 == 0, m % 3 == 0]);
        let [mut a, mut b, mut c] = [m * k, k * n, m * n].map(|len| integers::<T>(len, m));
        for way in ["tiles", "strips of dots", "tiles of dots"].into_iter().take(if S::FUSED { 3 } else { 2 }) {
            let inner = way != "tiles";
            let (mut d, steps) = (vec![T::ZERO; m * n], if inner { [k, 1] } else { [1, m] });
            let wanted = (0..m * n).map(|at| {
                let factor =
                    |value: T, side: usize| if conjugate[side] { value.to_c64().conj() } else { value.to_c64() };
                let term =
                    |depth| factor(a[at % m * steps[0] + depth * steps[1]], 0) * factor(b[depth + at / m * k], 1);
                T::from_c64((0..k).map(term).sum()) * alpha + c[at] * beta
            });
            let wanted: Vec<T> = wanted.collect();
            let operands = [&mut a, &mut b, &mut c, &mut d].map(|values| values.as_mut_ptr());
            let factors = Factors::new(alpha, beta, conjugate);
            // SAFETY: the vectors have these sizes, and A is in the order that the kernel reads.
            unsafe {
                let mut product = Product {
                    n,
                    k,
                    lda: steps[0] * steps[1],
                    panel: 0,
                    is_far: false,
                    b_steps: [1, k],
                    ldc: m,
                    ldd: m,
                    factors,
                };
                match way {
                    "tiles" => tiles.cover(operands, m, &mut product),
                    "tiles of dots" => tiles.cover_by_dots(operands, m, &mut product),
                    _ if n > m => dot::multiply(isa, &Dots::of(operands, m, &product).transposed()),
                    _ => dot::multiply(isa, &Dots::of(operands, m, &product)),
                }
            }
            assert_eq!(d, wanted, "{} {m}x{n}x{k} on {isa:?}, by {way}", T::TYPE);
        }
    }
}

#[test]
fn the_kernels_are_right_at_other_widths() {
    kernels_are_right::<_, f64>(pulp::Scalar128b);
    kernels_are_right::<_, Complex<f64>>(pulp::Scalar128b);
    kernels_are_right::<_, f32>(pulp::Scalar512b);
    kernels_are_right::<_, Complex<f32>>(pulp::Scalar512b);
}

#[test]
fn every_tile_of_this_processor_is_right() {
    super::isa::with_best_isa!(isa => {
        kernels_are_right::<_, f32>(isa);
        kernels_are_right::<_, f64>(isa);
        kernels_are_right::<_, Complex<f32>>(isa);
        kernels_are_right::<_, Complex<f64>>(isa);
    });
}

/// A processor with AVX-512 would never run these.
#[test]
#[cfg(target_arch = "x86_64")]
fn the_tiles_of_avx2_are_right_where_wider_ones_are_chosen() {
    if let Some(isa) = pulp::x86::V4::try_new() {
        kernels_are_right::<_, f32>(*isa);
        kernels_are_right::<_, f64>(*isa);
        kernels_are_right::<_, Complex<f32>>(*isa);
        kernels_are_right::<_, Complex<f64>>(*isa);
    }
}

fn constant_is_right<
    T: Input<Accumulator = T> + Output<T>,
    const M: usize,
    const N: usize,
    const K: usize,
    const TA: bool,
    const TB: bool,
>() {
    let ([a, b], device) = ([M * K, K * N].map(|len| integers::<T>(len, M)), Device::cpu());
    let a = if TA { Mat::row_major(&a, M, K).conj() } else { Mat::col_major(&a, M, K) };
    let b = if TB { Mat::row_major(&b, K, N) } else { Mat::col_major(&b, K, N) };
    for factors in [[1.0, 0.0], [2.0, -3.0]] {
        let [alpha, beta] = factors.map(|factor| T::from_c64(factor.into()));
        // The elements after D must stay as they are.
        let (mut got, mut wanted) = (integers::<T>(M * N + 8, 1), integers::<T>(M * N + 8, 1));
        Gemm::new(a, b, MatMut::col_major(&mut wanted, M, N)).alpha(alpha).beta(beta).run(&device).unwrap();
        let gemm = Gemm::new(a, b, MatMut::col_major(&mut got, M, N)).alpha(alpha).beta(beta);
        gemm.run_sized::<M, N, K, TA, TB>(device.stream(), true, |hardware, problem| {
            crate::plan::choose(None, hardware, problem)
        })
        .unwrap();
        assert_eq!(got, wanted, "{} {M}x{N}x{K}", T::TYPE);
    }
}

#[test]
fn kernels_for_constant_sizes_agree_with_the_general_ones() {
    constant_is_right::<f32, 3, 2, 4, true, true>();
    constant_is_right::<f32, 3, 13, 5, false, true>();
    constant_is_right::<f32, 8, 8, 8, false, false>();
    constant_is_right::<f32, 5, 7, 31, true, false>();
    constant_is_right::<Complex<f64>, 19, 9, 3, false, true>();
    constant_is_right::<Complex<f64>, 30, 4, 2, false, false>();
    constant_is_right::<f32, 9, 29, 3, false, false>();
    constant_is_right::<f32, 16, 16, 16, false, false>();
    constant_is_right::<f64, 27, 13, 3, true, false>();
    constant_is_right::<Complex<f32>, 9, 7, 2, true, true>();
    constant_is_right::<Complex<f64>, 1, 8, 5, false, false>();
    constant_is_right::<f32, 33, 2, 2, false, false>();
}

#[test]
fn a_gemm_of_constant_sizes_with_gaps_still_runs() {
    let (a, mut d) = (SMat::<f32, 2, 2>::col_major(&[1.0, 2.0, 9.0, 3.0, 4.0]).ld(3), [[0.0; 2]; 2]);
    SGemm::new(a, a, SMatMut::from_columns(&mut d)).run(Device::cpu()).unwrap();
    assert_eq!(d, [[7.0, 10.0], [15.0, 22.0]]);
}
