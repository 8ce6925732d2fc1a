//! The short way of the functions that take CBLAS's arguments, for small matrices on the CPU.
//!
//! It names no fault. What it declines goes to the function's general way, which checks everything again.

use std::ffi::c_int;

use static_gemm::{Device, Gemm, Input, Mat, MatMut, Output, Span, SpanMut};

use crate::description::{Op, Order};

/// Computes `C = alpha op(A) op(B) + beta C` and says so, or else does nothing. The modes are the numbers of an [`Order`]
/// and two [`Op`]s, and each matrix comes with its leading dimension.
///
/// # Safety
/// If the arguments are well formed, the matrices must be as they say.
#[inline(always)]
pub unsafe fn ran<T: Input<Accumulator = T> + Output<T>>(
    device: &Device,
    [order, op_a, op_b]: [c_int; 3],
    [m, n, k]: [i64; 3],
    [alpha, beta]: [T; 2],
    [a, b, (c, ldc)]: [(*const T, i64); 3],
) -> bool {
    // A row-major C is the column-major transpose, which is B's transpose times A's.
    let ((m, op_a, (a, lda)), (n, op_b, (b, ldb))) = match order {
        _ if order == Order::ColMajor as c_int => ((m, op_a, a), (n, op_b, b)),
        _ if order == Order::RowMajor as c_int => ((n, op_b, b), (m, op_a, a)),
        _ => return false,
    };
    // With sizes of 12 bits, less one, and leading dimensions of 32, the compiler sees that nothing below can overflow.
    let [m, n, k] = [m, n, k].map(|size| size.wrapping_sub(1) as u64);
    if (m | n | k) >> 12 != 0 || (lda | ldb | ldc) as u64 >> 32 != 0 {
        return false;
    }
    let ([m, n, k], [lda, ldb, ldc]) =
        ([m, n, k].map(|less| usize::from(less as u16) + 1), [lda, ldb, ldc].map(|ld| ld as u32));
    if a.is_null() || b.is_null() || c.is_null() || !(a.addr() | b.addr() | c.addr()).is_multiple_of(align_of::<T>()) {
        return false;
    }
    // C gives no lengths, and a GEMM touches only what its views cover.
    let len = isize::MAX as usize / size_of::<T>();
    // SAFETY: the caller's promise.
    let (a, b, c) = unsafe {
        (Span::from_raw(device, a, len), Span::from_raw(device, b, len), SpanMut::from_raw(device, c.cast_mut(), len))
    };
    // Each pair of orders gets code of its own, in which they are constants.
    macro_rules! with {
        ($order_a:ident, $order_b:ident) => {{
            let (a, b) = (Mat::$order_a(a, m, k).ld(lda as usize), Mat::$order_b(b, k, n).ld(ldb as usize));
            let (a, b) = (if op_a == ADJOINT { a.conj() } else { a }, if op_b == ADJOINT { b.conj() } else { b });
            let gemm = Gemm::new(a, b, MatMut::col_major(c, m, n).ld(ldc as usize)).alpha(alpha).beta(beta);
            // A single product of these types cannot fail, so there is nothing to drop.
            gemm.run_if_compact(device.stream()).map(std::mem::forget).is_some()
        }};
    }
    const PLAIN: c_int = Op::N as c_int;
    const TURNED: c_int = Op::T as c_int;
    const ADJOINT: c_int = Op::C as c_int;
    match (op_a, op_b) {
        (PLAIN, PLAIN) => with!(col_major, col_major),
        (PLAIN, TURNED | ADJOINT) => with!(col_major, row_major),
        (TURNED | ADJOINT, PLAIN) => with!(row_major, col_major),
        (TURNED | ADJOINT, TURNED | ADJOINT) => with!(row_major, row_major),
        _ => false,
    }
}
