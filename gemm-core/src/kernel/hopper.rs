//! The geometry of the Hopper kernel.

use super::args::HopperArgs;
use super::work::divided_up;
use super::{ConfigError, Family, KernelConfig, KernelRefusal, Layout, Split, Step};
use crate::{Batching, Chip, MatrixUnit, Problem, Type};

/// What follows from a Hopper config. Arrays of two are for A, then B.
///
/// Shared memory holds the stages, then each warpgroup's two output buffers, then the barriers.
/// A kernel with several `widths` fits its boxes and stages to each launch; one with a single width has them fixed.
#[derive(Clone, Copy, Debug)]
pub struct HopperShape {
    /// The type that the tensor cores read.
    pub operand: Type,
    /// The parts that each input is split into.
    pub planes: u32,
    /// The tile's m, n and k in that type. An emulated product of c32 is a real one with twice the m and k.
    pub tile: [u32; 3],
    /// The elements in a line. Operands whose lines do not run along k are loaded in squares of this many lines.
    pub square: u32,
    /// The rows of real sums in a tile: a complex row has two.
    pub sum_rows: u32,
    /// The warpgroups that share a tile.
    pub consumers: u32,
    /// The warpgroups that multiply.
    pub warpgroups: u32,
    /// The slabs of [`HopperShape::ROWS`] that each has of a tile.
    pub slabs: u32,
    /// The least of the tile's widths.
    pub narrowest: u32,
    /// The difference between one width and the next.
    pub width_step: u32,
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
    /// The chunks of C that a stage holds for each warpgroup. With none, the kernel has no map of C.
    pub addends_per_stage: u32,
    /// Where the barriers start.
    pub barriers_at: u32,
    /// Where warpgroups that take turns leave their positions in the ring.
    pub turns_at: u32,
    /// The shared memory of a block.
    pub shared_bytes: u32,
    /// That of a compute unit.
    unit_bytes: u32,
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

    /// The most stages in a ring.
    pub const MAX_STAGES: u32 = 32;

    /// Works out the shape, or says which rule the config breaks.
    pub fn new(config: &KernelConfig, chip: &Chip) -> Result<Self, ConfigError> {
        let fnuz = matches!(config.input, Type::F8E4M3Fnuz | Type::F8E5M2Fnuz);
        if chip.matrix != MatrixUnit::Hopper || fnuz {
            return Err(ConfigError::Instruction { step: Step::Matrix, input: config.input, target: chip.target });
        }
        let (operand, planes) = (if config.emulates() { Type::Bf16 } else { config.input }, config.planes());
        let ([m, n, k], [cluster_m, _]) = (config.tile.map(u32::from), config.cluster.map(u32::from));
        let sum_rows = m << u32::from(config.input.is_complex());
        let (m, k) = if config.input == Type::C32 && config.emulates() { (2 * m, 2 * k) } else { (m, k) };
        let (consumers, square) = (u32::from(config.waves[0]), Self::LINE_BYTES / operand.bytes());
        let (warpgroups, slabs) = (consumers * u32::from(config.turns), sum_rows / consumers.max(1) / Self::ROWS);
        let sum_words = if config.uses_wgmma() { 1 } else { 2 };
        let registers = (slabs * sum_words + u32::from(config.promotes())) * n / 2;
        let (fits_launch, width_step) = (config.widths > 1, config.width_step());
        let narrowest = config.narrowest();
        let rule = ConfigError::unless;
        rule(
            matches!(config.step, Step::Matrix | Step::Bf16x3 | Step::Tf32 | Step::F64),
            "a hopper kernel's `step` is matrix, bf16x3, tf32 or f64",
        )?;
        rule(matches!(config.waves, [1..=3, 1]), "a hopper kernel's `waves` are [1, 1], [2, 1] or [3, 1]")?;
        rule(matches!((config.turns, consumers), (1, _) | (2, 1)), "`turns` is 1, or 2 with `waves: [1, 1]`")?;
        rule(matches!(config.cluster, [1 | 2, 1 | 2]), "each size in `cluster` is 1 or 2")?;
        rule(config.uses_wgmma() || config.cluster == [1, 1], "kernels that multiply in f64 have no `cluster`")?;
        rule((2..=Self::MAX_STAGES).contains(&config.stages.into()), "a hopper kernel has 2 to 32 `stages`")?;
        rule(
            k == square,
            "the tile's k must be 128 bytes of the type, but 64 for f32 and 32 for c32 with `step` matrix or bf16x3",
        )?;
        rule(
            matches!(slabs, 1 | 2) && sum_rows == slabs * consumers * Self::ROWS,
            "each warpgroup takes 64 or 128 of the tile's m, or half that if complex",
        )?;
        rule(
            n <= 256 && n.is_multiple_of(8 * cluster_m),
            "the tile's n is at most 256, and a multiple of 8 (16 if shared)",
        )?;
        rule(
            operand != Type::I8 || n <= 32 || n.is_multiple_of(16),
            "above 32, the n of an i8 tile is a multiple of 16",
        )?;
        rule(config.widths > 0 && narrowest > 0, "`widths` must be at least 1, and leave the narrowest some columns")?;
        rule(!fits_launch || n.is_multiple_of(width_step), "with `widths`, an n above 128 is a multiple of 16")?;
        let most_registers = if warpgroups == 3 { 112 } else { 200 };
        rule(registers <= most_registers, "the tile's sums do not fit in registers: make it smaller")?;

        let b_along_k = matches!(config.loaded_layout().transposes(), Some([_, false]));
        let plane_bytes =
            [m, if b_along_k { n } else { n.next_multiple_of(square) }].map(|lines| lines * Self::LINE_BYTES);
        let (stages, stage_bytes) = (u32::from(config.stages), planes * (plane_bytes[0] + plane_bytes[1]));
        let is_crowded = fits_launch && !config.promotes() && registers + 64 > most_registers;
        let mut chunk_widths = (1..=(8 / sum_words) >> u32::from(is_crowded)).rev().map(|eights| 8 * eights);
        let chunk_columns = chunk_widths.find(|columns| n.is_multiple_of(*columns)).unwrap_or(8);
        let buffer_bytes = if config.input.outputs()[0].bytes() == 2 { chunk_columns * Self::LINE_BYTES } else { 0 };
        rule(
            !config.sums_in_cluster() || stages * stage_bytes >= sum_rows * n * 4 * sum_words,
            "the `stages` must be enough to hold the tile's sums",
        )?;
        let least_stage_bytes = plane_bytes[0] + narrowest * Self::LINE_BYTES;
        let addends_per_stage = least_stage_bytes.checked_div(consumers * buffer_bytes).filter(|_| fits_launch);
        let barriers_at = stages * stage_bytes + 2 * warpgroups * buffer_bytes;
        let turns_at = barriers_at + 16 * if fits_launch { Self::MAX_STAGES } else { stages };
        Ok(Self {
            operand,
            planes,
            tile: [m, n, k],
            square,
            sum_rows,
            consumers,
            warpgroups,
            slabs,
            narrowest,
            width_step,
            // One warp loads. Beside several warpgroups it needs one of its own, whose registers it can give them.
            threads: if warpgroups > 1 { 128 * (warpgroups + 1) } else { 160 },
            plane_bytes,
            stage_bytes,
            chunk_columns,
            buffer_bytes,
            addends_per_stage: addends_per_stage.unwrap_or(0),
            barriers_at,
            turns_at,
            shared_bytes: turns_at + if config.turns > 1 { 8 } else { 0 },
            unit_bytes: chip.shared_bytes,
        })
    }

    /// The shared memory to ask for so that a compute unit takes no more than this many blocks.
    #[inline]
    pub fn shared_bytes_for(&self, blocks: u32) -> u32 {
        self.shared_bytes.max(self.unit_bytes / (blocks + 1))
    }

    /// The geometry of a launch on this many compute units. It has stages for C if that can be mapped.
    #[inline]
    pub fn fitted(
        &self,
        config: &KernelConfig,
        problem: &Problem,
        split: &Split,
        units: u32,
        maps_c: bool,
    ) -> HopperArgs {
        let [m, n, _] = self.tile.map(u64::from);
        let (chunk_columns, stage_bytes) = (self.chunk_columns.into(), self.stage_bytes.into());
        let stages = config.stages.into();
        let fixed = HopperArgs {
            width: n,
            a_lines: m,
            b_lines: n,
            stages,
            stage_bytes,
            box_columns: chunk_columns,
            addend_stages: 0,
        };
        if config.widths == 1 {
            return fixed;
        }
        let width = self.width(config, problem, split, units);
        // Each block that shares a box loads whole groups of eight lines.
        let lines = |size: u64, sharers: u8| divided_up(size, 8 * u64::from(sharers)) * 8 * u64::from(sharers);
        let mut fitted = HopperArgs { width, b_lines: width.min(lines(problem.n, config.cluster[0])), ..fixed };
        if self.planes == 1 {
            let along_k = config.loads_along_k(problem, 1);
            let b_room = if along_k { width } else { width.next_multiple_of(self.square.into()) };
            fitted.a_lines = m.min(lines(problem.m, config.cluster[1]));
            fitted.stage_bytes = (m + b_room) * u64::from(Self::LINE_BYTES);
            fitted.stages = (stages * stage_bytes / fitted.stage_bytes).min(Self::MAX_STAGES.into());
        }
        // A box must not reach into the next tile.
        if problem.n > width && !width.is_multiple_of(chunk_columns) {
            fitted.box_columns = 1 << (width | chunk_columns).trailing_zeros();
        }
        if maps_c && self.addends_per_stage > 0 && !split.in_cluster {
            let chunks = divided_up(width, chunk_columns) * u64::from(self.slabs);
            let needed = divided_up(chunks, self.addends_per_stage.into());
            fitted.addend_stages = if needed <= fitted.stages { needed } else { 0 };
        }
        fitted
    }

    /// The least width at which the tiles take no more waves than the widest do.
    #[inline]
    fn width(&self, config: &KernelConfig, problem: &Problem, split: &Split, units: u32) -> u64 {
        let blocks = if split.in_cluster { split.parts as u32 } else { config.cluster_size() };
        let ([rows, columns], usable) = (config.tiles(problem), u64::from(Self::usable_units(units, blocks)));
        let column_blocks = rows * problem.batch * split.parts * u64::from(config.cluster_size());
        let columns =
            (column_blocks * columns).div_ceil(usable) * usable / column_blocks * u64::from(config.cluster[1]);
        let step = u64::from(self.width_step);
        let least = if problem.n > step { config.narrowest_of_several() } else { self.narrowest };
        (problem.n.div_ceil(columns * step) * step).max(least.into())
    }

    /// The compute units that clusters of so many blocks can fill. They come in groups, which no cluster spans.
    #[inline(always)]
    pub const fn usable_units(units: u32, blocks: u32) -> u32 {
        match blocks {
            ..=2 => units,
            4 | 8 => units - units / 11,
            _ => units - units / 6,
        }
    }
}

impl KernelConfig {
    /// Whether each tile's product is added to the sums outside the tensor cores, which truncate as they add.
    pub const fn promotes(&self) -> bool {
        self.emulates() || self.input.is_f8()
    }

    /// Whether a Hopper kernel multiplies with `wgmma`, and not from registers.
    pub const fn uses_wgmma(&self) -> bool {
        self.input.accumulator().bytes() <= 4 && !self.step.is(Step::F64) || self.emulates()
    }

    /// The parts that each input is split into.
    #[inline(always)]
    pub const fn planes(&self) -> u32 {
        match self.step {
            _ if !self.emulates() => 1,
            Step::Bf16x3 => 2,
            _ => 3,
        }
    }

    /// Whether the blocks of a cluster can sum the parts of k.
    #[inline(always)]
    pub const fn sums_in_cluster(&self) -> bool {
        self.family.is(Family::Hopper) && self.cluster_size() == 1 && self.turns == 1
    }

    /// The difference between one of a Hopper kernel's widths and the next.
    #[inline(always)]
    pub const fn width_step(&self) -> u32 {
        let is_coarse = self.tile[1] > 128 || self.cluster[0] > 1 || self.input.is(Type::I8) && self.tile[1] > 32;
        if is_coarse { 16 } else { 8 }
    }

    #[inline(always)]
    const fn narrowest(&self) -> u32 {
        (self.tile[1] as u32).saturating_sub(self.widths.saturating_sub(1) as u32 * self.width_step())
    }

    /// The least width that D is cut into. Eight columns save `wgmma` nothing, and have A loaded twice as often as 16.
    #[inline(always)]
    pub const fn narrowest_of_several(&self) -> u32 {
        let narrowest = self.narrowest();
        if narrowest < 16 && self.tile[1] >= 16 && self.uses_wgmma() { 16 } else { narrowest }
    }

    /// Whether this is a Hopper kernel whose instruction cannot transpose.
    #[inline(always)]
    pub const fn needs_lines_along_k(&self) -> bool {
        self.family.is(Family::Hopper) && (self.input.bytes() == 1 || self.step.is(Step::Tf32))
    }

    /// Whether the lines that the kernel loads of A (side 0) or B (side 1), or of its copy, run along k.
    #[inline(always)]
    pub const fn loads_along_k(&self, problem: &Problem, side: usize) -> bool {
        self.needs_lines_along_k() || problem.along_k(side)
    }

    /// The layout of the operands that the kernel itself loads, which may be copies.
    pub const fn loaded_layout(&self) -> Layout {
        if self.needs_lines_along_k() { Layout::Tn } else { self.layout }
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
