//! The instruction sets that the kernels are compiled for, and the choice among them at run time.

use pulp::bytemuck::cast;
use pulp::{MemMask, Simd};

use super::cover::{Tiles, WORDS};
use super::product::Product;
use super::simd::Sum;

/// The body of a [`Kernel`](super::product::Kernel).
pub trait Routine<S, T> {
    /// # Safety
    /// As for that kernel.
    unsafe fn run(isa: S, operands: [*mut T; 4], rows: usize, product: &Product<T>);
}

/// Defines [`Isa::enter`]. With pulp's `vectorize` a small tile would spend more time on calls than on its sums.
macro_rules! enter {
    ($isa:expr $(, $features:literal)?) => {
        $(#[target_feature(enable = $features)])?
        unsafe fn enter<T: $crate::cpu::simd::Sum, R: $crate::cpu::isa::Routine<Self, T>>(
            a: *mut T,
            b: *mut T,
            c: *mut T,
            d: *mut T,
            rows: usize,
            product: &mut $crate::cpu::product::Product<T>,
        ) {
            // SAFETY: the caller's promises.
            unsafe { R::run($isa, [a, b, c, d], rows, product) }
        }
    };
}
#[cfg(test)]
pub(crate) use enter;

/// An instruction set. Holding a value proves that the processor has it.
pub trait Isa: Simd {
    /// Whether it multiplies and adds in one instruction.
    const FUSED: bool = true;
    /// The most sums in a tile. Its operands take most of the other registers.
    const SUMS: usize = 12;

    /// A routine as a kernel that is compiled for these instructions.
    ///
    /// # Safety
    /// The processor must have them, and the arguments must be as the routine asks.
    unsafe fn enter<T: Sum, R: Routine<Self, T>>(
        a: *mut T,
        b: *mut T,
        c: *mut T,
        d: *mut T,
        rows: usize,
        product: &mut Product<T>,
    );

    /// Adds tiles for each count of rows that one vector holds.
    fn add_single_vectors<T: Sum>(self, tiles: &mut Tiles<T>) {
        tiles.add::<_, 1, 1, { WORDS - 1 }>(self);
        tiles.add::<_, 1, WORDS, WORDS>(self);
    }

    /// A vector that holds `count` words of 32 bits from memory, and otherwise zeros or repeats of them. Where each
    /// lands depends on `count` alone, and an even count keeps pairs together.
    ///
    /// # Safety
    /// They must be readable.
    #[inline(always)]
    unsafe fn load_first(self, from: *const f32, count: usize) -> Self::f32s {
        // SAFETY: the caller vouches for the lanes that the mask enables.
        unsafe { self.mask_load_ptr_f32s(first_lanes(self, count), from) }
    }

    /// The inverse of `load_first`.
    ///
    /// # Safety
    /// They must be writable.
    #[inline(always)]
    unsafe fn store_first(self, to: *mut f32, vector: Self::f32s, count: usize) {
        // SAFETY: the caller vouches for the lanes that the mask enables.
        unsafe { self.mask_store_ptr_f32s(first_lanes(self, count), to, vector) }
    }

    /// Clears the repeats in what `load_first` gave.
    #[inline(always)]
    fn without_repeats(self, vector: Self::f32s, _count: usize) -> Self::f32s {
        vector
    }

    /// `a * b + c` in lanes of `f64`.
    #[inline(always)]
    fn times_plus_f64s(self, a: Self::f32s, b: Self::f32s, c: Self::f32s) -> Self::f32s {
        cast(self.mul_add_f64s(cast(a), cast(b), cast(c)))
    }

    /// The sum of the lanes of each vector. It does not depend on the vector's place among the four.
    #[inline(always)]
    fn sum_each_f32s(self, [a, b, c, d]: [Self::f32s; 4]) -> [f32; 4] {
        [self.reduce_sum_f32s(a), self.reduce_sum_f32s(b), self.reduce_sum_f32s(c), self.reduce_sum_f32s(d)]
    }

    /// The same.
    #[inline(always)]
    fn sum_each_f64s(self, [a, b, c, d]: [Self::f64s; 4]) -> [f64; 4] {
        [self.reduce_sum_f64s(a), self.reduce_sum_f64s(b), self.reduce_sum_f64s(c), self.reduce_sum_f64s(d)]
    }
}

/// With a bare mask pulp uses the masked instruction, and not a call through its table of routines.
#[inline(always)]
fn first_lanes<S: Simd>(isa: S, count: usize) -> MemMask<S::m32s> {
    MemMask::new(isa.mask_between_m32s(0, count as u32).mask())
}

/// Vectors of 128 bits that the compiler builds from whatever the target always has.
impl Isa for pulp::Scalar128b {
    const FUSED: bool = false;

    enter!(Self);
}

#[cfg(target_arch = "aarch64")]
impl Isa for pulp::aarch64::Neon {
    enter!(Self::new_unchecked(), "neon");
}

/// AMD's processors take tens of cycles over AVX2's masked stores, and the older ones over its masked loads too. So
/// a partial vector is two pieces: the first and the last of the largest power of two that fits, which may overlap.
#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use pulp::bytemuck::cast;
    use pulp::x86::{V3, V3_128b, V4};

    use super::{Isa, Sum, Tiles, WORDS};

    /// For each count, all ones in the lanes that are no repeat.
    const DISTINCT: &[[i32; 8]; 9] = &{
        let (mut masks, mut at) = ([[-1; 8]; 9], 8);
        while at < 8 * 8 {
            let (count, lane): (usize, usize) = (at / 8, at % 8);
            let piece = 1 << count.ilog2();
            masks[count][lane] = if lane >= piece && lane < 3 * piece - count { 0 } else { -1 };
            at += 1;
        }
        masks
    };

    impl Isa for V4 {
        const SUMS: usize = 24;

        enter!(Self::new_unchecked(), "avx2,fma,bmi1,bmi2,avx512f,avx512bw,avx512cd,avx512dq,avx512vl");

        fn add_single_vectors<T: Sum>(self, tiles: &mut Tiles<T>) {
            V3::add_single_vectors(*self, tiles);
            tiles.add::<_, 1, 9, WORDS>(self);
        }

        /// pulp would read its mask from a table again after each store.
        #[inline(always)]
        unsafe fn load_first(self, from: *const f32, count: usize) -> Self::f32s {
            // SAFETY: the token proves AVX-512, and the caller vouches for the lanes that the mask enables.
            cast(unsafe { _mm512_maskz_loadu_ps(((1u32 << count) - 1) as u16, from) })
        }

        #[inline(always)]
        unsafe fn store_first(self, to: *mut f32, vector: Self::f32s, count: usize) {
            // SAFETY: as for the load.
            unsafe { _mm512_mask_storeu_ps(to, ((1u32 << count) - 1) as u16, cast(vector)) }
        }

        #[inline(always)]
        fn sum_each_f32s(self, vectors: [Self::f32s; 4]) -> [f32; 4] {
            let [a, b, c, d]: [__m512; 4] = cast(vectors);
            // SAFETY: the token proves AVX-512.
            cast(unsafe {
                let ab = _mm512_add_ps(_mm512_unpacklo_ps(a, b), _mm512_unpackhi_ps(a, b));
                let cd = _mm512_add_ps(_mm512_unpacklo_ps(c, d), _mm512_unpackhi_ps(c, d));
                let all = _mm512_add_ps(_mm512_shuffle_ps::<0x44>(ab, cd), _mm512_shuffle_ps::<0xee>(ab, cd));
                let half = _mm256_add_ps(_mm512_castps512_ps256(all), _mm512_extractf32x8_ps::<1>(all));
                _mm_add_ps(_mm256_castps256_ps128(half), _mm256_extractf128_ps::<1>(half))
            })
        }

        #[inline(always)]
        fn sum_each_f64s(self, vectors: [Self::f64s; 4]) -> [f64; 4] {
            let [a, b, c, d]: [__m512d; 4] = cast(vectors);
            // SAFETY: the token proves AVX-512.
            cast(unsafe {
                let ab = _mm512_add_pd(_mm512_unpacklo_pd(a, b), _mm512_unpackhi_pd(a, b));
                let cd = _mm512_add_pd(_mm512_unpacklo_pd(c, d), _mm512_unpackhi_pd(c, d));
                let all = _mm512_add_pd(_mm512_shuffle_f64x2::<0x44>(ab, cd), _mm512_shuffle_f64x2::<0xee>(ab, cd));
                let [ab, cd]: [__m256d; 2] = cast(all);
                _mm256_add_pd(_mm256_permute2f128_pd::<0x20>(ab, cd), _mm256_permute2f128_pd::<0x31>(ab, cd))
            })
        }
    }

    impl Isa for V3 {
        enter!(Self::new_unchecked(), "avx2,fma");

        /// Each of these loads its pieces with no branch.
        fn add_single_vectors<T: Sum>(self, tiles: &mut Tiles<T>) {
            tiles.add::<_, 1, 1, 1>(V3_128b(self));
            tiles.add::<_, 1, 2, 3>(V3_128b(self));
            tiles.add::<_, 1, 4, 4>(V3_128b(self));
            tiles.add::<_, 1, 5, 7>(self);
            tiles.add::<_, 1, 8, 8>(self);
        }

        #[inline(always)]
        unsafe fn load_first(self, from: *const f32, count: usize) -> Self::f32s {
            // SAFETY: the token proves AVX, and both pieces are within `count`, which is at most 8.
            cast(unsafe {
                if count >= 4 {
                    _mm256_loadu2_m128(from.add(count - 4), from)
                } else {
                    _mm256_zextps128_ps256(cast(V3_128b(self).load_first(from, count)))
                }
            })
        }

        #[inline(always)]
        unsafe fn store_first(self, to: *mut f32, vector: Self::f32s, count: usize) {
            // SAFETY: as for the load.
            unsafe {
                if count >= 4 {
                    _mm256_storeu2_m128(to.add(count - 4), to, cast(vector));
                } else {
                    V3_128b(self).store_first(to, cast(_mm256_castps256_ps128(cast(vector))), count);
                }
            }
        }

        #[inline(always)]
        fn without_repeats(self, vector: Self::f32s, count: usize) -> Self::f32s {
            pulp::Simd::and_f32s(self, vector, cast(DISTINCT[count]))
        }

        #[inline(always)]
        fn sum_each_f32s(self, vectors: [Self::f32s; 4]) -> [f32; 4] {
            let [a, b, c, d]: [__m256; 4] = cast(vectors);
            // SAFETY: the token proves AVX.
            cast(unsafe {
                let ab = _mm256_add_ps(_mm256_unpacklo_ps(a, b), _mm256_unpackhi_ps(a, b));
                let cd = _mm256_add_ps(_mm256_unpacklo_ps(c, d), _mm256_unpackhi_ps(c, d));
                let all = _mm256_add_ps(_mm256_shuffle_ps::<0x44>(ab, cd), _mm256_shuffle_ps::<0xee>(ab, cd));
                _mm_add_ps(_mm256_castps256_ps128(all), _mm256_extractf128_ps::<1>(all))
            })
        }

        #[inline(always)]
        fn sum_each_f64s(self, vectors: [Self::f64s; 4]) -> [f64; 4] {
            let [a, b, c, d]: [__m256d; 4] = cast(vectors);
            // SAFETY: the token proves AVX.
            cast(unsafe {
                let ab = _mm256_add_pd(_mm256_unpacklo_pd(a, b), _mm256_unpackhi_pd(a, b));
                let cd = _mm256_add_pd(_mm256_unpacklo_pd(c, d), _mm256_unpackhi_pd(c, d));
                _mm256_add_pd(_mm256_permute2f128_pd::<0x20>(ab, cd), _mm256_permute2f128_pd::<0x31>(ab, cd))
            })
        }
    }

    /// It serves only the outer-product kernel, which repeats do not trouble.
    impl Isa for V3_128b {
        enter!(Self(V3::new_unchecked()), "avx2,fma");

        /// The compiler would take pulp's vectors of two `f64` apart, and join pairs of them into wider ones.
        #[inline(always)]
        fn times_plus_f64s(self, a: Self::f32s, b: Self::f32s, c: Self::f32s) -> Self::f32s {
            // SAFETY: the token proves FMA.
            cast(unsafe { _mm_fmadd_pd(cast(a), cast(b), cast(c)) })
        }

        #[inline(always)]
        unsafe fn load_first(self, from: *const f32, count: usize) -> Self::f32s {
            // SAFETY: the token proves SSE2, and both pieces are within `count`, which is from 1 to 4.
            cast(unsafe {
                if count >= 2 {
                    _mm_castpd_ps(_mm_setr_pd(
                        from.cast::<f64>().read_unaligned(),
                        from.add(count - 2).cast::<f64>().read_unaligned(),
                    ))
                } else {
                    _mm_load_ss(from)
                }
            })
        }

        #[inline(always)]
        unsafe fn store_first(self, to: *mut f32, vector: Self::f32s, count: usize) {
            let [first, last]: [f64; 2] = cast(vector);
            // SAFETY: as for the load.
            unsafe {
                if count >= 2 {
                    to.add(count - 2).cast::<f64>().write_unaligned(last);
                    to.cast::<f64>().write_unaligned(first);
                } else {
                    _mm_store_ss(to, cast(vector));
                }
            }
        }
    }
}

/// Evaluates an expression with `$isa` bound to the best [`Isa`] of this processor, or the best whose vectors are at
/// most 32 bytes if `$bytes` would not fill a wider one.
macro_rules! with_best_isa {
    ($isa:ident $(for $bytes:expr)? => $body:expr) => {
        'best: {
            #[cfg(target_arch = "x86_64")]
            if let Some($isa) = pulp::x86::V4::try_new() $(&& $bytes >= 64)? {
                break 'best ($body);
            } else if let Some($isa) = pulp::x86::V3::try_new() {
                break 'best ($body);
            }
            #[cfg(target_arch = "aarch64")]
            if let Some($isa) = pulp::aarch64::Neon::try_new() {
                break 'best ($body);
            }
            let $isa = pulp::Scalar128b;
            break 'best ($body);
        }
    };
}
pub(crate) use with_best_isa;
