//! `static-gemm` for C: the functions of `include/static_gemm.h` and, by feature, those of BLAS and rocBLAS
//! and of `include/static_gemm_opencl.h`.

#![allow(clippy::too_many_arguments, reason = "GEMM has that many")]

#[cfg(feature = "blas")]
mod blas;
mod description;
mod gemm;
mod handle;
#[cfg(feature = "opencl")]
mod opencl;
#[cfg(feature = "rocblas")]
mod rocblas;
mod short;
mod status;
#[cfg(feature = "blas")]
mod xerbla;
