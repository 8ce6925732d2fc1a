//! The signatures of rocBLAS's GEMM functions.

use std::ffi::{c_int, c_void};

use static_gemm::Type;

use super::call::{Call, types_of};
use super::{RocHandle, RocStatus, status};
use crate::description::Matrix;

type Address = *const c_void;

/// The plain, batched or strided form, for one type.
macro_rules! typed {
    ($name:ident, $type:ident, pointers: $pointers:literal $(, strides: $stride_a:ident $stride_b:ident $stride_c:ident)? $(, count: $count:ident)?) => {
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name(
            handle: Option<&RocHandle>, op_a: c_int, op_b: c_int, m: c_int, n: c_int, k: c_int, alpha: Address,
            a: Address, lda: c_int, $($stride_a: i64,)? b: Address, ldb: c_int, $($stride_b: i64,)? beta: Address,
            c: Address, ldc: c_int, $($stride_c: i64,)? $($count: c_int)?
        ) -> RocStatus {
            let strides = [$([$stride_a, $stride_b, $stride_c, $stride_c],)? [0; 4]][0];
            let matrices = matrices([(a, lda), (b, ldb), (c, ldc), (c, ldc)], strides, $pointers);
            let (batch, types) = ([$($count,)? 1][0], Some([Type::$type; 3]));
            let call = Call { ops: [op_a, op_b], size: [m, n, k], batch, factors: [alpha, beta], matrices, types };
            // SAFETY: the caller vouches for the addresses.
            status(unsafe { call.run(handle) })
        }
    };
    ($($type:ident: $plain:ident $batched:ident $strided:ident;)*) => {$(
        typed!($plain, $type, pointers: false);
        typed!($batched, $type, pointers: true, count: count);
        typed!($strided, $type, pointers: false, strides: stride_a stride_b stride_c, count: count);
    )*};
}

/// The same three forms, with their types as arguments. Our own selection stands in for the last three.
macro_rules! extended {
    ($name:ident, pointers: $pointers:literal $(, strides: $stride_a:ident $stride_b:ident $stride_c:ident $stride_d:ident)? $(, count: $count:ident)?) => {
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name(
            handle: Option<&RocHandle>, op_a: c_int, op_b: c_int, m: c_int, n: c_int, k: c_int, alpha: Address,
            a: Address, type_a: c_int, lda: c_int, $($stride_a: i64,)?
            b: Address, type_b: c_int, ldb: c_int, $($stride_b: i64,)? beta: Address,
            c: Address, type_c: c_int, ldc: c_int, $($stride_c: i64,)?
            d: Address, type_d: c_int, ldd: c_int, $($stride_d: i64,)?
            $($count: c_int,)? compute: c_int, _algorithm: c_int, _solution: i32, flags: u32,
        ) -> RocStatus {
            let strides = [$([$stride_a, $stride_b, $stride_c, $stride_d],)? [0; 4]][0];
            let matrices = matrices([(a, lda), (b, ldb), (c, ldc), (d, ldd)], strides, $pointers);
            let types = types_of([type_a, type_b, type_c, type_d, compute]).filter(|_| flags & REFUSED_FLAGS == 0);
            let batch = [$($count,)? 1][0];
            let call = Call { ops: [op_a, op_b], size: [m, n, k], batch, factors: [alpha, beta], matrices, types };
            // SAFETY: the caller vouches for the addresses.
            status(unsafe { call.run(handle) })
        }
    };
}

/// The flags that are more than hints: old releases' packed i8, and asking only whether a solution index is valid.
const REFUSED_FLAGS: u32 = 0x1 | 0x8;

fn matrices(places: [(Address, c_int); 4], strides: [i64; 4], pointers: bool) -> [Matrix; 4] {
    [0, 1, 2, 3].map(|at| Matrix { data: places[at].0, ld: places[at].1.into(), stride: strides[at], pointers })
}

typed! {
    F16: rocblas_hgemm rocblas_hgemm_batched rocblas_hgemm_strided_batched;
    F32: rocblas_sgemm rocblas_sgemm_batched rocblas_sgemm_strided_batched;
    F64: rocblas_dgemm rocblas_dgemm_batched rocblas_dgemm_strided_batched;
    C32: rocblas_cgemm rocblas_cgemm_batched rocblas_cgemm_strided_batched;
    C64: rocblas_zgemm rocblas_zgemm_batched rocblas_zgemm_strided_batched;
}

extended!(rocblas_gemm_ex, pointers: false);
extended!(rocblas_gemm_batched_ex, pointers: true, count: count);
extended!(rocblas_gemm_strided_batched_ex, pointers: false, strides: stride_a stride_b stride_c stride_d, count: count);
