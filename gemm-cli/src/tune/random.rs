//! Random shapes of the kinds that programs have.

use fastrand::Rng;
use static_gemm::{Activation, Op, Precision, Target, Type};
use static_gemm_core::MatrixUnit;

use crate::shapes::Shape;

/// What f32 and c32 shapes allow, in turn, on a target that can have less exact kernels.
const PRECISIONS: [Precision; 5] =
    [Precision::Full, Precision::Bf16x3, Precision::Full, Precision::Tf32, Precision::Full];

/// Each kind, with the range of m, n, k and batch.
const KINDS: [(&str, [[u64; 2]; 4]); 10] = [
    ("general", [[32, 8192], [32, 8192], [32, 8192], [1, 1]]),
    ("general", [[128, 16384], [128, 8192], [128, 8192], [1, 1]]),
    ("general", [[8, 2048], [8, 2048], [8, 2048], [1, 1]]),
    ("large", [[1024, 16384], [1024, 8192], [512, 8192], [1, 1]]),
    ("narrow", [[256, 32768], [1, 128], [256, 16384], [1, 1]]),
    ("narrow", [[1, 256], [256, 16384], [256, 16384], [1, 1]]),
    ("deep", [[4, 256], [4, 256], [4096, 1 << 20], [1, 1]]),
    ("tall", [[16384, 1 << 20], [4, 128], [4, 128], [1, 1]]),
    ("batched", [[2, 64], [2, 64], [2, 64], [256, 65536]]),
    ("batched", [[16, 1024], [16, 1024], [16, 512], [2, 256]]),
];

/// The same endless sequence for the same arguments, so that a longer run resumes a shorter one.
pub fn shapes(seed: u64, types: &[Type], target: Target) -> impl Iterator<Item = Shape> {
    let mut random = Rng::with_seed(seed);
    let is_hopper = target.chip().is_some_and(|chip| chip.matrix == MatrixUnit::Hopper);
    let rounds =
        PRECISIONS.into_iter().cycle().flat_map(move |allowed| types.iter().map(move |&input| (input, allowed)));
    rounds.map(move |(input, allowed)| Shape {
        precision: if is_hopper && input.has_precisions() { allowed } else { Precision::Full },
        ..shape(&mut random, input, target)
    })
}

fn shape(random: &mut Rng, input: Type, target: Target) -> Shape {
    let (family, ranges) = KINDS[random.usize(..KINDS.len())];
    let mut sizes =
        ranges.map(|[least, most]| (least as f64 * (most as f64 / least as f64).powf(random.f64())).round() as u64);
    // About a millisecond's work, and memory that every card has.
    let (products, bytes) = if target.is_cpu() { (1 << 28, 1 << 25) } else { (1 << 38, 1 << 28) };
    let width = u64::from(input.bytes().max(2));
    let is_too_large = |[m, n, k, batch]: [u64; 4]| {
        m * n * k * batch * (width * width / 4).min(32) > products || (m * k + k * n + m * n) * batch * width > bytes
    };
    while is_too_large(sizes) {
        *sizes.iter_mut().max().expect("there are four") /= 2;
    }
    let multiple = [1, 8, 16, 64, 64][random.usize(..5)];
    let size = [0, 1, 2].map(|at| if sizes[at] > multiple { sizes[at] / multiple * multiple } else { sizes[at] });
    let op = [[Op::N, Op::N], [Op::T, Op::N], [Op::T, Op::N], [Op::N, Op::T], [Op::T, Op::T]][random.usize(..5)];
    let (alpha, beta) = ([1.0, 0.0], [f64::from(u8::from(random.usize(..5) == 0)), 0.0]);
    let output = input.outputs()[0];
    let (output, activation) = match random.usize(..12) {
        0 => (input.accumulator(), Activation::None),
        1 if Activation::Gelu.applies_to(output) => (output, Activation::Gelu),
        _ => (output, Activation::None),
    };
    let mut shape = Shape {
        family: family.into(),
        input,
        output,
        op,
        size,
        batch: sizes[3],
        ld: [0; 3],
        stride: [0; 3],
        alpha,
        beta,
        bias: activation != Activation::None,
        activation,
        precision: Precision::Full,
    };
    (shape.ld, shape.stride) =
        (shape.stored().map(|[rows, _]| rows), shape.stored().map(|[rows, columns]| rows * columns));
    shape
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fifth_of_the_shapes_have_each_precision_where_it_can_matter() {
        let count = |target, input, precision| {
            let drawn = shapes(1, &[Type::F32, Type::C32, Type::F16], target).take(150);
            drawn.filter(|shape| (shape.input, shape.precision) == (input, precision)).count()
        };
        for precision in [Precision::Bf16x3, Precision::Tf32] {
            assert_eq!([Type::F32, Type::C32, Type::F16].map(|of| count(Target::Sm(90), of, precision)), [10, 10, 0]);
            assert_eq!(count(Target::Cpu, Type::F32, precision), 0);
        }
    }
}
