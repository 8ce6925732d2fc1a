//! Whether one of Tensile's solutions accepts a query.

use core::fmt;

use super::layout::{Comparison, Conditions, Quantity, Row, Span};
use super::{Logic, Options, Reason, Selection};
use crate::kernel::KernelRefusal;
use crate::named::named_enum;
use crate::{Activation, Batching, Factor, Problem};

named_enum! {
    /// Something about a query that a solution may forbid. It displays as that solution's complaint.
    pub enum Fact {
        /// C and D are different memory.
        CIsNotD = "it needs C and D to be one buffer (AssertCEqualsD)",
        /// A bias is added.
        Bias = "it cannot add a bias of the output's type (UseBias)",
        /// A and B have scale factors.
        Scaled = "it cannot scale A and B (UseScaleAB)",
        /// The batch is arrays of pointers.
        Pointers = "it takes a strided batch (StridedBatched)",
        /// The batch is strided.
        Strided = "it takes arrays of pointers (StridedBatched)",
        /// The query does not ask for `Fp16AltImpl`.
        NoAlt = "it needs a query for Fp16AltImpl",
        /// The query does not ask for `Fp16AltImplRound`.
        NoAltRound = "it needs a query for Fp16AltImplRound",
        /// The query forbids atomics.
        Deterministic = "it adds with atomics, which a deterministic query forbids (GlobalSplitU)",
        /// Alpha is not 1.
        AlphaNotOne = "it needs alpha = 1 (AssertAlphaValue)",
        /// Alpha is not -1.
        AlphaNotMinusOne = "it needs alpha = -1 (AssertAlphaValue)",
        /// Beta is not 0.
        BetaNotZero = "it needs beta = 0 (UseBeta)",
        /// Beta is not 1.
        BetaNotOne = "it needs beta = 1 (AssertBetaValue)",
        /// Beta is not -1.
        BetaNotMinusOne = "it needs beta = -1 (AssertBetaValue)",
        /// The activation is ReLU.
        Relu = "it cannot apply relu (ActivationType)",
        /// The activation is GELU.
        Gelu = "it cannot apply gelu (ActivationType)",
        /// The activation is SiLU.
        Silu = "it cannot apply silu (ActivationType)",
    }
}

impl Fact {
    /// The bits of all that goes beyond `alpha A B + beta C`.
    pub const EPILOGUES: u16 = Self::Bias.bit(true)
        | Self::Scaled.bit(true)
        | Self::Relu.bit(true)
        | Self::Gelu.bit(true)
        | Self::Silu.bit(true);

    /// Its bit in a set of facts, or 0 unless it `holds`.
    #[inline(always)]
    pub const fn bit(self, holds: bool) -> u16 {
        (holds as u16) << self as u16
    }

    #[inline(always)]
    pub(super) const fn all_of(problem: &Problem, options: &Options) -> u16 {
        // By the value of the enum, so that each takes one load.
        const ALPHA: [u16; 4] = factor_facts([None, Some(Fact::AlphaNotOne), Some(Fact::AlphaNotMinusOne)]);
        const BETA: [u16; 4] =
            factor_facts([Some(Fact::BetaNotZero), Some(Fact::BetaNotOne), Some(Fact::BetaNotMinusOne)]);
        const ACTIVATION: [u16; Activation::ALL.len()] =
            [0, Fact::Relu.bit(true), Fact::Gelu.bit(true), Fact::Silu.bit(true)];
        const NEGATED: u16 =
            Fact::CIsNotD.bit(true) | Fact::Strided.bit(true) | Fact::NoAlt.bit(true) | Fact::NoAltRound.bit(true);
        // A byte for each of the first eight facts. The product gathers their low bits into its top byte.
        let pointers = problem.batching.is(Batching::Pointers) as u8;
        let ours = u32::from_le_bytes([problem.c_is_d as u8, problem.bias as u8, problem.scaled as u8, pointers]);
        let theirs =
            u32::from_le_bytes([pointers, options.alt as u8, options.alt_round as u8, options.deterministic as u8]);
        let flags = ((ours as u64 | (theirs as u64) << 32).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u16;
        (flags ^ NEGATED)
            | ACTIVATION[problem.activation as usize]
            | ALPHA[problem.alpha as usize]
            | BETA[problem.beta as usize]
    }
}

/// The facts of each [`Factor`], given those of not being 0, not 1 and not -1.
const fn factor_facts(not: [Option<Fact>; 3]) -> [u16; 4] {
    let (values, mut facts, mut at) = ([Factor::Zero, Factor::One, Factor::MinusOne], [0; 4], 0);
    while at < 12 {
        if let Some(fact) = not[at % 3] {
            facts[at / 3] |= fact.bit(!Factor::ALL[at / 3].is(values[at % 3]));
        }
        at += 1;
    }
    facts
}

/// Why a solution does not accept a query. It displays as a clause, with Tensile's name for the predicate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    /// One of our own kernels refuses.
    Kernel(KernelRefusal),
    /// The solution forbids this.
    Fact(Fact),
    /// A number is not as the solution needs it.
    Needs {
        /// Which number.
        quantity: Quantity,
        /// How it must compare with `value`.
        comparison: Comparison,
        /// The solution's constant.
        value: u64,
        /// The parameter that the condition comes from, unless the quantity says so.
        predicate: &'static str,
    },
    /// It needs this many bytes of workspace, and may not have them.
    Workspace(u64),
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Kernel(refusal) => refusal.fmt(f),
            Self::Fact(fact) => fact.fmt(f),
            Self::Needs { quantity, comparison, value, predicate } => {
                write!(f, "{quantity} must be {comparison} {value}")?;
                if predicate.is_empty() { Ok(()) } else { write!(f, " ({predicate})") }
            }
            Self::Workspace(bytes) => write!(f, "it needs {bytes} bytes of workspace (GlobalSplitU)"),
        }
    }
}

/// Puts one query to the solutions of one table.
pub(super) struct Judge<'q> {
    pub logic: &'q Logic<'q>,
    pub problem: &'q Problem,
    pub compute_units: u32,
    pub facts: u16,
    /// The classes of rows that are known to refuse.
    pub refused: u64,
    /// And to accept.
    pub passed: u64,
}

macro_rules! require {
    ($holds:expr, $quantity:ident $comparison:ident $value:expr, $predicate:literal) => {
        if !$holds {
            let (quantity, comparison) = (Quantity::$quantity, Comparison::$comparison);
            return Err(Refusal::Needs { quantity, comparison, value: $value, predicate: $predicate });
        }
    };
}

impl Conditions {
    #[inline(always)]
    const fn takes_size(&self, [m, n, k]: [u64; 3]) -> Result<(), Refusal> {
        require!(m as u16 & self.m_zeros == 0, M Multiple self.m_zeros as u64 + 1, "AssertFree0ElementMultiple");
        require!(n as u16 & self.n_zeros == 0, N Multiple self.n_zeros as u64 + 1, "AssertFree1ElementMultiple");
        require!(k as u16 & self.k_zeros == 0, K Multiple self.k_zeros as u64 + 1, "AssertSummationElementMultiple");
        require!(m >= self.min_m as u64, M Above self.min_m as u64 - 1, "the width of A's loads");
        require!(n >= self.min_n as u64, N Above self.min_n as u64 - 1, "the width of B's loads");
        require!(k >= self.min_k as u64, K Above self.min_k as u64 - 1, "GlobalSplitU");
        Ok(())
    }

    #[inline(always)]
    const fn has_safe_lds(&self, problem: &Problem) -> bool {
        problem.lda | problem.ldb | problem.ldc | problem.ldd <= self.safe_ld
    }

    /// Whether, for this size, nothing is left to ask but what [`Conditions::admits_settled`] asks.
    pub const fn is_settled(&self, size: [u64; 3]) -> bool {
        let left = Fact::Strided.bit(true) | Fact::Pointers.bit(true) | Fact::EPILOGUES;
        self.forbids & !left == 0
            && self.workspace_per_element == 0
            && self.tests.len == 0
            && self.takes_size(size).is_ok()
    }

    /// Whether a problem of a settled size is sure to be accepted. If not, it may still be.
    #[inline(always)]
    pub(super) const fn admits_settled(&self, problem: &Problem) -> bool {
        let batching = if problem.batching.is(Batching::Strided) { Fact::Strided } else { Fact::Pointers };
        let plain = !problem.bias & !problem.scaled & problem.activation.is(Activation::None);
        plain && self.forbids & batching.bit(true) == 0 && self.has_safe_lds(problem)
    }
}

impl Judge<'_> {
    #[inline(always)]
    pub const fn accepts(&self, solution: u32) -> Result<(), Refusal> {
        let solution = self.logic.tensile(solution);
        let (needs, problem, &Problem { m, n, k, .. }) = (solution.conditions, self.problem, self.problem);
        if self.facts & needs.forbids != 0 {
            return Err(Refusal::Fact(Fact::ALL[(self.facts & needs.forbids).trailing_zeros() as usize]));
        }
        if let Err(refusal) = needs.takes_size([m, n, k]) {
            return Err(refusal);
        }
        if !needs.has_safe_lds(problem) {
            require!(problem.lda <= needs.max_lda, Lda Below needs.max_lda + 1, "BufferLoad");
            require!(problem.ldb <= needs.max_ldb, Ldb Below needs.max_ldb + 1, "BufferLoad");
            require!(problem.ldc <= needs.max_ldc || problem.beta.is(Factor::Zero), Ldc Below needs.max_ldc + 1, "BufferLoad");
            require!(problem.ldd <= needs.max_ldd, Ldd Below needs.max_ldd + 1, "BufferStore");
        }
        if needs.workspace_per_element != 0 {
            let bytes =
                m.saturating_mul(n).saturating_mul(problem.batch).saturating_mul(needs.workspace_per_element as u64);
            if bytes > problem.workspace || bytes > 1 << needs.workspace_bits {
                return Err(Refusal::Workspace(bytes));
            }
        }
        if needs.tests.len == 0 {
            return Ok(());
        }
        self.tests(needs.tests, [solution.tile_m, solution.tile_n])
    }

    #[inline(never)]
    pub const fn tests(&self, tests: Span, [tile_m, tile_n]: [u16; 2]) -> Result<(), Refusal> {
        let (problem, mut at) = (self.problem, 0);
        while at < tests.len {
            let test = self.logic.test(tests.start + at);
            let (quantity, comparison) =
                (Quantity::ALL[test.quantity as usize], Comparison::ALL[test.comparison as usize]);
            let actual = match quantity {
                Quantity::M => problem.m,
                Quantity::N => problem.n,
                Quantity::Batch => problem.batch,
                Quantity::K => problem.k,
                Quantity::Step => 1,
                Quantity::Lda => problem.lda,
                Quantity::StrideA => problem.stride_a,
                Quantity::Ldb => problem.ldb,
                Quantity::StrideB => problem.stride_b,
                Quantity::Ldc => problem.ldc,
                Quantity::StrideC => problem.stride_c,
                Quantity::Ldd => problem.ldd,
                Quantity::StrideD => problem.stride_d,
                Quantity::Tiles => problem.m.div_ceil(tile_m as u64).saturating_mul(problem.n.div_ceil(tile_n as u64)),
                Quantity::ComputeUnits => self.compute_units as u64,
                Quantity::Mapping => 0,
            };
            let (holds, size_predicate) = match comparison {
                Comparison::Equal => (actual == test.value, "AssertSizeEqual"),
                Comparison::Above => (actual > test.value, "AssertSizeGreaterThan"),
                Comparison::Below => (actual < test.value, "AssertSizeLessThan"),
                Comparison::Multiple => (actual.is_multiple_of(test.value), "AssertSizeMultiple"),
            };
            if !holds {
                let predicate = match quantity {
                    Quantity::M | Quantity::N | Quantity::Batch | Quantity::K => size_predicate,
                    Quantity::Tiles | Quantity::ComputeUnits | Quantity::Mapping => "",
                    _ => "AssertStrideEqual",
                };
                return Err(Refusal::Needs { quantity, comparison, value: test.value, predicate });
            }
            at += 1;
        }
        Ok(())
    }

    /// Whether a row's solution accepts. The verdict is remembered for the row's whole class.
    #[inline(always)]
    pub const fn passes(&mut self, row: &Row) -> bool {
        let class = 1 << row.class();
        if (self.refused | self.passed) & class != 0 { self.passed & class != 0 } else { self.ask(row.solution, class) }
    }

    #[inline(never)]
    const fn ask(&mut self, solution: u32, class: u64) -> bool {
        let passes = self.accepts(solution).is_ok();
        *if passes { &mut self.passed } else { &mut self.refused } |= class & !(1 << Row::MIXED);
        passes
    }
}

impl Logic<'_> {
    /// The selection of one of Tensile's solutions.
    #[inline(always)]
    pub(super) const fn answer(&self, solution: u32, reason: Reason) -> Selection {
        let (id, found) = (self.modelled.len() as u32 + solution, self.tensile(solution));
        Selection { id, position: found.position, split_k: found.split_k, reason }
    }
}
