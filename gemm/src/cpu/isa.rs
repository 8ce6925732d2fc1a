//! The instruction sets that the kernels are compiled for, and the choice among them at run time.

use pulp::{MemMask, Simd};

/// An instruction set. Holding a value proves that the processor has it.
pub trait Isa: Simd {
    /// Whether it multiplies and adds in one instruction.
    const FUSED: bool = true;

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
}

/// With a bare mask pulp uses the masked instruction, and not a call through its table of routines.
#[inline(always)]
fn first_lanes<S: Simd>(isa: S, count: usize) -> MemMask<S::m32s> {
    MemMask::new(isa.mask_between_m32s(0, count as u32).mask())
}

/// Vectors of 128 bits that the compiler builds from whatever the target always has.
impl Isa for pulp::Scalar128b {
    const FUSED: bool = false;
}

#[cfg(target_arch = "aarch64")]
impl Isa for pulp::aarch64::Neon {}

/// AMD's processors take tens of cycles over AVX2's masked stores, and the older ones over its masked loads too. So
/// a partial vector is two pieces: the first and the last of the largest power of two that fits, which may overlap.
#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use pulp::bytemuck::cast;
    use pulp::x86::{V3, V3_128b, V4};

    use super::Isa;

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

    impl Isa for V4 {}

    impl Isa for V3 {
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
    }

    /// It serves only the outer-product kernel, which repeats do not trouble.
    impl Isa for V3_128b {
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

/// Evaluates an expression with `$isa` bound to the best [`Isa`] of this processor.
macro_rules! with_best_isa {
    ($isa:ident => $body:expr) => {
        'best: {
            #[cfg(target_arch = "x86_64")]
            if let Some($isa) = pulp::x86::V4::try_new() {
                break 'best $body;
            } else if let Some($isa) = pulp::x86::V3::try_new() {
                break 'best $body;
            }
            #[cfg(target_arch = "aarch64")]
            if let Some($isa) = pulp::aarch64::Neon::try_new() {
                break 'best $body;
            }
            let $isa = pulp::Scalar128b;
            break 'best $body;
        }
    };
}
pub(crate) use with_best_isa;
