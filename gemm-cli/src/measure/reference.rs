//! A sample of D's elements, computed in higher precision, and how far from them a result may be.
//!
//! The worst-case bound grows with k until it admits anything, so this one is for random data: rounding errors mostly
//! cancel, and only truncation in matrix units adds up.

use std::ops::Range;

use static_gemm::{Activation, Complex, Span, Type};
use static_gemm_check::{activated, decode, product_error, rounded};

use super::Failure;
use super::stage::{Layout, PERIOD};
use crate::shapes::Shape;

type C64 = Complex<f64>;

/// About how many products the reference may take.
const BUDGET: u64 = 1 << 22;
/// The most pieces of columns that are sampled. On a GPU each is a copy.
const MAX_RUNS: u64 = 48;
const MAX_RUN_LENGTH: u64 = 64;
/// Runs closer than this are fetched with one copy.
const GAP_BYTES: usize = 1 << 16;

struct Sample {
    /// Its index in the pool.
    at: usize,
    /// Row, column and matrix.
    place: [u64; 3],
    value: C64,
    error: f64,
    /// The size that such a sum usually has.
    typical: f64,
}

pub struct Reference {
    output: Type,
    samples: Vec<Sample>,
}

fn size(value: C64) -> f64 {
    value.re.abs() + value.im.abs()
}

/// Half the distance from 1 to the next value.
fn unit_roundoff(of: Type) -> f64 {
    match of {
        Type::I32 => 0.0,
        Type::F64 | Type::C64 => 2f64.powi(-53),
        Type::F16 => 2f64.powi(-11),
        Type::Bf16 => 2f64.powi(-8),
        _ => 2f64.powi(-24),
    }
}

/// Pieces of columns, as rows, column and matrix: the corners of the first and last matrix, and then at random.
fn runs(shape: &Shape) -> Vec<(Range<u64>, u64, u64)> {
    let ([m, n, k], batch) = (shape.size, shape.batch);
    if [m, n, batch].iter().fold(k.max(64), |product, &size| product.saturating_mul(size)) <= BUDGET {
        return (0..n * batch).map(|at| (0..m, at % n, at / n)).collect();
    }
    let count = (BUDGET / k).clamp(12, MAX_RUNS);
    let length = (BUDGET / k / count).clamp(1, MAX_RUN_LENGTH).min(m);
    let mut random = fastrand::Rng::with_seed(m ^ n << 20 ^ k << 40);
    let place = |at: u64| {
        let [row, column, matrix] = match at {
            0..8 => [(at & 1) * (m - length), (at >> 1 & 1) * (n - 1), (at >> 2) * (batch - 1)],
            _ => [random.u64(..=m - length), random.u64(..n), random.u64(..batch)],
        };
        (row..row + length, column, matrix)
    };
    (0..count).map(place).collect()
}

/// The sum of products and the sum of their sizes. The sum carries its rounding errors along, which makes it more
/// precise than any f64 GEMM's.
fn dot(pairs: impl Iterator<Item = (C64, C64)>) -> (C64, f64) {
    let (mut sum, mut lost, mut sizes) = (C64::ZERO, C64::ZERO, 0.0);
    for (a, b) in pairs {
        let product = a * b;
        let next = sum + product;
        let taken = next - sum;
        lost += (sum - (next - taken)) + (product - taken);
        sum = next;
        sizes += size(a) * size(b);
    }
    (sum + lost, sizes)
}

impl Reference {
    /// For the first set of operands, in pools that repeat these patterns.
    pub fn new(shape: &Shape, layout: &Layout, inputs: &[C64], outputs: &[C64]) -> Self {
        let k = shape.size[2];
        let first = |operand: usize, matrix: u64| layout.start[operand] as u64 + matrix * shape.stride[operand];
        // A row of op(A), or a column of op(B).
        let line = |operand: usize, matrix: u64, index: u64| {
            let (op, ld) = (shape.op[operand], shape.ld[operand]);
            let (across, along) = if op.transposes() == (operand == 0) { (ld, 1) } else { (1, ld) };
            let [mut at, step] =
                [first(operand, matrix) + index * across, along].map(|at| (at % PERIOD as u64) as usize);
            (0..k).map(move |_| {
                let value = inputs[at];
                at = if at + step < PERIOD { at + step } else { at + step - PERIOD };
                if op.conjugates() { value.conj() } else { value }
            })
        };
        let accumulator = shape.input.accumulator();
        let [alpha, beta] = [shape.alpha, shape.beta].map(|[re, im]| rounded(C64::new(re, im), accumulator));
        let unit = unit_roundoff(accumulator);
        let sample = |[row, column, matrix]: [u64; 3]| {
            let at = (first(2, matrix) + column * shape.ld[2] + row) as usize;
            let (sum, sizes) = dot(line(0, matrix, row).zip(line(1, matrix, column)));
            let c = beta * outputs[at % PERIOD];
            let bias = if shape.bias { outputs[row as usize % PERIOD] } else { C64::ZERO };
            let (mut value, k) = (alpha * sum + c + bias, k as f64);
            let mut error = unit * ((16.0 + k.sqrt()) * sizes + k / 4.0 * size(sum));
            if shape.input.is_f8() {
                // Tensor cores truncate these sums to about 14 bits, which adds up where the terms have one sign.
                error += sizes / 8192.0 + size(sum) / 256.0;
            }
            // The products' own errors cancel as the products do, until the pattern repeats. Truncation shrinks the sum.
            let uncancelled = 4.0 * sizes / k.min(PERIOD as f64).sqrt() + size(sum);
            error += product_error(shape.precision) * uncancelled.min(sizes);
            error = error * size(alpha) + 8.0 * unit * (size(c) + size(bias));
            if matches!(shape.activation, Activation::Gelu | Activation::Silu) {
                error = 1.13 * error + 32.0 * unit * size(value);
            }
            if shape.output == Type::I32 {
                value.re = (value.re as i64 as i32).into();
            }
            let typical = size(value) + size(alpha) * sizes / k.sqrt() + size(c) + size(bias);
            value.re = activated(value.re, shape.activation);
            Sample { at, place: [row, column, matrix], value, error, typical }
        };
        let places =
            runs(shape).into_iter().flat_map(|(rows, column, matrix)| rows.map(move |row| [row, column, matrix]));
        let mut places: Vec<_> = places.collect();
        places.sort_unstable();
        places.dedup();
        let mut samples: Vec<_> = places.into_iter().map(sample).collect();
        samples.sort_by_key(|sample| sample.at);
        Self { output: shape.output, samples }
    }

    /// Vendors' libraries may round partial sums to the output's type and approximate the activation, so they get
    /// `slack`.
    pub fn check(&self, pool: Span<'_, i8>, slack: bool) -> Result<(), Failure> {
        let bytes = self.output.bytes() as usize;
        let slack = if slack { 16.0 * unit_roundoff(self.output) } else { 0.0 };
        let mut wrong = Vec::new();
        for group in self.samples.chunk_by(|first, next| (next.at - first.at) * bytes < GAP_BYTES) {
            let (start, end) = (group[0].at, group[group.len() - 1].at + 1);
            let fetched = pool.slice(start * bytes..end * bytes)?.to_vec()?;
            for sample in group {
                let got = decode(bytemuck::cast_slice(&fetched[(sample.at - start) * bytes..]), self.output);
                let error = sample.error + slack * sample.typical;
                let [least, most] =
                    [-error, error].map(|error| rounded(sample.value + C64::new(error, error), self.output));
                if !(least.re..=most.re).contains(&got.re) || !(least.im..=most.im).contains(&got.im) {
                    wrong.push((sample, got));
                }
            }
        }
        let Some(&(Sample { place: [row, column, matrix], value, .. }, got)) = wrong.first() else { return Ok(()) };
        let show = |value: C64| {
            if self.output.is_complex() { format!("({}, {})", value.re, value.im) } else { value.re.to_string() }
        };
        Err(Failure::Broken(format!(
            "wrong result in {} of {} elements checked: row {row}, column {column} of matrix {matrix} is {} and should be {}",
            wrong.len(),
            self.samples.len(),
            show(got),
            show(*value),
        )))
    }
}

#[cfg(test)]
mod tests {
    use static_gemm::Device;
    use static_gemm_check::encode;

    use super::super::Contender;
    use super::super::stage::Pool;
    use super::*;

    /// Runs one GEMM on the CPU and checks another, after changing the last element of D.
    fn verdict(run: &str, checked: &str, change: fn(C64) -> C64) -> Result<(), Failure> {
        let [run, checked] = [run, checked].map(|flags| crate::shapes::from_flags(&[flags.into()]).unwrap());
        let (device, mut bytes) = (Device::cpu(), Vec::new());
        let mut pool = Pool::new(&device, 0).unwrap();
        let mut stage = pool.stage(&checked).unwrap();
        let contender = Contender::ours(device.stream(), &run, &mut stage, None).unwrap();
        stage.reset(false).unwrap();
        contender.run(&mut stage, 0..1).unwrap();
        let (end, size) = (stage.layout.start[2] + checked.extents()[2] as usize, checked.output.bytes() as usize);
        let mut last = stage.outputs.reborrow().slice((end - 1) * size..end * size).unwrap();
        encode(
            change(decode(bytemuck::cast_slice(&last.to_vec().unwrap()), checked.output)),
            checked.output,
            &mut bytes,
        );
        last.copy_from(bytemuck::cast_slice(&bytes)).unwrap();
        stage.check(&contender)
    }

    #[test]
    fn a_right_result_passes_and_one_wrong_corner_fails() {
        for flags in [
            "-f matmul -r bf16 -m 260 -n 130 -k 3 --batch_count 2 --lda 263 --bias --activation gelu",
            "-r c64 -m 5 -n 4 -k 30 --transA C --transB T --alphai 2 --beta 0.5",
            "-r i8 -m 5 -n 4 -k 30 --beta 2",
        ] {
            assert_eq!(verdict(flags, flags, |value| value), Ok(()), "{flags}");
            for change in [|value| value * 1.02 + 1.0, |_| f64::NAN.into()] {
                let failure = verdict(flags, flags, change).unwrap_err().to_string();
                assert!(failure.starts_with("wrong result in 1 of"), "{failure}");
            }
        }
    }

    #[test]
    fn a_precision_widens_the_tolerance_by_its_own_error_and_no_more() {
        let changes: [fn(C64) -> C64; 3] = [|x| x * (1.0 - 5e-5), |x| x * (1.0 - 1e-3), |x| x * 1.1 + 1.0];
        for (precision, passed) in [("full", 0), ("bf16x3", 1), ("tf32", 2)] {
            let flags = format!("-m 2 -n 2 -k 1 --precision {precision}");
            let verdicts = changes.map(|change| verdict(&flags, &flags, change).is_ok());
            assert_eq!(verdicts, [0, 1, 2].map(|at| at < passed), "{precision}");
        }
        let whole = "-m 2 -n 2 -k 20000 --transB T --precision tf32";
        assert!(verdict("-m 2 -n 2 -k 19800 --transB T", whole, |value| value).is_err());
    }

    #[test]
    fn a_long_sum_that_misses_one_part_in_a_hundred_fails() {
        let whole = "-m 2 -n 2 -k 200000 --transB T";
        assert_eq!(verdict(whole, whole, |value| value), Ok(()));
        assert!(verdict("-m 2 -n 2 -k 198000 --transB T", whole, |value| value).is_err());
    }
}
