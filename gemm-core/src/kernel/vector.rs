//! The geometry of the portable kernel's `vector` step, for OpenCL on a CPU.

use super::{ConfigError, KernelConfig};
use crate::{Chip, Target};

/// What follows from a config with the `vector` step. One work-item has the whole tile, in private memory.
///
/// That memory holds the sums, then A's part of one step along k, then B's.
#[derive(Clone, Copy, Debug)]
pub struct VectorShape {
    /// The sums in a vector. Of complex ones, all the real parts come before the imaginary ones.
    pub lanes: u32,
    /// The rows and columns of sums that registers hold.
    pub panel: [u32; 2],
    /// Where A and B are.
    pub operand_at: [u32; 2],
    /// Bytes between the stored columns of B, if those run along k and if they do not.
    pub b_column_bytes: [u32; 2],
    /// The private memory of a work-item.
    pub private_bytes: u32,
}

impl VectorShape {
    /// The size of a vector. A compiler cuts it up for narrower registers.
    pub const BYTES: u32 = 64;

    /// Private memory is on the stack of one of the driver's threads.
    const MAX_PRIVATE_BYTES: u32 = 512 << 10;

    /// Works out the shape, or says which rule the config breaks.
    pub fn new(config: &KernelConfig, chip: &Chip) -> Result<Self, ConfigError> {
        let rule = ConfigError::unless;
        rule(chip.target == Target::OpenClCpu, "`step: vector` is for the target opencl_cpu")?;
        rule(config.stages == 1, "with `step: vector` there are no `stages`")?;
        let ([m, n, k], [vectors, columns]) = (config.tile.map(u32::from), config.waves.map(u32::from));
        rule(m.max(n).max(k) <= 4096, "the sizes in `tile` must be at most 4096")?;
        rule(vectors * columns <= 32, "with `step: vector`, the product of `waves` must be at most 32")?;
        let size = config.input.accumulator().bytes();
        let lanes = Self::BYTES / size;
        let panel = [vectors * lanes, columns];
        rule(
            m.is_multiple_of(panel[0]) && n.is_multiple_of(columns),
            "with `step: vector`, `tile` must be a multiple of `waves`, whose first size counts vectors of 64 bytes",
        )?;
        // An odd number of cache lines keeps the columns from meeting in a few of the cache's sets.
        let b_column_bytes = [k, n].map(|length| (length * size).next_multiple_of(64) | 64);
        let operand_at = [m * n * size, m * (n + k) * size];
        let private_bytes = operand_at[1] + (n * b_column_bytes[0]).max(k * b_column_bytes[1]);
        rule(
            private_bytes <= Self::MAX_PRIVATE_BYTES,
            "the sums and one step's A and B must fit 512 KiB: use a smaller `tile`",
        )?;
        Ok(Self { lanes, panel, operand_at, b_column_bytes, private_bytes })
    }
}
