//! The few vector operations that the kernels need, on whichever instructions this processor has.

use std::ops::{Add, Mul, Neg, Sub};

use num_complex::Complex;
use pulp::bytemuck::{Pod, cast};

use super::convert::Widen;
use super::isa::Isa;

/// `f32` or `f64`: what one lane of a vector holds.
pub trait Real: Sum<Real = Self> + Pod + Neg<Output = Self> + Sub<Output = Self> {
    fn splat<S: Isa>(isa: S, value: Self) -> Vector<S>;

    /// 1 or, where the flag is set, -1: the first for the even lanes and the second for the odd.
    fn signs<S: Isa>(isa: S, negative: [bool; 2]) -> Vector<S>;

    fn times<S: Isa>(isa: S, a: Vector<S>, b: Vector<S>) -> Vector<S>;

    fn plus<S: Isa>(isa: S, a: Vector<S>, b: Vector<S>) -> Vector<S>;

    /// `a * b + c`.
    fn times_plus<S: Isa>(isa: S, a: Vector<S>, b: Vector<S>, c: Vector<S>) -> Vector<S>;

    /// Makes negative lanes 0, and passes NaN on.
    fn rectified<S: Isa>(isa: S, vector: Vector<S>) -> Vector<S>;

    /// Exchanges each even lane with the next.
    fn swap_pairs<S: Isa>(isa: S, vector: Vector<S>) -> Vector<S>;

    /// The sum of the lanes.
    fn sum<S: Isa>(isa: S, vector: Vector<S>) -> Self;

    /// The sum of the lanes of each.
    fn sum_each<S: Isa>(isa: S, vectors: [Vector<S>; 4]) -> [Self; 4];
}

macro_rules! real {
    ($real:ident, $complex:ident, $splat:ident, $mul:ident, $add:ident,
     $mul_add:ident, $swap:ident, $sum:ident, $sum_each:ident, $less:ident, $select:ident) => {
        impl Real for $real {
            #[inline(always)]
            fn splat<S: Isa>(isa: S, value: Self) -> Vector<S> {
                cast(isa.$splat(value))
            }

            #[inline(always)]
            fn signs<S: Isa>(_: S, [even, odd]: [bool; 2]) -> Vector<S> {
                const fn pairs(even: $real, odd: $real) -> [[$real; 2]; 32 / size_of::<$real>()] {
                    [[even, odd]; _]
                }
                let all = const { &[pairs(1.0, 1.0), pairs(-1.0, 1.0), pairs(1.0, -1.0), pairs(-1.0, -1.0)] };
                // SAFETY: each entry has 64 bytes, and no vector more.
                unsafe { all[usize::from(even) + 2 * usize::from(odd)].as_ptr().cast::<Vector<S>>().read_unaligned() }
            }

            #[inline(always)]
            fn times<S: Isa>(isa: S, a: Vector<S>, b: Vector<S>) -> Vector<S> {
                cast(isa.$mul(cast(a), cast(b)))
            }

            #[inline(always)]
            fn plus<S: Isa>(isa: S, a: Vector<S>, b: Vector<S>) -> Vector<S> {
                cast(isa.$add(cast(a), cast(b)))
            }

            #[inline(always)]
            fn times_plus<S: Isa>(isa: S, a: Vector<S>, b: Vector<S>, c: Vector<S>) -> Vector<S> {
                if S::FUSED {
                    cast(isa.$mul_add(cast(a), cast(b), cast(c)))
                } else {
                    Self::plus(isa, Self::times(isa, a, b), c)
                }
            }

            #[inline(always)]
            fn rectified<S: Isa>(isa: S, vector: Vector<S>) -> Vector<S> {
                let (vector, zero) = (cast(vector), isa.$splat(0.0));
                cast(isa.$select(isa.$less(vector, zero), zero, vector))
            }

            #[inline(always)]
            fn swap_pairs<S: Isa>(isa: S, vector: Vector<S>) -> Vector<S> {
                cast(isa.$swap(cast::<_, S::$complex>(vector)))
            }

            #[inline(always)]
            fn sum<S: Isa>(isa: S, vector: Vector<S>) -> Self {
                isa.$sum(cast(vector))
            }

            #[inline(always)]
            fn sum_each<S: Isa>(isa: S, [a, b, c, d]: [Vector<S>; 4]) -> [Self; 4] {
                isa.$sum_each([cast(a), cast(b), cast(c), cast(d)])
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

real!(
    f32,
    c32s,
    splat_f32s,
    mul_f32s,
    add_f32s,
    mul_add_f32s,
    swap_re_im_c32s,
    reduce_sum_f32s,
    sum_each_f32s,
    less_than_f32s,
    select_f32s
);
real!(
    f64,
    c64s,
    splat_f64s,
    mul_f64s,
    add_f64s,
    times_plus_f64s,
    swap_re_im_c64s,
    reduce_sum_f64s,
    sum_each_f64s,
    less_than_f64s,
    select_f64s
);

/// A type in which the kernels multiply and add: a real number, or a pair of them.
pub trait Sum: Widen<Self> + Add<Output = Self> + Mul<Output = Self> {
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

/// A vector of any type.
pub type Vector<S> = <S as pulp::Simd>::f32s;

/// How many `T`s a vector holds.
pub const fn width<S: Isa, T: Sum>() -> usize {
    size_of::<Vector<S>>() / size_of::<T>()
}

/// Loads `count` elements if `partial`, else a whole vector.
///
/// # Safety
/// They must be readable.
#[inline(always)]
pub unsafe fn load<S: Isa, T: Sum>(isa: S, from: *const T, partial: bool, count: usize) -> Vector<S> {
    // SAFETY: the caller's promise.
    unsafe {
        if partial {
            isa.load_first(from.cast(), count * size_of::<T>() / 4)
        } else {
            from.cast::<Vector<S>>().read_unaligned()
        }
    }
}

/// Stores `count` elements if `partial`, else a whole vector.
///
/// # Safety
/// They must be writable.
#[inline(always)]
pub unsafe fn store<S: Isa, T: Sum>(isa: S, to: *mut T, vector: Vector<S>, partial: bool, count: usize) {
    // SAFETY: the caller's promise.
    unsafe {
        if partial {
            isa.store_first(to.cast(), vector, count * size_of::<T>() / 4);
        } else {
            to.cast::<Vector<S>>().write_unaligned(vector);
        }
    }
}

/// Asks for the cache line of an address, which need not exist.
#[inline(always)]
pub fn prefetch<T>(_address: *const T) {
    #[cfg(all(target_arch = "x86_64", not(miri)))]
    // SAFETY: x86-64 has SSE, and the instruction never faults.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address.cast());
    }
}

/// A vector with the same value in each element.
#[inline(always)]
pub fn repeated<S: Isa, T: Sum>(isa: S, value: T) -> Vector<S> {
    let values = [value; 16];
    // SAFETY: no vector has more elements.
    if T::PARTS == 1 { T::Real::splat(isa, value.parts()[0]) } else { unsafe { load(isa, values.as_ptr(), false, 0) } }
}

/// Multiplies each element.
#[inline(always)]
pub fn scale<S: Isa, T: Sum>(isa: S, vector: Vector<S>, factor: T) -> Vector<S> {
    let [re, im] = factor.parts();
    let straight = T::Real::times(isa, vector, T::Real::splat(isa, re));
    if const { T::PARTS == 1 } {
        return straight;
    }
    let im = T::Real::times(isa, T::Real::splat(isa, im), T::Real::signs(isa, [true, false]));
    T::Real::times_plus(isa, T::Real::swap_pairs(isa, vector), im, straight)
}

/// Keeps the compiler from unrolling or vectorising the loop that this is in, or computing both sides of its branch.
/// Either costs more than a small product takes.
#[inline(always)]
pub fn keep_as_written() {
    #[cfg(all(any(target_arch = "x86_64", target_arch = "aarch64"), not(miri)))]
    // SAFETY: it has no instructions.
    unsafe {
        std::arch::asm!("", options(nomem, nostack, preserves_flags));
    }
}

/// The same address, of which the compiler knows nothing more. In a loop that keeps it from reaching several addresses
/// by a chain of additions to this one, on which each pass would wait.
#[inline(always)]
pub fn afresh<T>(#[allow(unused_mut)] mut address: *mut T) -> *mut T {
    #[cfg(all(any(target_arch = "x86_64", target_arch = "aarch64"), not(miri)))]
    #[allow(clippy::pointers_in_nomem_asm_block)]
    // SAFETY: it has no instructions.
    unsafe {
        std::arch::asm!("/* {} */", inout(reg) address, options(nomem, nostack, preserves_flags));
    }
    address
}
