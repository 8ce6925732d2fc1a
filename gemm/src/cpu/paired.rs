//! Constant sizes whose columns of `f32` fill at most half an AVX-512 vector: each row takes two lanes, and two steps
//! along k at once.

use std::arch::x86_64::*;

use pulp::bytemuck::cast;
use pulp::x86::V4;
use static_gemm_core::Type;

use super::constant::{Tight, Way};
use super::simd::{Sum, load, store};

pub struct Paired;

/// Whether it gains. Fewer rows are as fast in a narrow vector, and a shorter k does not repay adding up the pairs.
pub const fn serves<T: Sum>(m: usize, k: usize, b_is_turned: bool) -> bool {
    T::TYPE.is(Type::F32) && matches!(m, 5..=8) && k >= 4 && !b_is_turned
}

/// For each lane, the one to take: to make pairs of two tight columns of `m` rows, and to take the first of each pair
/// in two vectors back to such columns.
const fn lanes(m: usize) -> [[i32; 16]; 2] {
    let (mut lanes, mut lane) = ([[0; 16]; 2], 0);
    while lane < 16 && lane < 2 * m {
        lanes[0][lane] = (lane / 2 + lane % 2 * m) as i32;
        lanes[1][lane] = (lane % m * 2 + lane / m * 16) as i32;
        lane += 1;
    }
    lanes
}

impl Way<V4> for Paired {
    #[inline(always)]
    unsafe fn multiply<T: Sum, const M: usize, const N: usize, const K: usize>(
        isa: V4,
        (operands, product): &Tight<T>,
    ) {
        let [a, b, c, d] = operands.map(<*mut T>::cast::<f32>);
        // The elements of two columns from this one on, or of the last alone.
        let count = |column: usize, of: usize| M * (of - column).min(2);
        // SAFETY: the token proves AVX-512, `serves` that `T` is `f32`, and the caller that all the matrices are tight.
        unsafe {
            let [to_pairs, firsts]: [__m512i; 2] = cast(const { lanes(M) });
            let (seconds, factors) = (_mm512_add_epi32(firsts, _mm512_set1_epi32(1)), &product.factors);
            let [alpha, beta] = [&factors.alpha, &factors.beta].map(|factor| *(&raw const *factor).cast::<f32>());
            let mut of_a = [_mm512_setzero_ps(); 16];
            for (pair, of_a) in of_a.iter_mut().enumerate().take(K.div_ceil(2)) {
                let count = count(2 * pair, K);
                *of_a = _mm512_permutexvar_ps(to_pairs, cast(load(isa, a.add(2 * pair * M), count < 16, count)));
            }
            for column in (0..N.div_ceil(2)).map(|pair| 2 * pair) {
                let mut sums = [_mm512_setzero_ps(); 2];
                for (j, sum) in sums.iter_mut().enumerate() {
                    let b = b.add((column + j).min(N - 1) * K);
                    for (pair, &of_a) in of_a.iter().enumerate().take(K / 2) {
                        let of_b = _mm512_set1_pd(b.add(2 * pair).cast::<f64>().read_unaligned());
                        *sum = _mm512_fmadd_ps(of_a, _mm512_castpd_ps(of_b), *sum);
                    }
                    if K % 2 == 1 {
                        *sum = _mm512_mask3_fmadd_ps(of_a[(K - 1) / 2], _mm512_set1_ps(*b.add(K - 1)), *sum, 0x5555);
                    }
                }
                let ([left, right], count) = (sums, count(column, N));
                let mut sum = _mm512_add_ps(
                    _mm512_permutex2var_ps(left, firsts, right),
                    _mm512_permutex2var_ps(left, seconds, right),
                );
                if factors.scales {
                    sum = _mm512_mul_ps(sum, _mm512_set1_ps(alpha));
                }
                if factors.adds {
                    let of_c = cast(load(isa, c.add(column * M), count < 16, count));
                    sum = _mm512_add_ps(sum, _mm512_mul_ps(of_c, _mm512_set1_ps(beta)));
                }
                store(isa, d.add(column * M), cast(sum), count < 16, count);
            }
        }
    }
}
