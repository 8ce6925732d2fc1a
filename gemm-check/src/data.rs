//! The values that operands hold.
//!
//! They repeat, with prime periods, along m, n, k and the batch. So a result of any size has few distinct elements
//! and each is computed once, while a kernel that is off by a tile or by a power of two still reads other values.

use fastrand::Rng;
use static_gemm::{Complex, Precision, Type};

use crate::types::rounded;
use crate::{Along, Case};

/// The periods along m, n and k.
pub const PERIODS: [usize; 3] = [67, 61, 1021];

/// The period along the batch. Each matrix within it is the one before, moved by `SHIFT` rows or columns.
pub const VARIANTS: usize = 7;
const SHIFT: usize = 2;

/// What A and B hold. The kinds from `WideRange` on are for `f32` and its complex form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Data {
    /// Small integers, so that every sum is exact. For i8, all of them.
    Integers,
    /// Values between -1 and 1, with all their bits random.
    Random,
    /// Small integers, with infinity or NaN in a few rows of A, columns of B and elements of C.
    NonFinite,
    /// NaN throughout.
    NaN,
    /// Partial sums that rise far past the largest `f16` and come back.
    Overflowing,
    /// Values between 0 and 1, so that errors of truncation add up.
    SameSign,
    /// Random values with exponents from -40 to 40.
    WideRange,
    /// Random values, with each column of A scaled by up to 2^±100 and each row of B by the inverse.
    BadlyScaled,
    /// Pairs of products that nearly cancel.
    Cancelling,
    /// Wide-ranging values in A, and columns of the identity in B. At full precision the result is exact.
    TimesIdentity,
    /// The same with A and B exchanged.
    IdentityTimes,
    /// Integers as large as exact sums allow, with the bits shared unevenly between A and B. Below full
    /// precision, integers of 8 bits.
    LargeIntegers,
    /// Values in A that are subnormal or nearly so, and columns of B that are ordinary or huge.
    Subnormal,
    /// Values in A next to the largest finite one, and small ones in B.
    NearMax,
}

impl Case {
    /// Whether every product and partial sum is exact in the accumulator.
    pub(crate) fn is_exact(&self) -> bool {
        use Data::{IdentityTimes, Integers, LargeIntegers, NaN, NonFinite, Overflowing, TimesIdentity};
        matches!(self.data, Integers | NonFinite | NaN | Overflowing | LargeIntegers)
            || matches!(self.data, TimesIdentity | IdentityTimes) && self.precision() == Precision::Full
    }
}

/// Equally long lines of values.
pub struct Lines {
    values: Vec<Complex<f64>>,
    pub count: usize,
    pub length: usize,
}

impl Lines {
    fn new(count: usize, length: usize, mut value: impl FnMut(usize, usize) -> Complex<f64>) -> Self {
        Self { values: (0..count * length).map(|at| value(at / length, at % length)).collect(), count, length }
    }

    pub fn line(&self, index: usize) -> &[Complex<f64>] {
        &self.values[index * self.length..][..self.length]
    }

    fn plant(&mut self, line: usize, at: usize, value: f64, of: Type) {
        if line < self.count && at < self.length {
            self.values[line * self.length + at] = rounded(value.into(), of);
        }
    }
}

/// One period of every operand, as it is multiplied or added.
pub struct Values {
    /// The rows of op(A), the columns of op(B), and the rows of C.
    pub lines: [Lines; 3],
    /// The bias and the scales of A and B.
    pub vectors: [Vec<Complex<f64>>; 3],
    shifts: [usize; 3],
}

/// A value of either sign between 1/32 and 1, which no type holds as a subnormal.
fn ordinary(rng: &mut Rng) -> f64 {
    let size = (1.0 + 31.0 * rng.f64()) / 32.0;
    if rng.bool() { size } else { -size }
}

fn whole(rng: &mut Rng, most: i32) -> f64 {
    rng.i32(-most..=most).into()
}

/// One part of element `at` along k, in this row of A or this column of B.
fn draw(case: &Case, rng: &mut Rng, of_a: bool, line: usize, at: usize) -> f64 {
    let (k, input) = (case.problem.k as usize, case.problem.input);
    let fixed = |index: usize| Rng::with_seed(case.seed ^ (index as u64) << 20);
    match case.data {
        _ if input == Type::I8 => rng.i8(..).into(),
        Data::Integers | Data::NonFinite => whole(rng, 3),
        Data::Random => ordinary(rng),
        Data::SameSign => ordinary(rng).abs(),
        Data::NaN => f64::NAN,
        Data::Overflowing if at >= k / 3 * 2 => whole(rng, 3),
        Data::Overflowing => 192.0 * if of_a && at >= k / 3 { -1.0 } else { 1.0 },
        Data::BadlyScaled => ordinary(rng) * 2f64.powi(fixed(at).i32(-100..=100) * if of_a { 1 } else { -1 }),
        Data::Cancelling => {
            let shared = ordinary(&mut fixed(2 * (at / 2 * 128 + line) + usize::from(of_a)));
            if of_a && at % 2 == 1 { -shared * (1.0 + rng.f64() / 65536.0) } else { shared }
        }
        Data::TimesIdentity | Data::IdentityTimes if of_a == (case.data == Data::IdentityTimes) => {
            f64::from(at == (line * 37 + k - 1) % k.min(PERIODS[2]))
        }
        Data::WideRange | Data::TimesIdentity | Data::IdentityTimes => ordinary(rng) * 2f64.powi(rng.i32(-40..=40)),
        Data::LargeIntegers => {
            // Four terms, of two products if complex, share the 24 bits of the sum.
            let bits_of_a = fixed(at).i32(1..=20);
            let counts = !of_a || (at + line) % k < 4;
            let bits = if of_a { bits_of_a } else { 21 - bits_of_a };
            if counts { whole(rng, 1 << if case.precision() == Precision::Full { bits } else { 8 }) } else { 0.0 }
        }
        Data::Subnormal if of_a => ordinary(rng) * 2f64.powi(-105 - (line % 8 * 5) as i32),
        Data::Subnormal => ordinary(rng) * 2f64.powi(if line.is_multiple_of(2) { 100 } else { 0 }),
        Data::NearMax if of_a => (f64::from(f32::MAX) * (1.0 - rng.f64() / 256.0)).copysign(ordinary(rng)),
        Data::NearMax => ordinary(rng) / (4 * k) as f64,
    }
}

impl Values {
    pub fn of(case: &Case) -> Self {
        let (problem, rng) = (&case.problem, &mut Rng::with_seed(case.seed));
        let (input, output) = (problem.input, problem.output);
        let shifts = [0, 1, 2].map(|operand| {
            let stored = if operand == 2 && problem.c_is_d { 3 } else { operand };
            if case.distances(stored)[1] == 0 { 0 } else { SHIFT }
        });
        let moved = SHIFT as u64 * problem.batch.clamp(1, VARIANTS as u64).saturating_sub(1);
        let sizes = [problem.m.saturating_add(moved), problem.n.saturating_add(moved), problem.k];
        let [rows, columns, depth] = [0, 1, 2].map(|axis| sizes[axis].min(PERIODS[axis] as u64) as usize);

        let mut side = |of_a: bool, count: usize| {
            let real = [Data::TimesIdentity, Data::IdentityTimes][usize::from(of_a)] == case.data;
            Lines::new(count, depth, |line, at| {
                let re = draw(case, rng, of_a, line, at);
                let im = if input.is_complex() && !real { draw(case, rng, of_a, line, at) } else { 0.0 };
                rounded(Complex::new(re, im), input)
            })
        };
        let (mut a, mut b) = (side(true, rows), side(false, columns));
        let exact = case.is_exact() || input == Type::I8;
        let mut added = || {
            let mut part = || if exact { whole(rng, 9) } else { ordinary(rng) };
            rounded(Complex::new(part(), part()), output)
        };
        let mut c = Lines::new(rows, columns, |_, _| added());
        let bias = (0..PERIODS[0]).map(|_| added()).collect();
        let mut scale = || {
            let mut factor = || if exact { [0.25, 0.5, 2.0, -1.0][rng.usize(..4)] } else { 3.0 * ordinary(rng) };
            (0..PERIODS[0]).map(|_| rounded(factor().into(), Type::F32)).collect()
        };
        let vectors = [bias, scale(), scale()];

        if case.data == Data::NonFinite && input != Type::I8 {
            // The ends of k are where a kernel pads with zeros or reads an element twice.
            let last = (problem.k as usize).saturating_sub(1) % PERIODS[2];
            let planted = [(1, last, f64::INFINITY), (3, 0, f64::NAN), (4, 0, f64::NEG_INFINITY)];
            for (line, at, value) in planted {
                a.plant(line, at, value, input);
                b.plant(line + 1, last - at, value, input);
                c.plant(line + 5, line, value, output);
            }
        }
        Self { lines: [a, b, c], vectors, shifts }
    }

    /// Which line of A, B or C (0, 1 or 2) a matrix of the batch has at this row, or for B at this column.
    pub fn line_at(&self, operand: usize, matrix: usize, index: usize) -> usize {
        (index + matrix % VARIANTS * self.shifts[operand]) % PERIODS[usize::from(operand == 1)]
    }

    /// The bias, or the scale of A or B (0, 1 or 2), at a place in D.
    pub fn spread(&self, vector: usize, along: Along, [row, column]: [usize; 2]) -> Complex<f64> {
        self.vectors[vector][[0, row % PERIODS[0], column % PERIODS[1]][along as usize]]
    }
}
