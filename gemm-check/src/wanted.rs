//! The reference result, and how far from it an element may be. docs/accuracy.md states the same bound.

use std::fmt;

use static_gemm::{Activation, Complex, Precision, Problem, Target, Type};

use crate::data::{PERIODS, VARIANTS, Values};
use crate::types::rounded;
use crate::{Case, Data};

type C64 = Complex<f64>;

/// A value as its type would show it.
pub struct Number(pub C64, pub Type);

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(Complex { re, im }, of) = *self;
        if of.is_complex() { write!(f, "({re:?}, {im:?})") } else { write!(f, "{re:?}") }
    }
}

/// What one element of D must be.
#[derive(Clone, Copy)]
pub struct Allowed {
    pub value: C64,
    pub error: f64,
    /// The two ends of that range, rounded to the output's type.
    ends: [C64; 2],
}

impl Allowed {
    pub fn admits(&self, got: C64, of: Type) -> bool {
        let [least, most] = self.ends;
        if of.is_complex() && !self.value.is_finite() {
            // Which part of a complex infinity is NaN depends on the order of the operations.
            !got.is_finite()
        } else if self.value.re.is_nan() {
            got.re.is_nan()
        } else {
            (least.re..=most.re).contains(&got.re) && (least.im..=most.im).contains(&got.im)
        }
    }
}

/// One period of D.
pub struct Wanted {
    allowed: Vec<Allowed>,
    size: [usize; 2],
}

fn size(value: C64) -> f64 {
    value.re.abs() + value.im.abs()
}

/// A sum of products, and the sum of their sizes.
fn dot(a: &[C64], b: &[C64], case: &Case) -> (C64, f64) {
    let pairs = a.iter().zip(b);
    let input = case.problem.input;
    if case.data == Data::Random && matches!(input, Type::F64 | Type::C64) {
        // f64 needs a more precise reference. The products of the upper 20 bits sum exactly, and the rest is small.
        let upper = |x: C64| (x + C64::new(6442450944.0, 6442450944.0)) - C64::new(6442450944.0, 6442450944.0);
        let (exact, rest, sizes) = pairs.fold((C64::ZERO, C64::ZERO, 0.0), |(exact, rest, sizes), (&a, &b)| {
            let (upper_a, upper_b) = (upper(a), upper(b));
            (exact + upper_a * upper_b, rest + upper_a * (b - upper_b) + (a - upper_a) * b, sizes + size(a) * size(b))
        });
        (exact + rest, sizes)
    } else if input.is_complex() {
        pairs.fold((C64::ZERO, 0.0), |(sum, sizes), (&a, &b)| (sum + a * b, sizes + size(a) * size(b)))
    } else {
        let (sum, sizes) =
            pairs.fold((0.0, 0.0), |(sum, sizes), (a, b)| (sum + a.re * b.re, sizes + (a.re * b.re).abs()));
        (sum.into(), sizes)
    }
}

/// [`dot`] over all of k, for lines that hold one period of it.
fn periodic_dot(a: &[C64], b: &[C64], case: &Case) -> (C64, f64) {
    let (periods, rest) = ((case.problem.k / PERIODS[2] as u64) as f64, (case.problem.k % PERIODS[2] as u64) as usize);
    let head = dot(&a[..rest], &b[..rest], case);
    if periods == 0.0 {
        return head;
    }
    let tail = dot(&a[rest..], &b[rest..], case);
    (head.0 * (periods + 1.0) + tail.0 * periods, head.1 * (periods + 1.0) + tail.1 * periods)
}

/// An activation function, in `f64`.
pub fn activated(x: f64, function: Activation) -> f64 {
    match function {
        Activation::None => x,
        Activation::Relu if x < 0.0 => 0.0,
        Activation::Relu => x,
        Activation::Gelu => x / (1.0 + (-(8.0 / std::f64::consts::PI).sqrt() * (x + 0.044715 * x * x * x)).exp()),
        Activation::Silu => x / (1.0 + (-x).exp()),
    }
}

/// The error that a precision allows in each product of `f32` or its complex form, as a share of the product's size.
pub fn product_error(precision: Precision) -> f64 {
    match precision {
        Precision::Full => 0.0,
        Precision::Bf16x3 => 2f64.powi(-14),
        Precision::Tf32 => 2f64.powi(-9),
    }
}

/// The error that an element may have before it is rounded to the output's type. `sizes` is the element computed from
/// absolute values: `|alpha| |A| |B| + |beta| |C| + |bias|`, where a complex number's is the sum of its parts'.
pub fn allowed_error(case: &Case, target: Target, sizes: f64) -> f64 {
    let Problem { input, k, activation, bias, scaled, .. } = case.problem();
    let double = matches!(input, Type::F64 | Type::C64);
    let (unit, smallest) = if double { (f64::EPSILON / 2.0, 0.0) } else { (2f64.powi(-24), 2f64.powi(-149)) };
    let mut error = 0.0;
    // Long enough sums leave the integers that the accumulator holds.
    if !case.is_exact() || case.data == Data::Integers && sizes * unit > if scaled { 1.0 / 16.0 } else { 1.0 } {
        // A complex sum has twice the terms, and matrix units for narrow types truncate.
        let is_narrow = input.bytes() < 4 || case.precision() != Precision::Full;
        let roundings = k as f64 * if input.is_complex() || is_narrow { 2.0 } else { 1.0 };
        let plain = case.alpha == C64::ONE && case.beta == C64::ZERO && !bias && !scaled;
        error =
            (roundings + if plain { 0.0 } else { 8.0 } + if double { 1.0 } else { 0.0 }) * (unit * sizes + smallest);
        error += product_error(case.precision()) * sizes;
        if input.is_f8() && target == Target::Sm(90) {
            error += sizes * 2f64.powi(if case.data == Data::SameSign { -6 } else { -13 });
        }
    }
    // The steepest slope of either function is below 1.13.
    if matches!(activation, Activation::Gelu | Activation::Silu) { 1.13 * error + 16.0 * unit * sizes } else { error }
}

impl Wanted {
    pub fn of(case: &Case, values: &Values, target: Target) -> Self {
        let problem = case.problem();
        let [a, b, c] = &values.lines;
        let (rows, columns) = ((problem.m as usize).min(PERIODS[0]), (problem.n as usize).min(PERIODS[1]));
        let mut products = vec![None; a.count * b.count];
        let mut allowed = Vec::new();
        for matrix in 0..(problem.batch as usize).min(VARIANTS) {
            for column in 0..columns {
                for row in 0..rows {
                    // Each term with its size. Real ones are multiplied as such, or infinity would meet a 0.
                    let mut total = (C64::ZERO, 0.0);
                    let mut add = |factor: C64, (value, sizes): (C64, f64)| {
                        total.0 +=
                            if problem.input.is_complex() { factor * value } else { (factor.re * value.re).into() };
                        total.1 += size(factor) * sizes;
                    };
                    let spread = |vector, along: Option<_>| Some(values.spread(vector, along?, [row, column]));
                    if problem.k > 0 {
                        let (i, j) = (values.line_at(0, matrix, row), values.line_at(1, matrix, column));
                        let product =
                            products[i * b.count + j].get_or_insert_with(|| periodic_dot(a.line(i), b.line(j), case));
                        let scales = [spread(1, case.scales[0]), spread(2, case.scales[1])];
                        add(scales.into_iter().flatten().fold(case.alpha, |factor, scale| factor * scale), *product);
                    }
                    if case.beta != C64::ZERO {
                        let c = c.line(values.line_at(2, matrix, row))[column];
                        add(case.beta, (c, size(c)));
                    }
                    if let Some(bias) = spread(0, case.bias) {
                        add(C64::ONE, (bias, size(bias)));
                    }
                    allowed.push(Self::around(total, case, target));
                }
            }
        }
        Self { allowed, size: [rows, columns] }
    }

    fn around((mut value, sizes): (C64, f64), case: &Case, target: Target) -> Allowed {
        let output = case.problem.output;
        if output == Type::I32 {
            value.re = (value.re as i64 as i32).into();
        }
        value.re = activated(value.re, case.problem.activation);
        let error = if output == Type::I32 || !sizes.is_finite() { 0.0 } else { allowed_error(case, target, sizes) };
        let ends = [-error, error].map(|error| rounded(value + C64::new(error, error), output));
        Allowed { value, error, ends }
    }

    /// One period of a column.
    pub fn column(&self, matrix: usize, column: usize) -> &[Allowed] {
        let [rows, columns] = self.size;
        &self.allowed[(matrix % VARIANTS * columns + column % PERIODS[1]) * rows..][..rows]
    }
}
