//! The geometry of the Hopper kernel, and of the copies that feed it.

use super::{ConfigError, KernelConfig, KernelRefusal, Step};
use crate::{Batching, Chip, MatrixUnit, Problem, Type};

/// What follows from a Hopper config. Arrays of two are for A, then B.
///
/// Shared memory holds the stages, then each warpgroup's two output buffers, then the barriers.
#[derive(Clone, Copy, Debug)]
pub struct HopperShape {
    /// The type that the tensor cores read.
    pub operand: Type,
    /// The parts that each input is split into.
    pub planes: u32,
    /// The tile's m, n and k in that type. A product of c32 is a real one with twice the m and k.
    pub tile: [u32; 3],
    /// The elements in a line. Operands whose lines do not run along k are loaded in squares of this many lines.
    pub square: u32,
    /// The rows of real sums in a tile: a complex row has two.
    pub sum_rows: u32,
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
    /// The rows of one `wgmma`.
    pub const ROWS: u32 = 64;
    /// The largest cluster that every card can launch.
    pub const MAX_CLUSTER: u32 = 8;
    /// The least k at which emulated f32 keeps plain f32's error bound.
    pub const MIN_EMULATED_K: u64 = 64;
    /// The most blocks that the pack kernel has when it splits f32. Each leaves one word of doubt.
    pub const MAX_DOUBTS: u32 = 1056;

    /// Works out the shape, or says which rule the config breaks.
    pub fn new(config: &KernelConfig, chip: &Chip) -> Result<Self, ConfigError> {
        let fnuz = matches!(config.input, Type::F8E4M3Fnuz | Type::F8E5M2Fnuz);
        if chip.matrix != MatrixUnit::Hopper || fnuz {
            return Err(ConfigError::Instruction { step: Step::Matrix, input: config.input, target: chip.target });
        }
        let (operand, planes) = if config.emulates() { (Type::Bf16, 3) } else { (config.input, 1) };
        let ([m, n, k], [cluster_m, _]) = (config.tile.map(u32::from), config.cluster.map(u32::from));
        let sum_rows = m << u32::from(config.input.is_complex());
        let (m, k) = if config.input == Type::C32 { (2 * m, 2 * k) } else { (m, k) };
        let (consumers, square) = (u32::from(config.waves[0]), Self::LINE_BYTES / operand.bytes());
        let sum_words = operand.bytes().min(8).div_ceil(4);
        let registers = sum_rows / consumers.max(1) * n / 128 * sum_words + if config.promotes() { n / 2 } else { 0 };
        let transposes = config.layout.transposes();
        let rule = ConfigError::unless;
        rule(!matches!(config.step, Step::Fma | Step::Dot), "a hopper kernel's `step` is matrix, bf16x3 or tf32")?;
        rule(matches!(config.waves, [1 | 2, 1]), "a hopper kernel's `waves` are [1, 1] or [2, 1]")?;
        rule(matches!(config.cluster, [1 | 2, 1 | 2]), "each size in `cluster` is 1 or 2")?;
        rule(sum_words == 1 || config.cluster == [1, 1], "f64 and c64 kernels have no `cluster`")?;
        rule((2..=32).contains(&config.stages), "a hopper kernel has 2 to 32 `stages`")?;
        rule(k == square, "the tile's k must be 128 for 8-bit types, 32 for c32, 16 for f64, 8 for c64, or else 64")?;
        let slabs = [1, 2].map(|slabs| slabs * consumers * Self::ROWS);
        rule(slabs.contains(&sum_rows), "each warpgroup takes 64 or 128 of the tile's m, or half that if complex")?;
        rule(
            n <= 256 && n.is_multiple_of(8 * cluster_m),
            "the tile's n is at most 256, and a multiple of 8 (16 if shared)",
        )?;
        rule(
            operand != Type::I8 || n <= 32 || n.is_multiple_of(16),
            "above 32, the n of an i8 tile is a multiple of 16",
        )?;
        rule(registers <= 200, "the tile's sums do not fit in registers: make it smaller")?;
        rule(operand.bytes() > 1 || transposes == Some([true, false]), "8-bit hopper kernels need `layout: TN`")?;

        let b_lines = if matches!(transposes, Some([_, false])) { n } else { n.next_multiple_of(square) };
        let plane_bytes = [m, b_lines].map(|lines| lines * Self::LINE_BYTES);
        let stage_bytes = planes * (plane_bytes[0] + plane_bytes[1]);
        let mut widths = (1..=8 / sum_words).rev().map(|eights| 8 * eights);
        let chunk_columns = widths.find(|columns| n.is_multiple_of(*columns)).unwrap_or(8);
        let buffer_bytes = if config.input.outputs()[0].bytes() == 2 { chunk_columns * Self::LINE_BYTES } else { 0 };
        let stages = u32::from(config.stages);
        rule(
            stages * stage_bytes >= sum_rows * n * 4 * sum_words,
            "the `stages` must be enough to hold the tile's sums",
        )?;
        let barriers_at = stages * stage_bytes + 2 * consumers * buffer_bytes;
        // One warp loads. Beside two warpgroups it needs one of its own, whose registers it can give them.
        let threads = if consumers == 2 { 384 } else { 160 };
        Ok(Self {
            operand,
            planes,
            tile: [m, n, k],
            square,
            sum_rows,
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
    #[inline(always)]
    pub const fn packed(&self, problem: &Problem, side: usize) -> Option<PackedOperand> {
        let ([mut length, mut lines], aligned, stride) = match side {
            0 => (problem.stored_a(), problem.aligned_a, problem.stride_a),
            _ => (problem.stored_b(), problem.aligned_b, problem.stride_b),
        };
        if aligned && !self.emulates() {
            return None;
        }
        // Along m and k, eight real parts alternate with eight imaginary ones.
        if self.input.is(Type::C32) {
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
#[inline(always)]
pub(super) const fn accepts(config: &KernelConfig, problem: &Problem) -> Result<(), KernelRefusal> {
    if problem.batching.is(Batching::Pointers) {
        return Err(KernelRefusal::PointerBatch);
    }
    let least_k = if config.emulates() && config.step.is(Step::Matrix) { HopperShape::MIN_EMULATED_K } else { 1 };
    if problem.k < least_k {
        return Err(KernelRefusal::ShortK(least_k));
    }
    let steps = problem.lda | problem.ldb | problem.ldd | problem.stride_a | problem.stride_b | problem.stride_d;
    if (problem.m | problem.n | problem.k | problem.batch) >> 29 != 0 || steps >> 38 != 0 {
        return Err(KernelRefusal::TooLarge);
    }
    Ok(())
}
