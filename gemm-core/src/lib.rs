//! The vocabulary that the macros, the generator and the runtime of `static-gemm` share, and the selector.
//!
//! Nothing here allocates, and what selection needs is `const`.

#![no_std]
#![forbid(unsafe_code)]

mod lanes;
mod named;

mod element;
pub mod kernel;
mod problem;
pub mod table;
mod target;

pub use element::Type;
pub use kernel::{KernelConfig, Limits};
pub use named::UnknownName;
pub use problem::{Activation, Batching, Factor, Op, Precision, Problem};
pub use target::{Chip, Hardware, MalformedTarget, MatrixUnit, Target};
