//! GEMMs whose types and dimensions are checked, and whose kernels are shortlisted, at compile time.

mod config;
mod gemm;
mod matrix;

pub use gemm::{Declared, Inferred, SGemm};
pub use matrix::{ColMajor, DYN, Operand, OperandMut, Order, RowMajor, SMat, SMatMut, Vector};
