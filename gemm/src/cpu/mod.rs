//! The CPU back end.
//!
//! Two kernels, [`tile`] and [`dot`], multiply `f32`, `f64` and their complex forms. Around them [`job`] cuts a call
//! into blocks that fit the caches, [`pack`] widens and reorders what a kernel cannot read where it lies, and
//! [`epilogue`] does whatever goes beyond `alpha A B + beta C` in one type.

mod convert;
mod dot;
mod epilogue;
mod job;
mod pack;
mod product;
mod scratch;
mod simd;
mod source;
mod threads;
mod tile;

use half::{bf16, f16};
use num_complex::Complex;
use static_gemm_core::kernel::Step;
use static_gemm_core::{KernelConfig, Type};

use self::epilogue::finish;
use self::job::{Job, Routines};
use self::pack::{Pack, pack};
use self::product::Product;
use self::simd::{Isa, Sum, with_best_isa};
use crate::call::Call;
use crate::{Error, F8E4M3, F8E4M3Fnuz, F8E5M2, F8E5M2Fnuz};

/// Computes a call on at most `threads` threads.
///
/// # Safety
/// The call's addresses must be the host's and fit its problem, which the config must accept.
pub(crate) unsafe fn run(config: &KernelConfig, call: &Call, threads: usize) -> Result<(), Error> {
    // SAFETY: the caller's promises.
    with_best_isa!(isa => unsafe { run_on(isa, config, call, threads) })
}

#[inline]
unsafe fn run_on<S: Isa>(isa: S, config: &KernelConfig, call: &Call, threads: usize) -> Result<(), Error> {
    // SAFETY: the promises of `run`, and `T` is the type that the input widens to.
    unsafe {
        match call.problem.input {
            Type::F64 => run_as::<S, f64>(isa, config, call, threads),
            Type::C32 => run_as::<S, Complex<f32>>(isa, config, call, threads),
            Type::C64 => run_as::<S, Complex<f64>>(isa, config, call, threads),
            _ => run_as::<S, f32>(isa, config, call, threads),
        }
    }
}

#[inline(never)]
unsafe fn run_as<S: Isa, T: Converted>(
    isa: S,
    config: &KernelConfig,
    call: &Call,
    threads: usize,
) -> Result<(), Error> {
    // SAFETY: a job makes only valid products, with the operands in the order that its kernel reads.
    let multiply = |product: &Product<T>| unsafe {
        if config.step == Step::Dot { dot::multiply(isa, product) } else { tile::multiply(isa, product) }
    };
    if let Some(product) = job::as_one_product(config, call) {
        multiply(&product);
        return Ok(());
    }
    let (pack, finish) = T::conversions(call.problem.input, call.problem.output);
    let routines = Routines { multiply: &multiply, height: tile::height::<S, T>(&isa), pack, finish };
    // SAFETY: the promises of `run`.
    unsafe { Job::new(config, call, routines).run(threads) }
}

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
