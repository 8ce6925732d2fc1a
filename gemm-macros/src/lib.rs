//! The procedural macros of `static-gemm`.
