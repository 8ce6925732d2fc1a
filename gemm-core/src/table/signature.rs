//! Which tables serve a query. The bytes here are in the order of the query's fields, so that few loads fetch them.

use super::layout::Signature;
use super::{DataType, Metric, Options};
use crate::{Batching, Op, Precision, Problem, Target, Type};

/// Which parts of a query a table compares with its own. Transpositions and the type of A are in its group.
#[derive(Clone, Copy, Debug, Default)]
pub struct Compared {
    /// Our own type of A and B, which tells the 8-bit floats apart.
    pub element: bool,
    /// The precision that the problem allows.
    pub precision: bool,
    /// The output's type, `high_precision` and `xf32`.
    pub arithmetic: bool,
    /// Whether A and B are conjugated.
    pub conjugation: bool,
    /// `input` and the batching, as TensileLite does.
    pub input_and_batching: bool,
    /// `stochastic`.
    pub stochastic: bool,
    /// `metric`.
    pub metric: bool,
    /// `alt`.
    pub alt: bool,
    /// `alt_round`.
    pub alt_round: bool,
}

const TRANSPOSES: u64 = 0x0101_0000;

impl Signature {
    #[inline(always)]
    const fn new(input: Type, [op_a, op_b]: [Op; 2], batching: Batching, options: &Options) -> Self {
        let Options { a, b, output: stored, input: multiplied, high_precision, xf32, stochastic, special, .. } =
            *options;
        let types = [
            a as u8,
            b as u8,
            stored as u8,
            multiplied as u8,
            high_precision as u8,
            xf32 as u8,
            stochastic as u8,
            special,
        ];
        let problem = u32::from_le_bytes([input as u8, 0, op_a as u8, op_b as u8]) as u64;
        let flags = [options.metric as u8, options.alt as u8, options.alt_round as u8, batching as u8];
        // This leaves whether an operand is transposed in its low bit, and whether it is conjugated in the next.
        const { assert!(Op::N as u8 == 0 && Op::T as u8 == 1 && Op::C as u8 == 2 && Op::R as u8 == 3) };
        let problem = problem ^ (problem >> 1 & TRANSPOSES);
        Self { types: u64::from_le_bytes(types), operation: problem | (u32::from_le_bytes(flags) as u64) << 32 }
    }

    /// That of a query whose metric is not `Auto`.
    #[inline(always)]
    pub const fn of(problem: &Problem, options: &Options) -> Self {
        Self::new(problem.input, [problem.op_a, problem.op_b], problem.batching, options).allowing(problem.precision)
    }

    /// That of a query or table of full precision, for another.
    #[inline(always)]
    pub const fn allowing(self, precision: Precision) -> Self {
        Self { operation: self.operation | (precision as u64) << 8, ..self }
    }

    /// The precision that it allows.
    pub const fn precision(&self) -> Precision {
        Precision::ALL[(self.operation >> 8) as u8 as usize]
    }

    /// That of a problem with [`Options::of`] it.
    #[inline(always)]
    pub const fn plain(problem: &Problem) -> Self {
        const OUTPUT: u64 = 0xff << 16;
        const TYPES: [u64; Type::ALL.len()] = {
            let (mut all, mut at) = ([0; Type::ALL.len()], 0);
            while at < all.len() {
                let (ours, theirs) = (Type::ALL[at], DataType::of(Type::ALL[at]));
                all[at] =
                    Signature::of_table(ours, [Op::N; 2], Batching::Strided, &Options::with_types(theirs, theirs))
                        .types;
                at += 1;
            }
            all
        };
        let types = TYPES[problem.input as usize] & !OUTPUT | TYPES[problem.output as usize] & OUTPUT;
        Self { types, ..Self::of(problem, &Options::with_types(DataType::F32, DataType::F32)) }
    }

    /// That of the queries that a table is for.
    pub const fn of_table(element: Type, ops: [Op; 2], batching: Batching, options: &Options) -> Self {
        Self::new(element, ops, batching, options)
    }

    /// The mask of a table. The type of B and the special operations are always compared.
    pub fn mask(compared: Compared) -> Self {
        let Compared { element, precision, arithmetic, conjugation, input_and_batching: lite, .. } = compared;
        let Compared { stochastic, metric, alt, alt_round, .. } = compared;
        let bytes = |flags: [bool; 8]| u64::from_le_bytes(flags.map(|on| if on { 0xff } else { 0 }));
        Self {
            types: bytes([false, true, arithmetic, lite, arithmetic, arithmetic, stochastic, true]),
            operation: bytes([element, precision, conjugation, conjugation, metric, alt, alt_round, lite])
                & !TRANSPOSES,
        }
    }

    /// The bits under a mask.
    #[inline(always)]
    pub const fn under(&self, mask: &Self) -> Self {
        Self { types: self.types & mask.types, operation: self.operation & mask.operation }
    }

    /// Whether a table with this mask and signature serves it.
    #[inline(always)]
    pub const fn matches(&self, mask: &Self, wanted: &Self) -> bool {
        self.under(mask).types == wanted.types && self.under(mask).operation == wanted.operation
    }

    /// The key of the tables for a target, this type of A and these transpositions. No target means any AMD GPU.
    #[inline(always)]
    pub const fn group(&self, target: Option<Target>) -> u64 {
        let target = if let Some(target) = target { target.code() as u64 } else { 0 };
        target << 32 | self.operation & TRANSPOSES | self.types & 0xff
    }
}

impl Options {
    /// The same with `Auto` replaced by the metric that it means for this problem.
    #[inline(always)]
    pub(super) const fn resolved(&self, problem: &Problem) -> Self {
        if !self.metric.is(Metric::Auto) {
            return *self;
        }
        let products = problem.m.saturating_mul(problem.n).saturating_mul(problem.k).saturating_mul(problem.batch);
        let small = products.saturating_mul(if self.a.is(DataType::I8x4) { 8 } else { 2 }) < 6_750_000_000;
        Self { metric: if small { Metric::CuEfficiency } else { Metric::DeviceEfficiency }, ..*self }
    }
}
