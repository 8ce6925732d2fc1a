//! The short way for compact problems and batches of them: each matrix is one block.

use std::ops::Range;

use static_gemm_core::kernel::Step;
use static_gemm_core::{Activation, Batching, Problem, Type};

use super::epilogue::Epilogue;
use super::kernels::Kernels;
use super::pack::Panels;
use super::product::{Factors, Kernel, Product, Strided};
use super::scratch::Scratch;
use super::source::{self, Source};
use super::threads;
use crate::Error;
use crate::call::Call;

/// Whether the runs of A must be taken as its rows. Those of one element, with no gaps, are also one column.
#[inline(always)]
fn is_turned(problem: &Problem) -> bool {
    problem.op_a.transposes() && problem.lda != 1
}

/// The kernel that reads a problem's A and B where they lie.
#[inline(always)]
pub fn kernel<T: Kernels>(problem: &Problem) -> Kernel<T> {
    match problem.compact_step() {
        Step::Dot => T::by_dots,
        _ if is_turned(problem) => T::turned,
        _ => T::outer,
    }
}

/// Computes one matrix of a call whose operands are all of type `T`.
///
/// # Safety
/// These must be the first elements of that matrix, and the kernel and the product the call's.
#[inline(always)]
unsafe fn matrix<T: Kernels>(call: &Call, kernel: Kernel<T>, [a, b, c, d]: [*mut T; 4], product: &mut Product<T>) {
    let Problem { m, n, ldd, activation, .. } = call.problem;
    // SAFETY: the caller's promises.
    unsafe {
        kernel(a, b, c, d, m as usize, product);
        if call.bias.is_some() || activation != Activation::None {
            let (bias, per_row) = source::bias(call);
            T::bias_and_activate(d, (m as usize, n as usize), ldd as usize, bias, (per_row, activation));
        }
    }
}

/// Computes these matrices of a compact call whose operands are all of type `T`.
///
/// # Safety
/// It must be such a call, with a k above 0, whose addresses are the host's and fit its problem.
#[inline(always)]
pub unsafe fn each<T: Kernels>(call: &Call, kernel: Kernel<T>, matrices: Range<usize>) {
    let (problem, mut product) = (&call.problem, source::product(call));
    if problem.batching.is(Batching::Strided) {
        let [a, b, c, d] = source::firsts::<T>(call);
        for at in matrices {
            let (a, b) =
                (a.wrapping_add(at * problem.stride_a as usize), b.wrapping_add(at * problem.stride_b as usize));
            let (c, d) =
                (c.wrapping_add(at * problem.stride_c as usize), d.wrapping_add(at * problem.stride_d as usize));
            // SAFETY: the caller's promises.
            unsafe { matrix(call, kernel, [a, b, c, d], &mut product) };
        }
    } else {
        let [a, b, c, d] = Source::matrices(call);
        for at in matrices {
            // SAFETY: the caller's promises.
            unsafe { matrix(call, kernel, [a.first(at), b.first(at), c.first(at), d.first(at)], &mut product) };
        }
    }
}

/// Computes any compact call on at most `threads` threads.
///
/// # Safety
/// Its k must be above 0, its sums of type `T`, and its addresses the host's and fit for its problem.
#[inline(always)]
pub unsafe fn run<T: Kernels>(call: &Call, threads: usize) -> Result<(), Error> {
    let Problem { m, n, k, batch, input, .. } = call.problem;
    let batch = batch as usize;
    // SAFETY: the caller's promises, and these are matrices of the batch that no other thread has.
    let some = |matrices| unsafe {
        if T::TYPE == Type::F32 && input != Type::F32 {
            return widened::<f32>(call, matrices);
        }
        in_place::<T>(call, matrices);
        Ok(())
    };
    if threads == 1 || batch == 1 {
        return some(0..batch);
    }
    let size = [m as usize, n as usize, k as usize];
    let threads = threads.min(threads::shares::<T>(size, batch));
    if threads <= 1 {
        return some(0..batch);
    }
    let each = batch.div_ceil(threads * threads::tasks_each::<T>(size, batch, threads));
    threads::try_share(batch.div_ceil(each), threads, &|task| some(task * each..batch.min((task + 1) * each)))
}

#[inline(never)]
unsafe fn in_place<T: Kernels>(call: &Call, matrices: Range<usize>) {
    let problem = &call.problem;
    let size = [problem.m as usize, problem.n as usize, problem.k as usize];
    let alone = match problem.compact_step() {
        Step::Dot => T::tiles().dots_alone(size),
        _ if is_turned(problem) => None,
        _ => T::tiles().alone(size).or(T::tiles().is_one_band(size).then_some(T::band)),
    };
    let kernel = alone.unwrap_or(kernel(problem));
    // SAFETY: the caller's promises. A plain batch gets a loop of its own, which asks for no epilogue.
    unsafe {
        if problem.is_plain() {
            let problem = Problem { activation: Activation::None, ..*problem };
            each(&Call { problem, bias: None, ..*call }, kernel, matrices)
        } else {
            each(call, kernel, matrices)
        }
    }
}

/// Widens A and B into tight copies, multiplies those, and leaves the rest to the epilogue.
#[inline(never)]
unsafe fn widened<T: Kernels>(call: &Call, matrices: Range<usize>) -> Result<(), Error> {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: the caller's promises.
    if unsafe { super::halves::each(call, matrices.clone(), None) } {
        return Ok(());
    }
    let problem = &call.problem;
    let [m, n, k] = [problem.m as usize, problem.n as usize, problem.k as usize];
    let (_scratch, [room_a, room_b, sums]) = Scratch::of::<T>([m * k, k * n, m * n])?;
    let ((pack, finish), kernel) = (T::conversions(problem.input, problem.output), kernel::<T>(problem));
    let ([lda, _], [ldb, _], [a, b, c, d]) = (problem.stored_a(), problem.stored_b(), Source::matrices(call));
    let alpha = if problem.input == Type::I8 { T::ONE } else { call.alpha.get() };
    let mut product = Product {
        lda: lda as usize,
        b_steps: if problem.op_b.transposes() { [ldb as usize, 1] } else { [1, ldb as usize] },
        ldc: m,
        ldd: m,
        factors: Factors::new(alpha, T::ZERO, [false; 2]),
        ..source::product(call)
    };
    let widen = |from: *mut u8, [run, runs]: [u64; 2], ld: u64, to: *mut T| {
        // Runs that follow each other without gaps are one long run.
        let [run, runs] = if ld == run { [(run * runs) as usize, 1] } else { [run as usize, runs as usize] };
        let panels = Panels { first: to, height: run, ld: run, distance: 0 };
        // SAFETY: the operand is stored so, and its room holds it.
        unsafe { pack(&Strided::new(from, [1, ld as usize]), [run, runs], &panels) };
    };
    for at in matrices {
        // SAFETY: the caller's promises, and the kernel reads and writes only the scratch arrays.
        unsafe {
            widen(a.first(at), problem.stored_a(), problem.lda, room_a);
            widen(b.first(at), problem.stored_b(), problem.ldb, room_b);
            kernel(room_a, room_b, sums, sums, m, &mut product);
            finish(&Epilogue::new(call, [&c, &d], false, [at, 0, 0], [m, n], Strided::new(sums.cast(), [1, m])));
        }
    }
    Ok(())
}
