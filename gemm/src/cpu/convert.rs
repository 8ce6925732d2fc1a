//! Conversion between the types that matrices hold and the types that sums have.

use half::{bf16, f16};
use num_complex::Complex;
#[cfg(target_arch = "x86_64")]
use pulp::bytemuck::cast;

use super::isa::Isa;
use super::simd::{Sum, Vector, keep_as_written, load, width};
use crate::{Element, F8E4M3, F8E4M3Fnuz, F8E5M2, F8E5M2Fnuz};

/// Evaluates `$body` with the constant `$wide` true and AVX2 and F16C enabled if the processor has them, and with
/// `$isa` bound to the [`Isa`] that suits. These loops are bound by memory, so no wider vectors are worth their code.
macro_rules! with_conversions {
    ($wide:ident $(, $isa:ident)? => $body:expr) => {
        'converted: {
            #[cfg(target_arch = "x86_64")]
            if let Some(token) = $crate::cpu::convert::F16c::try_new() {
                const $wide: bool = true;
                $(let $isa = $crate::cpu::convert::F16c::isa(token);)?
                break 'converted token.vectorize(
                    #[inline(always)]
                    move || $body,
                );
            }
            const $wide: bool = false;
            $(let $isa = pulp::Scalar128b;)?
            break 'converted ($body);
        }
    };
}
pub(crate) use with_conversions;

#[cfg(target_arch = "x86_64")]
pulp::simd_type! {
    pub struct F16c {
        sse4_2: "sse4.2",
        popcnt: "popcnt",
        avx2: "avx2",
        bmi1: "bmi1",
        bmi2: "bmi2",
        fma: "fma",
        lzcnt: "lzcnt",
        f16c: "f16c",
    }
}

#[cfg(target_arch = "x86_64")]
impl F16c {
    #[inline(always)]
    pub fn isa(self) -> pulp::x86::V3 {
        // SAFETY: these features are, or imply, all of V3's.
        unsafe { pulp::x86::V3::new_unchecked() }
    }
}

/// How many elements are converted at a time.
pub const QUAD: usize = 4;

/// A type that converts exactly to `T`.
pub trait Widen<T>: Element {
    fn widen(self) -> T;

    /// # Safety
    /// If `WIDE`, the processor must have F16C.
    #[inline(always)]
    unsafe fn widen_quad<const WIDE: bool>([a, b, c, d]: [Self; QUAD]) -> [T; QUAD] {
        [a.widen(), b.widen(), c.widen(), d.widen()]
    }

    /// Two quads, in one vector where that gains.
    ///
    /// # Safety
    /// As for one.
    #[inline(always)]
    unsafe fn widen_quads<const WIDE: bool>([low, high]: [[Self; QUAD]; 2]) -> [[T; QUAD]; 2] {
        // SAFETY: the caller's promise.
        unsafe { [Self::widen_quad::<WIDE>(low), Self::widen_quad::<WIDE>(high)] }
    }

    /// [`Widen::widen`] with no call.
    ///
    /// # Safety
    /// As for a quad.
    #[inline(always)]
    unsafe fn widen_one<const WIDE: bool>(self) -> T {
        // SAFETY: the caller's promise.
        let [first, ..] = unsafe { Self::widen_quad::<WIDE>([self; QUAD]) };
        first
    }
}

/// A type that `T` is rounded to, to nearest even.
pub trait Narrow<T>: Widen<T> {
    fn narrow(value: T) -> Self;

    /// # Safety
    /// If `WIDE`, the processor must have F16C.
    #[inline(always)]
    unsafe fn narrow_quad<const WIDE: bool>([a, b, c, d]: [T; QUAD]) -> [Self; QUAD] {
        [Self::narrow(a), Self::narrow(b), Self::narrow(c), Self::narrow(d)]
    }

    /// Two quads, in one vector where that gains.
    ///
    /// # Safety
    /// As for one.
    #[inline(always)]
    unsafe fn narrow_quads<const WIDE: bool>([low, high]: [[T; QUAD]; 2]) -> [[Self; QUAD]; 2] {
        // SAFETY: the caller's promise.
        unsafe { [Self::narrow_quad::<WIDE>(low), Self::narrow_quad::<WIDE>(high)] }
    }

    /// [`Narrow::narrow`] with no call.
    ///
    /// # Safety
    /// As for a quad.
    #[inline(always)]
    unsafe fn narrow_one<const WIDE: bool>(value: T) -> Self
    where
        T: Copy,
    {
        // SAFETY: the caller's promise.
        unsafe { Self::narrow_quad::<WIDE>([value; QUAD])[0] }
    }
}

/// [`load`], from elements that may be narrower than the vector's.
///
/// # Safety
/// They must be readable, and if `WIDE` the processor must have F16C.
#[inline(always)]
pub unsafe fn load_widened<S: Isa, E: Widen<T>, T: Sum, const WIDE: bool>(
    isa: S,
    from: *const E,
    partial: bool,
    count: usize,
) -> Vector<S> {
    // SAFETY: the caller's promises, and the lanes hold any vector.
    unsafe {
        if const { size_of::<E>() == size_of::<T>() } {
            return load::<S, T>(isa, from.cast(), partial, count);
        }
        let mut lanes = [[T::ZERO; QUAD]; 4];
        if partial {
            for (at, lane) in lanes.as_flattened_mut().iter_mut().enumerate().take(count) {
                *lane = from.add(at).read().widen_one::<WIDE>();
                keep_as_written();
            }
        } else if const { width::<S, T>() == 2 * QUAD } {
            [lanes[0], lanes[1]] = E::widen_quads::<WIDE>(from.cast::<[[E; QUAD]; 2]>().read());
        } else {
            for (at, quad) in lanes.iter_mut().enumerate().take(width::<S, T>() / QUAD) {
                *quad = E::widen_quad::<WIDE>(from.cast::<[E; QUAD]>().add(at).read());
            }
        }
        load::<S, T>(isa, lanes.as_ptr().cast(), partial, count)
    }
}

/// Defines the conversion of two quads as `$wide` makes it with AVX2 and F16C, from one vector to another.
macro_rules! in_one_vector {
    ($name:ident by $single:ident: $from:ty => $to:ty, |$vector:ident: $type:ty| $wide:expr) => {
        #[cfg(target_arch = "x86_64")]
        #[inline(always)]
        unsafe fn $name<const WIDE: bool>(quads: [[$from; QUAD]; 2]) -> [[$to; QUAD]; 2] {
            use std::arch::x86_64::*;
            use std::mem::transmute;
            // SAFETY: the caller vouches for the instructions, and all these types are plain bits.
            #[allow(clippy::missing_transmute_annotations)]
            unsafe {
                let $vector: $type = transmute(quads);
                if WIDE {
                    transmute($wide)
                } else {
                    [Self::$single::<false>(quads[0]), Self::$single::<false>(quads[1])]
                }
            }
        }
    };
}

macro_rules! widen {
    ($($from:ty => $to:ty),*) => {$(
        impl Widen<$to> for $from {
            #[inline(always)]
            fn widen(self) -> $to {
                self.into()
            }
        }
    )*};
}

macro_rules! unchanged {
    ($($own:ty),*) => {$(
        widen!($own => $own);

        impl Narrow<$own> for $own {
            #[inline(always)]
            fn narrow(value: Self) -> Self {
                value
            }
        }
    )*};
}

unchanged!(f32, f64, Complex<f32>, Complex<f64>, i32);
widen!(F8E4M3 => f32, F8E5M2 => f32, F8E4M3Fnuz => f32, F8E5M2Fnuz => f32);

// half's own conversions of bf16 branch, which keeps loops over them from being vectorised.
impl Widen<f32> for bf16 {
    #[inline(always)]
    fn widen(self) -> f32 {
        f32::from_bits(u32::from(self.to_bits()) << 16)
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    unsafe fn widen_quad<const WIDE: bool>(quad: [Self; QUAD]) -> [f32; QUAD] {
        use std::arch::x86_64::{_mm_loadl_epi64, _mm_setzero_si128, _mm_unpacklo_epi16};
        // SAFETY: x86-64 has SSE2, and the load takes the quad's 8 bytes.
        cast(unsafe { _mm_unpacklo_epi16(_mm_setzero_si128(), _mm_loadl_epi64(quad.as_ptr().cast())) })
    }

    in_one_vector!(widen_quads by widen_quad: Self => f32, |bits: __m128i| _mm256_slli_epi32::<16>(_mm256_cvtepu16_epi32(bits)));
}

impl Widen<f32> for i8 {
    #[inline(always)]
    fn widen(self) -> f32 {
        self.into()
    }

    #[inline(always)]
    unsafe fn widen_quad<const WIDE: bool>(quad: [Self; QUAD]) -> [f32; QUAD] {
        #[cfg(target_arch = "x86_64")]
        if WIDE {
            use std::arch::x86_64::{_mm_cvtepi8_epi32, _mm_cvtepi32_ps, _mm_cvtsi32_si128};
            // SAFETY: F16C comes with SSE4.1.
            return cast(unsafe { _mm_cvtepi32_ps(_mm_cvtepi8_epi32(_mm_cvtsi32_si128(cast(quad)))) });
        }
        quad.map(f32::from)
    }
}

/// The bit of an `f32` that makes a NaN quiet, and keeps it a NaN when it is cut short.
const QUIET: u32 = 1 << 22;

impl Narrow<f32> for bf16 {
    #[inline(always)]
    fn narrow(value: f32) -> Self {
        let bits = value.to_bits();
        let rounded = if value.is_nan() { bits | QUIET } else { bits + 0x7fff + (bits >> 16 & 1) };
        Self::from_bits((rounded >> 16) as u16)
    }

    in_one_vector!(narrow_quads by narrow_quad: f32 => Self, |values: __m256| {
        let (bits, all) = (_mm256_castps_si256(values), _mm256_set1_epi32);
        let odd = _mm256_and_si256(_mm256_srli_epi32::<16>(bits), all(1));
        let rounded = _mm256_add_epi32(_mm256_add_epi32(bits, all(0x7fff)), odd);
        let is_nan = _mm256_castps_si256(_mm256_cmp_ps::<_CMP_UNORD_Q>(values, values));
        let upper = _mm256_srli_epi32::<16>(_mm256_blendv_epi8(rounded, _mm256_or_si256(bits, all(QUIET as i32)), is_nan));
        _mm_packus_epi32(_mm256_castsi256_si128(upper), _mm256_extracti128_si256::<1>(upper))
    });
}

impl Widen<f32> for f16 {
    #[inline(always)]
    fn widen(self) -> f32 {
        self.to_f32()
    }

    #[inline(always)]
    unsafe fn widen_quad<const WIDE: bool>(quad: [Self; QUAD]) -> [f32; QUAD] {
        #[cfg(target_arch = "x86_64")]
        if WIDE {
            use std::arch::x86_64::{__m128, _mm_cvtph_ps, _mm_loadl_epi64};
            // SAFETY: the caller vouches for F16C; the load takes the quad's 8 bytes; the result is four `f32`.
            return unsafe {
                std::mem::transmute::<__m128, [f32; QUAD]>(_mm_cvtph_ps(_mm_loadl_epi64(quad.as_ptr().cast())))
            };
        }
        let mut wide = [0.0; QUAD];
        half::slice::HalfFloatSliceExt::convert_to_f32_slice(&quad[..], &mut wide);
        wide
    }

    in_one_vector!(widen_quads by widen_quad: Self => f32, |bits: __m128i| _mm256_cvtph_ps(bits));
}

impl Narrow<f32> for f16 {
    #[inline(always)]
    fn narrow(value: f32) -> Self {
        Self::from_f32(value)
    }

    #[inline(always)]
    unsafe fn narrow_quad<const WIDE: bool>(quad: [f32; QUAD]) -> [Self; QUAD] {
        let mut narrow = [Self::ZERO; QUAD];
        #[cfg(target_arch = "x86_64")]
        if WIDE {
            use std::arch::x86_64::{_MM_FROUND_TO_NEAREST_INT, _mm_cvtps_ph, _mm_loadu_ps, _mm_storel_epi64};
            // SAFETY: the caller vouches for F16C, and the load and the store have the sizes of their arrays.
            unsafe {
                let packed = _mm_cvtps_ph::<_MM_FROUND_TO_NEAREST_INT>(_mm_loadu_ps(quad.as_ptr()));
                _mm_storel_epi64(narrow.as_mut_ptr().cast(), packed);
            }
            return narrow;
        }
        half::slice::HalfFloatSliceExt::convert_from_f32_slice(&mut narrow[..], &quad);
        narrow
    }

    in_one_vector!(narrow_quads by narrow_quad: f32 => Self, |values: __m256| _mm256_cvtps_ph::<_MM_FROUND_TO_NEAREST_INT>(values));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bf16_rounds_as_half_does() {
        for upper in 0..=u32::from(u16::MAX) {
            for lower in [0, 1, 0x7fff, 0x8000, 0x8001, 0xffff] {
                let value = f32::from_bits(upper << 16 | lower);
                // SAFETY: `WIDE` is set only with F16C.
                let quads = with_conversions!(WIDE => unsafe { bf16::narrow_quads::<WIDE>([[value; QUAD]; 2]) });
                assert_eq!(
                    [bf16::narrow(value), quads[1][3]].map(bf16::to_bits),
                    [bf16::from_f32(value).to_bits(); 2],
                    "{value:e}"
                );
            }
        }
    }
}
