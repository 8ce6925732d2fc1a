//! The rules of the CPU's kernel families.
//!
//! `tile` is the block of m, n and k that stays in the caches. A `direct` kernel reads what it can where it lies, and
//! a `blocked` one always packs A. With `step: dot`, vectors run along k and not down the columns of D.

use super::{ConfigError, Family, KernelConfig, KernelRates, KernelRefusal, MachineRates, Step};
use crate::{Activation, Problem, Type};

/// How a CPU kernel gets at the operands of one problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CpuRoute {
    /// Whether it computes the transpose of D, so that A and B change roles.
    pub transposed: bool,
    /// Whether it copies blocks of its left, and of its right, operand.
    pub pack: [bool; 2],
    /// Whether sums pass through scratch memory on their way to D.
    pub epilogue: bool,
    /// Whether it reads its left operand once, where it lies and in long runs, whatever its `tile`.
    pub streams: bool,
}

/// A kernel whose `tile` has a k below this is meant for streaming.
const DEEP: u16 = 128;

/// The most products of two `i8` whose sum an `f32` holds exactly.
const EXACT_I8_SUMS: u64 = 1024;

impl Problem {
    /// The largest m, n and k of a compact problem.
    pub const COMPACT: u64 = 4096;

    /// Whether weighing the CPU's kernels, and cutting the matrices into blocks, would take a large part of one
    /// product's time. The cost model gives such a problem a kernel that [`KernelConfig::is_short_way`] for it, and all
    /// of those do the same, so the runtime need not ask.
    #[inline(always)]
    pub const fn is_compact(&self) -> bool {
        let (Self { m, n, k, .. }, words) = (*self, self.input.accumulator().bytes() as u64 / 4);
        let most_k = if self.input.is(Type::I8) { EXACT_I8_SUMS } else { Self::COMPACT };
        // Past these bounds, about 15 us of arithmetic or 5 of reading, a second thread may help.
        (m | n | k) < 32
            || (m <= Self::COMPACT && n <= Self::COMPACT && k <= most_k)
                && (m * k + k * n + m * n) * words <= 1 << 16
                && m * n * k * words * (1 + self.input.is_complex() as u64) <= 1 << 18
    }

    /// The step that serves a compact problem. Inner products must be long to repay adding up a vector's lanes.
    #[inline(always)]
    pub const fn compact_step(&self) -> Step {
        let along_k = (self.op_a.transposes() || self.lda == 1) && (!self.op_b.transposes() || self.ldb == 1);
        let length = self.k.saturating_mul(if matches!(self.input, Type::F64 | Type::C64) { 2 } else { 1 });
        if along_k && length > 16 && ((length - 12) / 8 >= self.n || self.m <= 2) { Step::Dot } else { Step::Fma }
    }

    /// Whether the CPU's kernels compute all of this problem in its own type, with no bias or activation.
    #[inline(always)]
    pub const fn is_plain(&self) -> bool {
        !widens(self.input) & !self.bias & self.activation.is(Activation::None) & (self.k != 0)
    }
}

const fn widens(input: Type) -> bool {
    !matches!(input, Type::F32 | Type::F64 | Type::C32 | Type::C64)
}

/// Whether a stored matrix's elements are adjacent along one of its dimensions, which has this length.
const fn adjacent(along_columns: bool, ld: u64, length: u64) -> bool {
    along_columns | (ld == 1) | (length == 1)
}

impl KernelConfig {
    /// Whether this CPU kernel takes a problem in one block, whatever its `tile`: the problem is compact, and the kernel
    /// has its step, a deep tile, and no packing that the type does not need.
    #[inline(always)]
    pub const fn is_short_way(&self, problem: &Problem) -> bool {
        problem.is_compact()
            && self.step.is(problem.compact_step())
            && self.tile[2] >= DEEP
            && (self.family.is(Family::Direct) || widens(self.input))
    }

    /// The route of a CPU kernel: one definition for the cost model and the back end.
    #[inline(always)]
    pub const fn cpu_route(&self, problem: &Problem) -> CpuRoute {
        let Problem { m, n, k, lda, ldb, input, .. } = *problem;
        let [turn_a, turn_b] = [problem.op_a.transposes(), problem.op_b.transposes()];
        let along_k = [adjacent(turn_a, lda, k), adjacent(!turn_b, ldb, k)];
        let across_k = [adjacent(!turn_a, lda, m), adjacent(turn_b, ldb, n)];
        let (widens, dot, blocked) = (widens(input), self.step.is(Step::Dot), self.family.is(Family::Blocked));

        let is_wide = n > 64 && m <= 24 && k >= 4 * m.saturating_sub(1) || m == 1 && n > 1;
        let transposed = if dot { n > m } else { across_k[1] && is_wide };
        let (left, right) = (transposed as usize, !transposed as usize);
        let (rows, columns) = ([m, n][left], [m, n][right]);
        let in_place = if dot { along_k[left] } else { !blocked & across_k[left] };
        let streams = in_place
            && (dot || self.tile[2] < DEEP)
            && match input {
                Type::F16 | Type::Bf16 => columns == 1,
                _ => !widens && !dot && (columns == 1 || k <= 2 && rows >= 32),
            };
        let pack = [!streams & (widens | !in_place), widens | (dot | blocked) & !along_k[right]];
        // Only the inner-product kernel writes a D whose rows are apart, and then it leaves a bias to the epilogue.
        let scattered = transposed && (problem.ldd != 1 || problem.ldc != 1) && (!dot || !problem.is_plain());
        CpuRoute { transposed, pack, epilogue: widens | scattered | (k == 0), streams }
    }
}

/// What a CPU kernel asks of a problem besides its type and layout.
pub(super) const fn accepts(_config: &KernelConfig, _problem: &Problem) -> Result<(), KernelRefusal> {
    Ok(())
}

pub(super) fn validate(config: &KernelConfig) -> Result<(), ConfigError> {
    let plain = KernelConfig::new(config.family, config.input);
    let rule = if *config != (KernelConfig { layout: config.layout, step: config.step, tile: config.tile, ..plain }) {
        "a CPU kernel has no parameters but `family`, `type`, `layout`, `step` and `tile`"
    } else if !matches!((config.family, config.step), (_, Step::Fma) | (Family::Direct, Step::Dot)) {
        "on the CPU `step` must be `fma` or, in the family `direct`, `dot`"
    } else if config.tile.iter().any(|&size| size > 4096) {
        "on the CPU no size in `tile` may be above 4096"
    } else if config.input == Type::I8 && u64::from(config.tile[2]) > EXACT_I8_SUMS {
        "on the CPU the k of an i8 kernel's `tile` may be at most 1024, which keeps a block's sums exact"
    } else {
        return Ok(());
    };
    Err(ConfigError::Rule(rule))
}

/// A signed number converts in one instruction.
const fn real(size: u64) -> f32 {
    (size & i64::MAX as u64) as i64 as f32
}

const fn at_least(value: f32, least: f32) -> f32 {
    if value > least { value } else { least }
}

/// The predicted time in nanoseconds, on one thread: the count of threads must not change the kernel, since that
/// would change the result's bits. The model counts slots, each the time of one multiply-add of 32-byte vectors,
/// which is `step_ps`.
pub(super) const fn predict(
    config: &KernelConfig,
    problem: &Problem,
    rates: &KernelRates,
    _machine: &MachineRates,
    _threads: u32,
) -> u64 {
    if problem.is_compact() && !config.is_short_way(problem) {
        return u64::MAX / 2;
    }
    let route = config.cpu_route(problem);
    let (m, n, k) = (real(problem.m), real(problem.n), real(problem.k));
    let (m, n, ld) = if route.transposed { (n, m, real(problem.ldb)) } else { (m, n, real(problem.lda)) };
    let bytes = problem.input.accumulator().bytes() as f32;
    let (per_lane, parts) = (bytes * (1.0 / 32.0), if problem.input.is_complex() { 2.0 } else { 1.0 });
    let most = config.tile[2] as f32;
    let (depth, blocks_of_k) = if k <= most { (k, 1.0) } else { (most, k / most) };
    let blocks_of_k = if route.streams { 1.0 } else { blocks_of_k };
    let mut slots = if config.step.is(Step::Dot) {
        // Each sum ends with adding up the lanes of a vector.
        at_least(m, 4.0) * n * parts * (1.15 * at_least(k * per_lane, 1.0) + 10.0 * blocks_of_k)
    } else {
        let vectors = ((m * per_lane + 0.9) as i64) as f32;
        // Past this span, the columns of a block of A evict each other, and prefetching cannot follow them all.
        let strays = !route.pack[0] && depth > 16.0 && ld * bytes * depth > 65536.0 && !problem.is_compact();
        let (each_tile, first_time) = if m * k * bytes > 2097152.0 { (0.25, 16.0) } else { (0.06, 1.0) };
        let reading = if strays { each_tile * n * parts + first_time } else { 0.0 };
        let far_b = if !route.pack[1] && n * k * bytes > 262144.0 { 0.12 * n * k * bytes } else { 0.0 };
        far_b + vectors * (k * (at_least(n * parts, 1.5) + reading) + 6.0 * n * parts * blocks_of_k)
    };
    slots += 300.0 * blocks_of_k * at_least(m / config.tile[0] as f32, 1.0);
    if route.pack[0] {
        slots += 100.0 + m * k * bytes * if m * k * bytes > 262144.0 { 0.35 } else { 0.15 };
    }
    if route.pack[1] {
        slots += 100.0 + n * k * bytes * 0.15;
    }
    (slots * real(problem.batch) * rates.step_ps as f32 * 0.001) as i64 as u64 + rates.launch_ns as u64
}
