//! GEMM with the kernels and the choice among them compiled into your program.
