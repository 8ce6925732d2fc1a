//! Whether one of Tensile's solutions accepts a query.

use core::fmt;

use super::layout::{Comparison, Quantity, Row, Span};
use super::{Logic, Options, Reason, Selection};
use crate::kernel::KernelRefusal;
use crate::named::named_enum;
use crate::{Activation, Batching, Factor, Problem};

named_enum! {
    /// Something about a query that a solution may forbid. It displays as that solution's complaint.
    pub enum Fact {
        /// The batch is strided.
        Strided = "it takes arrays of pointers (StridedBatched)",
        /// The batch is arrays of pointers.
        Pointers = "it takes a strided batch (StridedBatched)",
        /// The query forbids atomics.
        Deterministic = "it adds with atomics, which a deterministic query forbids (GlobalSplitU)",
        /// The query does not ask for `Fp16AltImpl`.
        NoAlt = "it needs a query for Fp16AltImpl",
        /// The query does not ask for `Fp16AltImplRound`.
        NoAltRound = "it needs a query for Fp16AltImplRound",
        /// C and D are different memory.
        CIsNotD = "it needs C and D to be one buffer (AssertCEqualsD)",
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
        /// A bias is added.
        Bias = "it cannot add a bias of the output's type (UseBias)",
        /// A and B have scale factors.
        Scaled = "it cannot scale A and B (UseScaleAB)",
        /// The activation is ReLU.
        Relu = "it cannot apply relu (ActivationType)",
        /// The activation is GELU.
        Gelu = "it cannot apply gelu (ActivationType)",
        /// The activation is SiLU.
        Silu = "it cannot apply silu (ActivationType)",
    }
}

impl Fact {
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
        let activation = match problem.activation {
            Activation::None => 0,
            Activation::Relu => Self::Relu.bit(true),
            Activation::Gelu => Self::Gelu.bit(true),
            Activation::Silu => Self::Silu.bit(true),
        };
        activation
            | ALPHA[problem.alpha as usize]
            | BETA[problem.beta as usize]
            | Self::Strided.bit(problem.batching.is(Batching::Strided))
            | Self::Pointers.bit(problem.batching.is(Batching::Pointers))
            | Self::Deterministic.bit(options.deterministic)
            | Self::NoAlt.bit(!options.alt)
            | Self::NoAltRound.bit(!options.alt_round)
            | Self::CIsNotD.bit(!problem.c_is_d)
            | Self::Bias.bit(problem.bias)
            | Self::Scaled.bit(problem.scaled)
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
}

macro_rules! require {
    ($holds:expr, $quantity:ident $comparison:ident $value:expr, $predicate:literal) => {
        if !$holds {
            let (quantity, comparison) = (Quantity::$quantity, Comparison::$comparison);
            return Err(Refusal::Needs { quantity, comparison, value: $value, predicate: $predicate });
        }
    };
}

impl Judge<'_> {
    #[inline(always)]
    pub const fn accepts(&self, solution: u32) -> Result<(), Refusal> {
        let solution = self.logic.tensile(solution);
        let (needs, &Problem { m, n, k, batch, lda, ldb, ldc, ldd, .. }) = (solution.conditions, self.problem);
        if self.facts & needs.forbids != 0 {
            return Err(Refusal::Fact(Fact::ALL[(self.facts & needs.forbids).trailing_zeros() as usize]));
        }
        require!(m as u16 & needs.m_zeros == 0, M Multiple needs.m_zeros as u64 + 1, "AssertFree0ElementMultiple");
        require!(n as u16 & needs.n_zeros == 0, N Multiple needs.n_zeros as u64 + 1, "AssertFree1ElementMultiple");
        require!(k as u16 & needs.k_zeros == 0, K Multiple needs.k_zeros as u64 + 1, "AssertSummationElementMultiple");
        require!(m >= needs.min_m as u64, M Above needs.min_m as u64 - 1, "the width of A's loads");
        require!(n >= needs.min_n as u64, N Above needs.min_n as u64 - 1, "the width of B's loads");
        require!(k >= needs.min_k as u64, K Above needs.min_k as u64 - 1, "GlobalSplitU");
        require!(lda <= needs.max_lda, Lda Below needs.max_lda + 1, "BufferLoad");
        require!(ldb <= needs.max_ldb, Ldb Below needs.max_ldb + 1, "BufferLoad");
        require!(ldc <= needs.max_ldc || self.problem.beta.is(Factor::Zero), Ldc Below needs.max_ldc + 1, "BufferLoad");
        require!(ldd <= needs.max_ldd, Ldd Below needs.max_ldd + 1, "BufferStore");
        if needs.workspace_per_element != 0 {
            let bytes = m.saturating_mul(n).saturating_mul(batch).saturating_mul(needs.workspace_per_element as u64);
            if bytes > self.problem.workspace || bytes > 1 << needs.workspace_bits {
                return Err(Refusal::Workspace(bytes));
            }
        }
        if needs.tests.len == 0 { Ok(()) } else { self.tests(needs.tests, [solution.tile_m, solution.tile_n]) }
    }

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

    /// Whether a row's solution accepts. A refusal is remembered for the row's whole class.
    #[inline(always)]
    pub const fn passes(&mut self, row: &Row) -> bool {
        let class = 1 << row.class();
        if self.refused & class != 0 {
            return false;
        }
        let passes = self.accepts(row.solution).is_ok();
        if !passes && row.class() != Row::MIXED {
            self.refused |= class;
        }
        passes
    }

    #[inline(always)]
    pub const fn answer(&self, solution: u32, reason: Reason) -> Selection {
        let (id, found) = (self.logic.modelled.len() as u32 + solution, self.logic.tensile(solution));
        Selection { id, position: found.position, split_k: found.split_k, reason }
    }
}
