//! The GEMM functions of `static_gemm.h`.

use std::ffi::{c_int, c_void};

use static_gemm::{AnyInput, Complex, Output};

use crate::description::{Description, Matrix};
use crate::handle::{Handle, given};
use crate::status::{Status, status_of};

/// Runs any GEMM. On a GPU it returns once the work is queued, and the memory must last until that has finished.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn static_gemm_run(handle: Option<&Handle>, description: Option<&Description>) -> Status {
    status_of(|| {
        let handle = given(handle, "handle")?;
        // SAFETY: the caller vouches for the addresses.
        unsafe { given(description, "description")?.run(&handle.device, &handle.stream) }
    })
}

#[inline(always)]
unsafe fn plain<T: AnyInput + Output<T>>(
    handle: Option<&Handle>,
    modes: [c_int; 3],
    size: [i64; 3],
    factors: [*const c_void; 2],
    matrices: [Matrix; 3],
) -> Status {
    status_of(
        #[inline(always)]
        move || {
            let handle = given(handle, "handle")?;
            // SAFETY: the caller vouches for the addresses.
            unsafe { Description::plain(modes, size, factors, matrices).run_as::<T, T>(&handle.device, &handle.stream) }
        },
    )
}

/// C = alpha op(A) op(B) + beta C, with the arguments of `cblas_sgemm` but our own enums. It runs as `static_gemm_run`.
#[unsafe(no_mangle)]
#[rustfmt::skip]
pub unsafe extern "C" fn static_gemm_sgemm(
    handle: Option<&Handle>, order: c_int, op_a: c_int, op_b: c_int, m: i64, n: i64, k: i64, alpha: f32,
    a: *const f32, lda: i64, b: *const f32, ldb: i64, beta: f32, c: *mut f32, ldc: i64,
) -> Status {
    let matrices = [Matrix::single(a, lda), Matrix::single(b, ldb), Matrix::single(c, ldc)];
    let factors = [(&raw const alpha).cast(), (&raw const beta).cast()];
    // SAFETY: the caller vouches for the addresses.
    unsafe { plain::<f32>(handle, [order, op_a, op_b], [m, n, k], factors, matrices) }
}

/// The same for `double`.
#[unsafe(no_mangle)]
#[rustfmt::skip]
pub unsafe extern "C" fn static_gemm_dgemm(
    handle: Option<&Handle>, order: c_int, op_a: c_int, op_b: c_int, m: i64, n: i64, k: i64, alpha: f64,
    a: *const f64, lda: i64, b: *const f64, ldb: i64, beta: f64, c: *mut f64, ldc: i64,
) -> Status {
    let matrices = [Matrix::single(a, lda), Matrix::single(b, ldb), Matrix::single(c, ldc)];
    let factors = [(&raw const alpha).cast(), (&raw const beta).cast()];
    // SAFETY: the caller vouches for the addresses.
    unsafe { plain::<f64>(handle, [order, op_a, op_b], [m, n, k], factors, matrices) }
}

/// The same for complex `float`. Alpha and beta are on the host.
#[unsafe(no_mangle)]
#[rustfmt::skip]
pub unsafe extern "C" fn static_gemm_cgemm(
    handle: Option<&Handle>, order: c_int, op_a: c_int, op_b: c_int, m: i64, n: i64, k: i64, alpha: *const c_void,
    a: *const c_void, lda: i64, b: *const c_void, ldb: i64, beta: *const c_void, c: *mut c_void, ldc: i64,
) -> Status {
    let matrices = [Matrix::single(a, lda), Matrix::single(b, ldb), Matrix::single(c, ldc)];
    // SAFETY: the caller vouches for the addresses.
    unsafe { plain::<Complex<f32>>(handle, [order, op_a, op_b], [m, n, k], [alpha, beta], matrices) }
}

/// The same for complex `double`.
#[unsafe(no_mangle)]
#[rustfmt::skip]
pub unsafe extern "C" fn static_gemm_zgemm(
    handle: Option<&Handle>, order: c_int, op_a: c_int, op_b: c_int, m: i64, n: i64, k: i64, alpha: *const c_void,
    a: *const c_void, lda: i64, b: *const c_void, ldb: i64, beta: *const c_void, c: *mut c_void, ldc: i64,
) -> Status {
    let matrices = [Matrix::single(a, lda), Matrix::single(b, ldb), Matrix::single(c, ldc)];
    // SAFETY: the caller vouches for the addresses.
    unsafe { plain::<Complex<f64>>(handle, [order, op_a, op_b], [m, n, k], [alpha, beta], matrices) }
}
