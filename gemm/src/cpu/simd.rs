//! The few vector operations that the kernels need, on whichever instructions this processor has.

use std::ops::{Add, Mul, Neg, Sub};

use num_complex::Complex;
use pulp::bytemuck::{Pod, cast};
use pulp::{MemMask, Simd};

use crate::Element;

/// An instruction set. Holding a value proves that the processor has it.
pub trait Isa: Simd {
    /// Whether it multiplies and adds in one instruction.
    const FUSED: bool = true;
}

/// Vectors of 128 bits that the compiler builds from whatever the target always has.
pub type Baseline = pulp::Scalar128b;

impl Isa for Baseline {
    const FUSED: bool = false;
}

#[cfg(target_arch = "x86_64")]
impl Isa for pulp::x86::V3 {}
#[cfg(target_arch = "x86_64")]
impl Isa for pulp::x86::V3_128b {}
#[cfg(target_arch = "x86_64")]
impl Isa for pulp::x86::V4 {}
#[cfg(target_arch = "aarch64")]
impl Isa for pulp::aarch64::Neon {}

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

/// `f32` or `f64`: what one lane of a vector holds.
pub trait Real: Sum<Real = Self> + Pod + Neg<Output = Self> + Sub<Output = Self> {
    type Vector<S: Isa>: Pod;

    fn splat<S: Isa>(isa: S, value: Self) -> Self::Vector<S>;

    /// The two values in turn.
    fn splat_pair<S: Isa>(isa: S, pair: [Self; 2]) -> Self::Vector<S>;

    fn times<S: Isa>(isa: S, a: Self::Vector<S>, b: Self::Vector<S>) -> Self::Vector<S>;

    fn plus<S: Isa>(isa: S, a: Self::Vector<S>, b: Self::Vector<S>) -> Self::Vector<S>;

    /// `a * b + c`.
    fn times_plus<S: Isa>(isa: S, a: Self::Vector<S>, b: Self::Vector<S>, c: Self::Vector<S>) -> Self::Vector<S>;

    /// Exchanges each even lane with the next.
    fn swap_pairs<S: Isa>(isa: S, vector: Self::Vector<S>) -> Self::Vector<S>;

    /// The sum of the even lanes, and that of the odd ones.
    fn sum_pairs<S: Isa>(isa: S, vector: Self::Vector<S>) -> [Self; 2];

    /// The first `count` lanes from memory, and zeros.
    ///
    /// # Safety
    /// That many values must be readable.
    unsafe fn load_first<S: Isa>(isa: S, from: *const Self, count: usize) -> Self::Vector<S>;
}

macro_rules! real {
    ($real:ident, $vector:ident, $complex:ident, $splat:ident, $splat_pair:ident, $mul:ident, $add:ident,
     $mul_add:ident, $swap:ident, $sum:ident, $mask:ident, $mask_load:ident) => {
        impl Real for $real {
            type Vector<S: Isa> = S::$vector;

            #[inline(always)]
            fn splat<S: Isa>(isa: S, value: Self) -> S::$vector {
                isa.$splat(value)
            }

            #[inline(always)]
            fn splat_pair<S: Isa>(isa: S, [re, im]: [Self; 2]) -> S::$vector {
                cast(isa.$splat_pair(Complex { re, im }))
            }

            #[inline(always)]
            fn times<S: Isa>(isa: S, a: S::$vector, b: S::$vector) -> S::$vector {
                isa.$mul(a, b)
            }

            #[inline(always)]
            fn plus<S: Isa>(isa: S, a: S::$vector, b: S::$vector) -> S::$vector {
                isa.$add(a, b)
            }

            #[inline(always)]
            fn times_plus<S: Isa>(isa: S, a: S::$vector, b: S::$vector, c: S::$vector) -> S::$vector {
                if S::FUSED { isa.$mul_add(a, b, c) } else { isa.$add(isa.$mul(a, b), c) }
            }

            #[inline(always)]
            fn swap_pairs<S: Isa>(isa: S, vector: S::$vector) -> S::$vector {
                cast(isa.$swap(cast::<_, S::$complex>(vector)))
            }

            #[inline(always)]
            fn sum_pairs<S: Isa>(isa: S, vector: S::$vector) -> [Self; 2] {
                isa.$sum(cast::<_, S::$complex>(vector)).parts()
            }

            #[inline(always)]
            unsafe fn load_first<S: Isa>(isa: S, from: *const Self, count: usize) -> S::$vector {
                // With the bare mask pulp uses the masked load, and not a call through its table of routines.
                let mask = MemMask::new(isa.$mask(0, count as _).mask());
                // SAFETY: the caller vouches for the lanes that the mask enables.
                unsafe { isa.$mask_load(mask, from) }
            }
        }

        impl Sum for $real {
            type Real = Self;
            const PARTS: usize = 1;
            const ZERO: Self = 0.0;
            const ONE: Self = 1.0;

            #[inline(always)]
            fn parts(self) -> [Self; 2] {
                [self, 0.0]
            }

            #[inline(always)]
            fn from_parts([re, _]: [Self; 2]) -> Self {
                re
            }
        }

        impl Sum for Complex<$real> {
            type Real = $real;
            const PARTS: usize = 2;
            const ZERO: Self = Self::new(0.0, 0.0);
            const ONE: Self = Self::new(1.0, 0.0);

            #[inline(always)]
            fn parts(self) -> [$real; 2] {
                [self.re, self.im]
            }

            #[inline(always)]
            fn from_parts([re, im]: [$real; 2]) -> Self {
                Self { re, im }
            }
        }
    };
}

#[rustfmt::skip]
real!(f32, f32s, c32s, splat_f32s, splat_c32s, mul_f32s, add_f32s, mul_add_f32s, swap_re_im_c32s, reduce_sum_c32s,
      mask_between_m32s, mask_load_ptr_f32s);
#[rustfmt::skip]
real!(f64, f64s, c64s, splat_f64s, splat_c64s, mul_f64s, add_f64s, mul_add_f64s, swap_re_im_c64s, reduce_sum_c64s,
      mask_between_m64s, mask_load_ptr_f64s);

/// A type in which the kernels multiply and add: a real number, or a pair of them.
pub trait Sum: Element + Add<Output = Self> + Mul<Output = Self> {
    type Real: Real;
    const PARTS: usize;
    const ZERO: Self;
    const ONE: Self;

    fn parts(self) -> [Self::Real; 2];

    fn from_parts(parts: [Self::Real; 2]) -> Self;

    /// `self * factor`, except that a factor of 1 does not turn a complex infinity into NaN.
    #[inline(always)]
    fn scaled(self, factor: Self) -> Self {
        if Self::PARTS == 2 && factor == Self::ONE { self } else { self * factor }
    }
}

/// A vector of `T`s.
pub type Vector<S, T> = <<T as Sum>::Real as Real>::Vector<S>;

/// How many `T`s a vector holds.
pub const fn width<S: Isa, T: Sum>() -> usize {
    size_of::<Vector<S, T>>() / size_of::<T>()
}

/// Loads `count` elements if `partial`, else a whole vector.
///
/// # Safety
/// They must be readable.
#[inline(always)]
pub unsafe fn load<S: Isa, T: Sum>(isa: S, from: *const T, partial: bool, count: usize) -> Vector<S, T> {
    // SAFETY: the caller's promise.
    unsafe {
        if partial {
            T::Real::load_first(isa, from.cast(), count * T::PARTS)
        } else {
            from.cast::<Vector<S, T>>().read_unaligned()
        }
    }
}

/// Stores the first `count` elements of a vector, in pieces: AMD's masked stores take over ten cycles each.
///
/// # Safety
/// They must be writable.
#[inline(always)]
pub unsafe fn store_first<S: Isa, T: Sum>(to: *mut T, vector: Vector<S, T>, count: usize) {
    let (from, mut done) = ((&raw const vector).cast::<T>(), 0);
    macro_rules! piece {
        ($($size:literal)*) => {$(
            if const { $size < width::<S, T>() } && count & $size != 0 {
                to.add(done).cast::<[T; $size]>().write(from.add(done).cast::<[T; $size]>().read());
                done += $size;
            }
        )*};
    }
    // SAFETY: the pieces add up to `count`, which is at most the vector's width.
    unsafe {
        if count == width::<S, T>() {
            return to.cast::<Vector<S, T>>().write_unaligned(vector);
        }
        piece!(8 4 2 1);
    }
    debug_assert_eq!(done, count);
}

/// [`Sum::scaled`] on each element.
#[inline(always)]
pub fn scale<S: Isa, T: Sum>(isa: S, vector: Vector<S, T>, factor: T) -> Vector<S, T> {
    let [re, im] = factor.parts();
    let straight = T::Real::times(isa, vector, T::Real::splat(isa, re));
    if const { T::PARTS == 1 } {
        straight
    } else if factor == T::ONE {
        vector
    } else {
        T::Real::times_plus(isa, T::Real::swap_pairs(isa, vector), T::Real::splat_pair(isa, [-im, im]), straight)
    }
}
