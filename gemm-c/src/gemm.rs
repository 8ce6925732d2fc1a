//! The GEMM functions of `static_gemm.h`.

use std::ffi::{c_int, c_void};

use static_gemm::{AnyInput, Complex, Output};

use crate::description::{Description, Matrix, factor};
use crate::handle::{Handle, given};
use crate::short;
use crate::status::{Status, status_of};

/// Runs any GEMM. On a GPU it returns once the work is queued, and the memory must last until that has finished.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn static_gemm_run(handle: Option<&Handle>, description: Option<&Description>) -> Status {
    status_of(|| {
        let handle = given(handle, "handle")?;
        // SAFETY: the caller vouches for the addresses.
        unsafe { given(description, "description")?.run(handle) }
    })
}

/// The factors are given by their addresses, and each matrix with its leading dimension.
#[inline(always)]
unsafe fn plain<T: AnyInput<Accumulator = T> + Output<T>>(
    handle: Option<&Handle>,
    modes: [c_int; 3],
    size: [i64; 3],
    [alpha, beta]: [*const T; 2],
    matrices: [(*const T, i64); 3],
) -> Status {
    // SAFETY: the caller vouches for the addresses.
    unsafe {
        let factors = [factor(alpha.cast(), 1.0), factor(beta.cast(), 0.0)];
        if let Some(handle) = handle
            && short::ran(&handle.device, modes, size, factors, matrices)
        {
            return Status::Success;
        }
        std::hint::cold_path();
        let ([order, op_a, op_b], [m, n, k], [(a, lda), (b, ldb), (c, ldc)]) = (modes, size, matrices);
        in_general(handle, order, op_a, op_b, m, n, k, factors[0], a, lda, b, ldb, factors[1], c, ldc)
    }
}

/// Its arguments come singly, so that the short way writes none to memory for it.
#[inline(never)]
#[rustfmt::skip]
unsafe fn in_general<T: AnyInput + Output<T>>(
    handle: Option<&Handle>, order: c_int, op_a: c_int, op_b: c_int, m: i64, n: i64, k: i64, alpha: T,
    a: *const T, lda: i64, b: *const T, ldb: i64, beta: T, c: *const T, ldc: i64,
) -> Status {
    status_of(|| {
        let (handle, factors) = (given(handle, "handle")?, [(&raw const alpha).cast(), (&raw const beta).cast()]);
        let matrices = [Matrix::single(a, lda), Matrix::single(b, ldb), Matrix::single(c, ldc)];
        let description = Description::plain([order, op_a, op_b], [m, n, k], factors, matrices);
        // SAFETY: the caller vouches for the addresses.
        unsafe { description.run_as::<T, T>(&handle.device, &handle.stream, handle.precision) }
    })
}

/// C = alpha op(A) op(B) + beta C, with the arguments of `cblas_sgemm` but our own enums. It runs as `static_gemm_run`.
#[unsafe(no_mangle)]
#[rustfmt::skip]
pub unsafe extern "C" fn static_gemm_sgemm(
    handle: Option<&Handle>, order: c_int, op_a: c_int, op_b: c_int, m: i64, n: i64, k: i64, alpha: f32,
    a: *const f32, lda: i64, b: *const f32, ldb: i64, beta: f32, c: *mut f32, ldc: i64,
) -> Status {
    // SAFETY: the caller vouches for the addresses.
    unsafe { plain::<f32>(handle, [order, op_a, op_b], [m, n, k], [&alpha, &beta], [(a, lda), (b, ldb), (c, ldc)]) }
}

/// The same for `double`.
#[unsafe(no_mangle)]
#[rustfmt::skip]
pub unsafe extern "C" fn static_gemm_dgemm(
    handle: Option<&Handle>, order: c_int, op_a: c_int, op_b: c_int, m: i64, n: i64, k: i64, alpha: f64,
    a: *const f64, lda: i64, b: *const f64, ldb: i64, beta: f64, c: *mut f64, ldc: i64,
) -> Status {
    // SAFETY: the caller vouches for the addresses.
    unsafe { plain::<f64>(handle, [order, op_a, op_b], [m, n, k], [&alpha, &beta], [(a, lda), (b, ldb), (c, ldc)]) }
}

/// The same for complex `float`. Alpha and beta are on the host.
#[unsafe(no_mangle)]
#[rustfmt::skip]
pub unsafe extern "C" fn static_gemm_cgemm(
    handle: Option<&Handle>, order: c_int, op_a: c_int, op_b: c_int, m: i64, n: i64, k: i64, alpha: *const c_void,
    a: *const c_void, lda: i64, b: *const c_void, ldb: i64, beta: *const c_void, c: *mut c_void, ldc: i64,
) -> Status {
    let matrices = [(a.cast(), lda), (b.cast(), ldb), (c.cast_const().cast(), ldc)];
    // SAFETY: the caller vouches for the addresses.
    unsafe { plain::<Complex<f32>>(handle, [order, op_a, op_b], [m, n, k], [alpha.cast(), beta.cast()], matrices) }
}

/// The same for complex `double`.
#[unsafe(no_mangle)]
#[rustfmt::skip]
pub unsafe extern "C" fn static_gemm_zgemm(
    handle: Option<&Handle>, order: c_int, op_a: c_int, op_b: c_int, m: i64, n: i64, k: i64, alpha: *const c_void,
    a: *const c_void, lda: i64, b: *const c_void, ldb: i64, beta: *const c_void, c: *mut c_void, ldc: i64,
) -> Status {
    let matrices = [(a.cast(), lda), (b.cast(), ldb), (c.cast_const().cast(), ldc)];
    // SAFETY: the caller vouches for the addresses.
    unsafe { plain::<Complex<f64>>(handle, [order, op_a, op_b], [m, n, k], [alpha.cast(), beta.cast()], matrices) }
}
