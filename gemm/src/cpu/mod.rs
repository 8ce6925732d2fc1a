//! The CPU back end.
//!
//! Two kernels, [`tile`] and [`dot`], multiply `f32`, `f64` and their complex forms. Around them [`job`] cuts a call
//! into blocks that fit the caches, [`pack`] widens and reorders what a kernel cannot read where it lies, and
//! [`epilogue`] does whatever goes beyond `alpha A B + beta C` in one type. Small matrices take a shorter way,
//! [`compact`], and those whose sizes are known at compile time a kernel of their own, [`constant`].

mod compact;
mod constant;
mod convert;
mod dot;
mod epilogue;
mod isa;
mod job;
mod pack;
mod product;
mod scratch;
mod simd;
mod source;
#[cfg(test)]
mod tests;
mod threads;
mod tile;

use half::{bf16, f16};
use num_complex::Complex;
use static_gemm_core::kernel::{Family, Step};
use static_gemm_core::{Batching, KernelConfig, Type};

use self::epilogue::finish;
use self::isa::with_best_isa;
use self::job::{Job, Routines};
use self::pack::{Pack, pack};
use self::product::Product;
use self::simd::Sum;
use crate::call::Call;
use crate::{Error, F8E4M3, F8E4M3Fnuz, F8E5M2, F8E5M2Fnuz};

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
/// This is inlined, and hands on only copies, so that on the short way the call is never written to memory.
///
/// # Safety
/// The call's addresses must be the host's and fit its problem, which the config must accept.
#[inline(always)]
pub(crate) unsafe fn run(config: &KernelConfig, call: &Call, threads: usize) -> Result<(), Error> {
    let problem = &call.problem;
    let direct = config.family == Family::Direct && config.step == Step::Fma && problem.k <= config.tile[2].into();
    // SAFETY: the caller's promises. A plain problem's operands are all of its sums' type.
    unsafe {
        if direct && problem.is_compact() && problem.is_plain() && problem.batching == Batching::Strided {
            with_sum!(problem.input, T => T::compact(&source::product(call), threads));
            Ok(())
        } else {
            run_job(config, &{ *call }, threads)
        }
    }
}

#[inline(never)]
unsafe fn run_job(config: &KernelConfig, call: &Call, threads: usize) -> Result<(), Error> {
    with_sum!(call.problem.input, T => {
        let (pack, finish) = T::conversions(call.problem.input, call.problem.output);
        let multiply = match (config.step, call.problem.m, call.problem.n) {
            (Step::Dot, 1, 1) => T::vectors,
            (Step::Dot, _, _) => T::inner,
            _ => T::outer,
        };
        let height = with_best_isa!(isa => tile::height::<_, T>(&isa));
        // SAFETY: the promises of `run`.
        unsafe { Job::new(config, call, Routines { multiply, height, pack, finish }).run(threads) }
    })
}

/// Computes a call with a kernel that is compiled for its sizes and transpositions, if it is such a call.
///
/// # Safety
/// The call's addresses must be the host's and fit its problem, whose input is `I`.
#[inline(always)]
pub(crate) unsafe fn run_constant<
    I: crate::Input,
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
            let kernel: Option<unsafe fn(&Product<$type>) -> bool> = const {
                match I::TYPE.is(<$type as crate::Element>::TYPE) && constant::serves([M, N, K]) {
                    true => Some(constant::multiply::<$type, M, N, K, TA, TB> as _),
                    false => None,
                }
            };
            if let Some(kernel) = kernel {
                // SAFETY: the caller's promises, and the product has just been found to have this shape.
                return unsafe { kernel(&source::product(call)) };
            }
        )*};
    }
    arms!(f32, f64, Complex<f32>, Complex<f64>);
    false
}

/// The kernels for a type of sums, on the best instructions. They are not generic, so they are compiled once, here.
trait Kernels: Sum {
    /// [`tile::multiply`].
    unsafe fn outer(product: &Product<Self>);

    /// [`dot::multiply`].
    unsafe fn inner(product: &Product<Self>);

    /// [`dot::multiply_vectors`].
    unsafe fn vectors(product: &Product<Self>);

    /// [`compact::multiply`].
    unsafe fn compact(product: &Product<Self>, threads: usize);
}

macro_rules! kernels {
    ($($sum:ty),*) => {$(
        impl Kernels for $sum {
            #[inline(never)]
            unsafe fn outer(product: &Product<Self>) {
                // SAFETY: the caller's promises.
                with_best_isa!(isa => unsafe { tile::multiply(isa, product) })
            }

            unsafe fn inner(product: &Product<Self>) {
                // SAFETY: the caller's promises.
                with_best_isa!(isa => unsafe { dot::multiply(isa, product) })
            }

            unsafe fn vectors(product: &Product<Self>) {
                // SAFETY: the caller's promises.
                with_best_isa!(isa => unsafe { dot::multiply_vectors(isa, product) })
            }

            #[inline(always)]
            unsafe fn compact(product: &Product<Self>, threads: usize) {
                #[inline(never)]
                unsafe fn in_general(product: &Product<$sum>, threads: usize) {
                    // SAFETY: the caller's promises.
                    unsafe { compact::multiply(product, threads) }
                }
                // SAFETY: the caller's promises, and the kernel reads an A whose rows are adjacent.
                unsafe {
                    if product.batch == 1 && product.a.steps[0] == 1 { Self::outer(product) } else { in_general(product, threads) }
                }
            }
        }
    )*};
}

kernels!(f32, f64, Complex<f32>, Complex<f64>);

type Finish = unsafe fn(&epilogue::Epilogue);

/// A type of sums, with the routines that bring an input to it and take it to an output.
trait Converted: Sum {
    fn conversions(input: Type, output: Type) -> (Pack<Self>, Finish);
}

macro_rules! only_itself {
    ($($sum:ty),*) => {$(
        impl Converted for $sum {
            fn conversions(_: Type, _: Type) -> (Pack<Self>, Finish) {
                (pack::<Self, Self>, finish::<Self, Self>)
            }
        }
    )*};
}

only_itself!(f64, Complex<f32>, Complex<f64>);

impl Converted for f32 {
    fn conversions(input: Type, output: Type) -> (Pack<Self>, Finish) {
        let pack = match input {
            Type::F16 => pack::<f16, Self>,
            Type::Bf16 => pack::<bf16, Self>,
            Type::I8 => pack::<i8, Self>,
            Type::F8E4M3 => pack::<F8E4M3, Self>,
            Type::F8E5M2 => pack::<F8E5M2, Self>,
            Type::F8E4M3Fnuz => pack::<F8E4M3Fnuz, Self>,
            Type::F8E5M2Fnuz => pack::<F8E5M2Fnuz, Self>,
            _ => pack::<Self, Self>,
        };
        let finish = match output {
            Type::F16 => finish::<Self, f16>,
            Type::Bf16 => finish::<Self, bf16>,
            Type::I32 => finish::<i32, i32>,
            _ => finish::<Self, Self>,
        };
        (pack, finish)
    }
}
