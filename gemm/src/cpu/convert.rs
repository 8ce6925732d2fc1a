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
        } else {
            for (at, quad) in lanes.iter_mut().enumerate().take(width::<S, T>() / QUAD) {
                *quad = E::widen_quad::<WIDE>(from.cast::<[E; QUAD]>().add(at).read());
            }
        }
        load::<S, T>(isa, lanes.as_ptr().cast(), partial, count)
    }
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

impl Narrow<f32> for bf16 {
    #[inline(always)]
    fn narrow(value: f32) -> Self {
        const QUIET: u32 = 1 << 22;
        let bits = value.to_bits();
        let rounded = if value.is_nan() { bits | QUIET } else { bits + 0x7fff + (bits >> 16 & 1) };
        Self::from_bits((rounded >> 16) as u16)
    }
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
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bf16_rounds_as_half_does() {
        for upper in 0..=u32::from(u16::MAX) {
            for lower in [0, 1, 0x7fff, 0x8000, 0x8001, 0xffff] {
                let value = f32::from_bits(upper << 16 | lower);
                assert_eq!(bf16::narrow(value).to_bits(), bf16::from_f32(value).to_bits(), "{value:e}");
            }
        }
    }
}
