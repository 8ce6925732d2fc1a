//! The geometry of the Hopper kernel, and of the copies that feed it.

use super::{ConfigError, KernelConfig, KernelRefusal, Step};
use crate::{Batching, Chip, MatrixUnit, Problem, Type};

/// What follows from a Hopper config. Arrays of two are for A, then B.
///
/// Shared memory holds the stages, then each warpgroup's two output buffers, then the barriers.
#[derive(Clone, Copy, Debug)]
pub struct HopperShape {
    /// The type that `wgmma` reads.
    pub operand: Type,
    /// The parts that each input is split into.
    pub planes: u32,
    /// The tile's m, n and k as `wgmma` sees them. A complex product is a real one with twice the m and k.
    pub tile: [u32; 3],
    /// The warpgroups that multiply.
    pub consumers: u32,
    /// The threads of a block.
    pub threads: u32,
    /// The room for one plane of each operand's tile.
    pub plane_bytes: [u32; 2],
    /// The size of a stage.
    pub stage_bytes: u32,
    /// The columns of D that the epilogue takes at a time.
    pub chunk_columns: u32,
    /// The size of an output buffer. Only 16-bit outputs pass through them.
    pub buffer_bytes: u32,
    /// Where the barriers start.
    pub barriers_at: u32,
    /// The shared memory of a block.
    pub shared_bytes: u32,
}

impl HopperShape {
    /// The length of a line of a tile in shared memory, and the period of its swizzle.
    pub const LINE_BYTES: u32 = 128;
    /// The rows of one `wgmma`, which are also the 16-bit elements of a line.
    pub const ROWS: u32 = 64;
    /// The largest cluster that every card can launch.
    pub const MAX_CLUSTER: u32 = 8;
    /// The least k at which emulated f32 keeps plain f32's error bound.
    pub const MIN_EMULATED_K: u64 = 64;
    /// The most blocks that the pack kernel has when it splits f32. Each leaves one word of doubt.
    pub const MAX_DOUBTS: u32 = 1056;

    /// Works out the shape, or says which rule the config breaks.
    pub fn new(config: &KernelConfig, chip: &Chip) -> Result<Self, ConfigError> {
        let known = matches!(config.input, Type::F16 | Type::Bf16 | Type::I8 | Type::F8E4M3 | Type::F8E5M2);
        if chip.matrix != MatrixUnit::Hopper || !(known || config.emulates()) {
            return Err(ConfigError::Instruction { step: Step::Matrix, input: config.input, target: chip.target });
        }
        let (operand, planes) = if config.emulates() { (Type::Bf16, 3) } else { (config.input, 1) };
        let fold = 1 + u32::from(config.input.is_complex());
        let ([m, n, k], [cluster_m, cluster_n]) = (config.tile.map(u32::from), config.cluster.map(u32::from));
        let (m, k, consumers) = (m * fold, k * fold, u32::from(config.waves[0]));
        let rule = ConfigError::unless;
        rule(config.step == Step::Matrix, "a hopper kernel needs `step: matrix`")?;
        rule(matches!(config.waves, [1 | 2, 1]), "a hopper kernel's `waves` are [1, 1] or [2, 1]")?;
        rule(matches!(config.cluster, [1 | 2, 1 | 2]), "each size in `cluster` is 1 or 2")?;
        rule((2..=32).contains(&config.stages), "a hopper kernel has 2 to 32 `stages`")?;
        rule(
            k * operand.bytes() == Self::LINE_BYTES,
            "the tile's k must be 64, or 128 for 8-bit types, or 32 for c32",
        )?;
        rule(
            [1, 2].map(|blocks| blocks * consumers * Self::ROWS).contains(&m),
            "each warpgroup takes 64 or 128 real rows",
        )?;
        rule(
            n <= 256 && n.is_multiple_of(8 * cluster_m),
            "the tile's n is a multiple of 8 for each block along m of the cluster, at most 256",
        )?;
        rule(m.is_multiple_of(8 * cluster_n), "the tile's m is a multiple of 8 for each block along n of the cluster")?;
        let promoted = if config.promotes() { n / 2 } else { 0 };
        rule(m / consumers * n / 128 + promoted <= 200, "the tile's sums do not fit in registers: make it smaller")?;
        let transposes = config.layout.transposes();
        rule(operand.bytes() == 2 || transposes == Some([true, false]), "8-bit hopper kernels need `layout: TN`")?;

        // A transposed B comes in squares of 64.
        let b_lines = if matches!(transposes, Some([_, false])) { n } else { n.next_multiple_of(Self::ROWS) };
        let plane_bytes = [m, b_lines].map(|lines| lines * Self::LINE_BYTES);
        let stage_bytes = planes * (plane_bytes[0] + plane_bytes[1]);
        let chunk_columns =
            (1..=8).rev().map(|eights| 8 * eights).find(|columns| n.is_multiple_of(*columns)).unwrap_or(8);
        let buffer_bytes = if config.input.outputs()[0].bytes() == 2 { chunk_columns * Self::LINE_BYTES } else { 0 };
        let stages = u32::from(config.stages);
        rule(stages * stage_bytes >= m * n * 4, "the `stages` must be large enough to hold the tile's sums")?;
        let barriers_at = stages * stage_bytes + 2 * consumers * buffer_bytes;
        // One warp loads. Beside two warpgroups it needs one of its own, whose registers it can give them.
        let threads = if consumers == 2 { 384 } else { 160 };
        Ok(Self {
            operand,
            planes,
            tile: [m, n, k],
            consumers,
            threads,
            plane_bytes,
            stage_bytes,
            chunk_columns,
            buffer_bytes,
            barriers_at,
            shared_bytes: barriers_at + 16 * stages,
        })
    }
}

/// An operand's copy in the workspace: for each matrix, for each plane, lines that start on 128 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PackedOperand {
    /// The elements in a line.
    pub length: u64,
    /// The lines of a matrix.
    pub lines: u64,
    /// Bytes between lines.
    pub line_bytes: u64,
    /// The matrices: 1 if the batch shares one.
    pub matrices: u64,
    /// The size of all planes together.
    pub bytes: u64,
}

impl KernelConfig {
    /// Whether each tile's product is added to the sums outside the tensor cores, which truncate as they add.
    pub const fn promotes(&self) -> bool {
        self.emulates() || self.input.is_f8()
    }

    /// The copy that a Hopper kernel needs of A (side 0) or B (side 1), if it cannot load the original.
    pub const fn packed(&self, problem: &Problem, side: usize) -> Option<PackedOperand> {
        let ([mut length, mut lines], aligned, stride) = match side {
            0 => (problem.stored_a(), problem.aligned_a, problem.stride_a),
            _ => (problem.stored_b(), problem.aligned_b, problem.stride_b),
        };
        if aligned && !self.emulates() {
            return None;
        }
        // Along m and k, eight real parts alternate with eight imaginary ones.
        if self.input.is_complex() {
            let b_transposed = problem.op_b.transposes();
            if side == 0 || !b_transposed {
                length = length.div_ceil(8).saturating_mul(16);
            }
            if side == 0 || b_transposed {
                lines = lines.div_ceil(8).saturating_mul(16);
            }
        }
        let (element_bytes, planes) = if self.emulates() { (2, 3) } else { (self.input.bytes() as u64, 1) };
        let line_bytes = length.saturating_mul(element_bytes).div_ceil(128).saturating_mul(128);
        let matrices = if stride == 0 { 1 } else { problem.batch };
        let bytes = line_bytes.saturating_mul(lines).saturating_mul(matrices).saturating_mul(planes);
        Some(PackedOperand { length, lines, line_bytes, matrices, bytes })
    }
}

/// The limits of tensor maps, and of emulation.
pub(super) const fn accepts(config: &KernelConfig, problem: &Problem) -> Result<(), KernelRefusal> {
    if problem.batching.is(Batching::Pointers) {
        return Err(KernelRefusal::PointerBatch);
    }
    let least_k = if config.emulates() { HopperShape::MIN_EMULATED_K } else { 1 };
    if problem.k < least_k {
        return Err(KernelRefusal::ShortK(least_k));
    }
    let steps = problem.lda | problem.ldb | problem.ldd | problem.stride_a | problem.stride_b | problem.stride_d;
    if (problem.m | problem.n | problem.k | problem.batch) >> 29 != 0 || steps >> 38 != 0 {
        return Err(KernelRefusal::TooLarge);
    }
    Ok(())
}
