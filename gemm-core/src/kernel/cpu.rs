//! The rules of the CPU's kernel families.
//!
//! `tile` is the block of m, n and k that stays in the caches. A `direct` kernel reads what it can where it lies, and
//! a `blocked` one always packs A. With `step: dot`, vectors run along k and not down the columns of D.

use super::{ConfigError, Family, KernelConfig, KernelRates, KernelRefusal, MachineRates, Step};
use crate::lanes::smaller;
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
    /// The largest m and n of a compact problem, and its largest k unless it is one of inner products.
    pub const COMPACT: u64 = 4096;

    /// Whether weighing the CPU's kernels, and cutting the matrices into blocks, would take a large part of one
    /// product's time. The cost model gives such a problem a kernel that [`KernelConfig::is_short_way`] for it, and all
    /// of those do the same, so the runtime need not ask.
    #[inline(always)]
    pub const fn is_compact(&self) -> bool {
        let (Self { m, n, k, .. }, words) = (*self, self.input.accumulator().bytes() as u64 / 4);
        if (m | n | k) < 32 {
            return true;
        }
        let most_k = match self.input {
            Type::I8 => EXACT_I8_SUMS,
            _ if self.lies_along_k() && !widens(self.input) => 8 * Self::COMPACT,
            _ => Self::COMPACT,
        };
        // Past these bounds, a few microseconds of arithmetic or of reading, a second thread may help.
        (m <= Self::COMPACT && n <= Self::COMPACT && k <= most_k)
            && (m * k + k * n + m * n) * words <= 1 << 16
            && m * n * k * words * (1 + self.input.is_complex() as u64) <= 1 << 18
            // So few long sums are faster as inner products, even if that takes packing both operands.
            && !(k > 1024 && m <= 3 && n >= 2 && n <= 4 && self.op_b.transposes())
    }

    /// For A and for B, whether its elements are adjacent along k, and whether across k.
    #[inline(always)]
    const fn adjacency(&self) -> [[bool; 2]; 2] {
        let (Self { m, n, k, lda, ldb, .. }, turn_a, turn_b) = (*self, self.op_a.transposes(), self.op_b.transposes());
        [[adjacent(turn_a, lda, k), adjacent(!turn_b, ldb, k)], [adjacent(!turn_a, lda, m), adjacent(turn_b, ldb, n)]]
    }

    /// Whether the runs of both operands go along k.
    #[inline(always)]
    const fn lies_along_k(&self) -> bool {
        (self.op_a.transposes() || self.lda == 1) && (!self.op_b.transposes() || self.ldb == 1)
    }

    /// The step that serves a compact problem. Adding up a vector's lanes is repaid by a long k, by rows that would not
    /// fill a vector, or by a D of one tile.
    #[inline(always)]
    pub const fn compact_step(&self) -> Step {
        if !self.lies_along_k() {
            return Step::Fma;
        }
        let Self { m, n, k, .. } = *self;
        let is_one_tile = m <= 4 && n <= if self.input.is_complex() { 2 } else { 4 };
        let repays = match (m, n, self.input) {
            (1, 16.., Type::C64) | (16.., 1, Type::C64) => k >= 4,
            (1, 16.., Type::F64 | Type::C32) | (16.., 1, Type::F64) => k >= 7,
            (1, 16.., _) => k >= 10,
            _ => is_one_tile || k >= 4 + n.wrapping_mul(if m < 24 { m } else { 24 }) / 4 || m <= 6 && k >= 6 * m,
        };
        if repays { Step::Dot } else { Step::Fma }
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
        let (Problem { m, n, k, input, .. }, [along_k, across_k]) = (*problem, problem.adjacency());
        let (widens, dot, blocked) = (widens(input), self.step.is(Step::Dot), self.family.is(Family::Blocked));

        let is_wide = n > 64 && m <= 32 && k >= 4 * m.saturating_sub(1) || m == 1 && n > 1;
        let transposed = if dot { n > m } else { across_k[1] && is_wide };
        let (left, right) = (transposed as usize, !transposed as usize);
        let (rows, columns) = ([m, n][left], [m, n][right]);
        let in_place = if dot { along_k[left] } else { !blocked & across_k[left] };
        let streams = in_place
            && (dot || self.tile[2] < DEEP)
            && match input {
                Type::F16 | Type::Bf16 => columns == 1,
                _ => !widens && !dot && (columns == 1 || k == 1 && rows >= 32),
            };
        // For a few inner products, widening the vector as it is read costs less than a copy.
        let widens_right = widens & !(streams & dot & (rows <= 6));
        let pack = [!streams & (widens | !in_place), widens_right | (dot | blocked) & !along_k[right]];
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

/// How many of an operand's bytes come from beyond the second cache.
const fn far(bytes: f32) -> f32 {
    bytes * smaller(at_least((bytes - 5e5) * 1e-6, 0.0), 1.0)
}

/// A kernel's time in slots, each that of one multiply-add of 64-byte vectors, by the rate that weighs it.
struct Slots {
    arithmetic: f32,
    /// Adding up lanes, and storing sums.
    ends: f32,
    /// Waiting for the third cache or for memory.
    traffic: f32,
    /// Copying the left and the right operand.
    packing: [f32; 2],
}

/// The slots of one matrix of a batch. The weights were fitted to choose well with both AVX-512 and AVX2.
#[inline(always)]
const fn slots(config: &KernelConfig, problem: &Problem) -> Slots {
    let route = config.cpu_route(problem);
    let (left, right) = (route.transposed as usize, !route.transposed as usize);
    let (sides, k) = ([real(problem.m), real(problem.n)], real(problem.k));
    let (m, n, ld) = (sides[left], sides[right], real([problem.lda, problem.ldb][left]));
    let [along_k, across_k] = problem.adjacency();
    let bytes = problem.input.accumulator().bytes() as f32;
    let columns = if problem.input.is_complex() { 2.0 * n } else { n };
    let [tile_m, tile_n, tile_k] = [config.tile[0] as f32, config.tile[1] as f32, config.tile[2] as f32];
    let (depth, bands, dot) = (smaller(k, tile_k), at_least(m / tile_m, 1.0), config.step.is(Step::Dot));
    let blocks_of_k = if route.streams { 1.0 } else { at_least(k / tile_k, 1.0) };
    let (bytes_a, bytes_b, is_deep) = (m * k * bytes, n * k * bytes, config.tile[2] >= DEEP);

    let arithmetic = 224.0 * blocks_of_k * bands * at_least(n / tile_n, 1.0);
    let mut slots = Slots { arithmetic, ends: 0.0, traffic: 0.0, packing: [0.0; 2] };
    let vectors = ((m * bytes * (1.0 / 64.0) + 0.97) as i64) as f32;
    if dot {
        let rereading = if n * depth * bytes > 32768.0 { 0.14 * n } else { 0.0 };
        slots.arithmetic +=
            m * (k * bytes * (1.0 / 64.0) + 0.5) * (0.71 * columns + 0.43 * at_least(columns, 4.0) + rereading);
        (slots.ends, slots.traffic) = (6.2 * m * columns * blocks_of_k, 0.042 * far(bytes_a));
    } else if route.streams {
        slots.arithmetic += 1.24 * vectors * k * columns;
        // A single vector stays in its register from the first step to the last.
        let each_step = if vectors <= 1.0 && !widens(problem.input) { 1.0 } else { 6.8 };
        (slots.ends, slots.traffic) = (n * (55.0 + each_step * k), 0.051 * far(bytes_a));
    } else {
        // Fewer than eight sums wait on themselves, and a tile of one vector on its loads of B.
        let sums = vectors * columns;
        slots.arithmetic +=
            k * (sums + 1.43 * at_least(8.0 - sums, 0.0) + if vectors <= 1.0 { 0.37 * columns } else { 0.0 });
        slots.ends = 4.6 * sums * blocks_of_k;
        if !route.pack[0] {
            // Past these spans, each strip of tiles finds that A has left the first cache.
            if smaller(m, tile_m) * depth * bytes > 32768.0 || ld * depth * bytes > 131072.0 {
                slots.arithmetic += vectors * k * at_least(columns * (1.0 / 6.0), 1.0);
            }
            slots.traffic += far(bytes_a) * if is_deep { 0.066 } else { 0.08 };
        }
        if !route.pack[1] && along_k[right] {
            slots.traffic += far(bytes_b) * bands * if is_deep { 0.024 } else { 0.097 };
        }
    }
    if route.epilogue {
        slots.ends += m * n;
    }
    if route.pack[0] && !dot && across_k[left] && !widens(problem.input) && columns >= 6.0 {
        // The first strip of tiles packs it.
        slots.packing[0] = 0.27 * bytes_a;
    } else if route.pack[0] {
        slots.packing[0] = packing([m, k], bytes, if dot { along_k[left] } else { across_k[left] }, !dot);
    }
    if route.pack[1] {
        slots.packing[1] = packing([n, k], bytes, along_k[right] || !dot && n <= 32.0, !along_k[right]);
    }
    slots
}

/// The slots to copy an operand, `in_order` or else transposed. Each step along k may start `short_runs`.
#[inline(always)]
const fn packing([side, k]: [f32; 2], bytes: f32, in_order: bool, short_runs: bool) -> f32 {
    let all = side * k * bytes;
    0.057 * far(all)
        + match in_order {
            true => 0.116 * all + if short_runs { 18.0 * k * at_least(side * (1.0 / 32.0), 1.0) } else { 0.0 },
            false => 0.183 * all + if side < 4.0 { 0.8 * k * side } else { 0.0 },
        }
}

/// The predicted time in nanoseconds, on one thread: the count of threads must not change the kernel, since that
/// would change the result's bits. A slot takes `step_ps`.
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
    let Slots { arithmetic, ends, traffic, packing } = slots(config, problem);
    let percent = 100.0 * arithmetic
        + rates.store_percent as f32 * ends
        + rates.traffic_percent as f32 * traffic
        + rates.a_along_k_percent as f32 * packing[0]
        + rates.b_along_k_percent as f32 * packing[1];
    (percent * real(problem.batch) * rates.step_ps as f32 * 1e-5) as i64 as u64 + rates.launch_ns as u64
}
