//! The `static-gemm` command.

fn main() {}
