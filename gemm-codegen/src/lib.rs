//! The kernel generator of `static-gemm`, and the driver of the compilers that turn its output into code objects.
//!
//! A kernel is a Rust function that records itself in a builder. The printer writes that record as HIP, CUDA or
//! OpenCL C.

mod builder;
mod bytes;
mod isa;
mod kernels;
mod number;
mod print;
mod toolchain;

use static_gemm_core::kernel::ConfigError;
use static_gemm_core::{Chip, KernelConfig};
pub use toolchain::{CompileError, Compiled, Recipe, Toolchain};

/// The source of the kernel that `config` describes: HIP for an AMD chip, CUDA for an NVIDIA one, or OpenCL C.
pub fn source(config: &KernelConfig, chip: &'static Chip) -> Result<String, ConfigError> {
    let builder = builder::Builder::new(chip);
    kernels::record(&builder, config)?;
    Ok(print::source(&builder.finish(), &config.to_string(), config.block(chip)?, chip.target))
}
