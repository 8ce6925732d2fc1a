//! The kernels, and the parts that they share.

mod activation;
mod epilogue;
mod hopper;
mod pack;
mod reduce;
mod streamed;
mod tile;
mod tiled;

use static_gemm_core::KernelConfig;
use static_gemm_core::kernel::{ConfigError, Family, HopperShape, Step, TiledShape, VectorShape};

use crate::builder::{Builder, Val};

type Args<'k> = static_gemm_core::kernel::args::GemmArgs<Val<'k>>;

/// Records the kernel that `config` describes.
pub fn record(k: &Builder, config: &KernelConfig) -> Result<(), ConfigError> {
    match config.family {
        Family::Tiled if config.step == Step::Vector => tiled::vector(k, config, VectorShape::new(config, k.chip)?),
        Family::Tiled => tiled::kernel(k, config, &TiledShape::new(config, k.chip)?),
        Family::Hopper => hopper::kernel(k, config, &HopperShape::new(config, k.chip)?),
        Family::Streamed => streamed::kernel(k, config),
        Family::Reduce => reduce::kernel(k, config),
        Family::Pack => pack::kernel(k, config),
        _ => return Err(ConfigError::Rule("the CPU's kernels are part of the library, and are not generated")),
    }
    Ok(())
}
