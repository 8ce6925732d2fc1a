//! The CPU back end.
//!
//! Two kernels, [`tile`] and [`dot`], multiply `f32`, `f64` and their complex forms. Around them [`job`] cuts a call
//! into blocks that fit the caches, [`pack`] widens and reorders what a kernel cannot read where it lies, and
//! [`epilogue`] does whatever goes beyond `alpha A B + beta C` in one type. Small matrices take a shorter way,
//! [`compact`], on which [`turn`] stands in for packing. Those whose sizes are known at compile time get a kernel of
//! their own, [`constant`], and so do 16-bit matrix-vector products, `halves`.

mod compact;
mod constant;
mod convert;
mod cover;
mod dot;
mod epilogue;
#[cfg(target_arch = "x86_64")]
mod halves;
mod isa;
mod job;
mod kernels;
mod pack;
#[cfg(target_arch = "x86_64")]
mod paired;
mod product;
mod scratch;
mod simd;
mod source;
mod sweep;
#[cfg(test)]
mod tests;
mod threads;
mod tile;
mod turn;

use num_complex::Complex;
use static_gemm_core::{Batching, KernelConfig, Type};

use self::job::Job;
use self::kernels::Kernels;
use self::product::Factors;
use crate::call::Call;
use crate::{Error, Input};

/// Evaluates `$body` with `$sum` as the type that an input widens to.
macro_rules! with_sum {
    ($input:expr, $sum:ident => $body:expr) => {
        with_sum!(@each $input, $sum, $body, Type::F64 => f64, Type::C32 => Complex<f32>, Type::C64 => Complex<f64>, _ => f32)
    };
    (@each $input:expr, $sum:ident, $body:expr, $($pattern:pat => $type:ty),*) => {
        match $input {
            $($pattern => {
                type $sum = $type;
                $body
            })*
        }
    };
}

/// Computes a call on at most `threads` threads.
///
/// # Safety
/// The call's addresses must be the host's and fit its problem, which the config must accept.
#[inline(never)]
pub(crate) unsafe fn run(config: &KernelConfig, call: &Call, threads: usize) -> Result<(), Error> {
    // SAFETY: the caller's promises.
    with_sum!(call.problem.input, T => unsafe {
        if config.is_short_way(&call.problem) && call.problem.k > 0 {
            T::compact(call, threads)
        } else {
            Job::<T>::new(config, call).run(threads)
        }
    })
}

/// Computes a call as the short way's kernel does, if it is compact and has sums.
///
/// This is inlined, and hands on only copies, so that for a few tiny products the call is never written to memory.
///
/// # Safety
/// The call's addresses must be the host's and fit its problem, whose input is `I`.
#[inline(always)]
pub(crate) unsafe fn run_compact<I: Input>(call: &Call, threads: usize) -> Option<Result<(), Error>> {
    let p = &call.problem;
    if call.is_empty() || p.k == 0 || !p.is_compact() {
        return None;
    }
    let is_brief = p.batch == 1 || p.batch <= 8 && (p.m | p.n | p.k) < 8;
    #[cfg(target_arch = "x86_64")]
    // SAFETY: the caller's promises, and k is above 0.
    if const { I::TYPE.bytes() == 2 } && p.batch == 1 && unsafe { halves::each(call, 0..1, None) } {
        return Some(Ok(()));
    }
    // SAFETY: the caller's promises, and it has just been found to be such a call.
    with_sum!(I::TYPE, T => unsafe {
        if I::TYPE.is(I::TYPE.accumulator()) && is_brief {
            compact::each::<T>(call, compact::kernel(p), 0..p.batch as usize);
            Some(Ok(()))
        } else {
            Some(T::compact(&{ *call }, threads))
        }
    })
}

/// Computes a call with a kernel that is compiled for its sizes and transpositions, if it is such a call.
///
/// # Safety
/// The call's addresses must be the host's and fit its problem, whose input is `I`.
#[inline(always)]
pub(crate) unsafe fn run_constant<
    I: Input,
    const M: usize,
    const N: usize,
    const K: usize,
    const TA: bool,
    const TB: bool,
>(
    call: &Call,
) -> bool {
    let (p, m, n, k) = (&call.problem, M as u64, N as u64, K as u64);
    let sized = p.m == m && p.n == n && p.k == k && p.op_a.transposes() == TA && p.op_b.transposes() == TB;
    let tight = p.lda == if TA { k } else { m } && p.ldb == if TB { n } else { k } && p.ldc == m && p.ldd == m;
    if !sized || !tight || !p.is_plain() || p.batch != 1 || p.batching != Batching::Strided {
        return false;
    }
    // Only the arm for `I` is compiled. A call would have its constants evaluated even in a dead branch, where they
    // overflow for `DYN`; a pointer that a constant leaves out does not.
    macro_rules! arms {
        ($($type:ty),*) => {$(
            let kernel: Option<unsafe fn([*mut $type; 4], Factors<$type>) -> bool> = const {
                match I::TYPE.is(<$type as crate::Element>::TYPE) && constant::serves([M, N, K]) {
                    true => Some(constant::multiply::<$type, M, N, K, TA, TB> as _),
                    false => None,
                }
            };
            if let Some(kernel) = kernel {
                // SAFETY: the caller's promises, and the product has just been found to have this shape.
                return unsafe { kernel(source::firsts(call), source::product(call).factors) };
            }
        )*};
    }
    arms!(f32, f64, Complex<f32>, Complex<f64>);
    false
}
