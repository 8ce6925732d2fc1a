//! A forward pass through six layers of distilgpt2's shapes, with seeded weights, checked against plain loops.
//!
//! Every multiplication is one GEMM on the best device, with its bias, GELU or residual fused in. Attention heads are
//! batches that lie side by side, so nothing is transposed or copied for them. Softmax and layer norm run on the host.

use std::error::Error;
use std::time::Duration;

use static_gemm::{Activation, Device, Gemm, Mat, MatMut};

const WIDTH: usize = 768;
const HEADS: usize = 12;
const HEAD: usize = WIDTH / HEADS;
const LAYERS: usize = if cfg!(debug_assertions) { 1 } else { 6 };
const TOKENS: usize = if cfg!(debug_assertions) { 4 } else { 128 };

/// Row-major matrices within a vector: where the first starts, and how far apart rows and matrices are.
#[derive(Clone, Copy)]
struct Place {
    offset: usize,
    ld: usize,
    stride: usize,
}

/// `D = activation(alpha A B + beta D + bias)`, with B stored transposed if `turn_b`.
#[derive(Clone, Copy)]
struct Step<'a> {
    size: [usize; 3],
    batch: usize,
    inputs: [&'a [f32]; 2],
    places: [Place; 3],
    turn_b: bool,
    factors: [f32; 2],
    bias: Option<&'a [f32]>,
    activation: Activation,
}

type Multiply<'a> = dyn FnMut(Step<'_>, &mut [f32]) -> Result<(), static_gemm::Error> + 'a;

/// Runs a step on a device, and gives the time of its GEMM alone.
fn on_device(device: &Device, step: Step<'_>, result: &mut [f32]) -> Result<Duration, static_gemm::Error> {
    let Step { size: [m, n, k], batch, places: [in_a, in_b, in_d], .. } = step;
    let (a, b, mut d) = (device.upload(step.inputs[0])?, device.upload(step.inputs[1])?, device.upload(result)?);
    let bias = step.bias.map(|bias| device.upload(bias)).transpose()?;
    let b = if step.turn_b { b.row_major(n, k).t() } else { b.row_major(k, n) };
    let mut gemm = Gemm::new(
        Mat::row_major(&a, m, k).offset(in_a.offset).ld(in_a.ld).batch(batch, in_a.stride),
        b.offset(in_b.offset).ld(in_b.ld).batch(batch, in_b.stride),
        MatMut::row_major(&mut d, m, n).ld(in_d.ld).batch(batch, in_d.stride),
    );
    gemm = gemm.alpha(step.factors[0]).beta(step.factors[1]).activation(step.activation);
    if let Some(bias) = &bias {
        gemm = gemm.bias_per_column(bias);
    }
    let time = device.stream().time(|| gemm.run(device))?;
    d.copy_to(result)?;
    Ok(time)
}

/// The reference: the same step as plain loops in `f64`.
fn plainly(step: Step<'_>, result: &mut [f32]) {
    let Step { size: [m, n, k], inputs: [a, b], places: [in_a, in_b, in_d], factors: [alpha, beta], .. } = step;
    for (matrix, row) in (0..step.batch).flat_map(|matrix| (0..m).map(move |row| (matrix, row))) {
        let a = &a[in_a.offset + matrix * in_a.stride + row * in_a.ld..][..k];
        let (b, mut sums) = (&b[in_b.offset + matrix * in_b.stride..], vec![0.0; n]);
        for (depth, &of_a) in a.iter().enumerate() {
            let add = |(sum, &of_b): (&mut f64, &f32)| *sum += f64::from(of_a) * f64::from(of_b);
            match step.turn_b {
                true => sums.iter_mut().zip(b[depth..].iter().step_by(in_b.ld)).for_each(add),
                false => sums.iter_mut().zip(&b[depth * in_b.ld..]).for_each(add),
            }
        }
        for (column, d) in result[matrix * in_d.stride + row * in_d.ld..][..n].iter_mut().enumerate() {
            let x = alpha * sums[column] as f32 + beta * *d + step.bias.map_or(0.0, |bias| bias[column]);
            let gelu = || 0.5 * x * (1.0 + (0.797_884_6 * (x + 0.044715 * x * x * x)).tanh());
            *d = if step.activation == Activation::Gelu { gelu() } else { x };
        }
    }
}

/// Weights of `inputs` × `outputs`, and a bias.
struct Linear(Vec<f32>, Vec<f32>);

impl Linear {
    /// `x W + bias`.
    fn of<'a>(&'a self, x: &'a [f32]) -> Step<'a> {
        let (n, k, tight) = (self.1.len(), x.len() / TOKENS, |ld| Place { offset: 0, ld, stride: 0 });
        let (inputs, places, bias) = ([x, &self.0], [k, n, n].map(tight), Some(&self.1[..]));
        Step {
            size: [TOKENS, n, k],
            batch: 1,
            inputs,
            places,
            turn_b: false,
            factors: [1.0, 0.0],
            bias,
            activation: Activation::None,
        }
    }
}

fn normalised(x: &[f32]) -> Vec<f32> {
    let rows = x.chunks(WIDTH).flat_map(|row| {
        let mean = row.iter().sum::<f32>() / WIDTH as f32;
        let spread = (row.iter().map(|value| (value - mean).powi(2)).sum::<f32>() / WIDTH as f32 + 1e-5).sqrt();
        row.iter().map(move |value| (value - mean) / spread)
    });
    rows.collect()
}

/// Softmax over the tokens that each one may see.
fn attend(scores: &mut [f32]) {
    for (index, row) in scores.chunks_mut(TOKENS).enumerate() {
        let (seen, hidden) = row.split_at_mut(index % TOKENS + 1);
        let most = seen.iter().copied().fold(f32::MIN, f32::max);
        let total: f32 = seen.iter().map(|score| (score - most).exp()).sum();
        seen.iter_mut().for_each(|score| *score = (*score - most).exp() / total);
        hidden.fill(0.0);
    }
}

fn forward(
    layers: &[[Linear; 4]],
    mut x: Vec<f32>,
    multiply: &mut Multiply<'_>,
) -> Result<Vec<f32>, static_gemm::Error> {
    let [mut qkv, mut scores, mut mixed, mut wide] =
        [3 * WIDTH, HEADS * TOKENS, WIDTH, 4 * WIDTH].map(|len| vec![0.0; TOKENS * len]);
    let [queries, keys, values] = [0, 1, 2].map(|part| Place { offset: part * WIDTH, ld: 3 * WIDTH, stride: HEAD });
    let (squares, heads) = (Place { offset: 0, ld: TOKENS, stride: TOKENS * TOKENS }, Place { ld: WIDTH, ..queries });
    for [project, gather, widen, narrow] in layers {
        multiply(project.of(&normalised(&x)), &mut qkv)?;
        let each_head = Step { batch: HEADS, bias: None, inputs: [&qkv, &qkv], ..project.of(&qkv) };
        let (size, factors) = ([TOKENS, TOKENS, HEAD], [(HEAD as f32).sqrt().recip(), 0.0]);
        multiply(Step { size, places: [queries, keys, squares], turn_b: true, factors, ..each_head }, &mut scores)?;
        attend(&mut scores);
        let (size, places) = ([TOKENS, HEAD, TOKENS], [squares, values, heads]);
        multiply(Step { size, places, inputs: [&scores, &qkv], ..each_head }, &mut mixed)?;
        multiply(Step { factors: [1.0, 1.0], ..gather.of(&mixed) }, &mut x)?;
        multiply(Step { activation: Activation::Gelu, ..widen.of(&normalised(&x)) }, &mut wide)?;
        multiply(Step { factors: [1.0, 1.0], ..narrow.of(&wide) }, &mut x)?;
    }
    Ok(x)
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut rng = fastrand::Rng::with_seed(2);
    let mut random = |len: usize, size: f32| (0..len).map(|_| (2.0 * rng.f32() - 1.0) * size).collect::<Vec<_>>();
    let shapes = [[1, 3], [1, 1], [1, 4], [4, 1]].map(|shape| shape.map(|widths| widths * WIDTH));
    let mut layer = || shapes.map(|[inputs, outputs]| Linear(random(inputs * outputs, 0.04), random(outputs, 0.1)));
    let layers: Vec<_> = (0..LAYERS).map(|_| layer()).collect();
    let (device, tokens) = (Device::best()?, random(TOKENS * WIDTH, 1.0));

    let (mut got, mut best) = (Vec::new(), Duration::MAX);
    for _ in 0..4 {
        let mut time = Duration::ZERO;
        got = forward(&layers, tokens.clone(), &mut |step, d| on_device(&device, step, d).map(|took| time += took))?;
        best = best.min(time);
    }
    let wanted = forward(&layers, tokens, &mut |step, d| {
        plainly(step, d);
        Ok(())
    })?;

    let errors = got.iter().zip(&wanted).map(|(got, wanted)| (got - wanted).abs());
    let worst = errors.max_by(f32::total_cmp).unwrap_or(0.0);
    if worst.is_nan() || worst > 1e-3 {
        return Err(format!("an output differs from the reference by {worst:e}").into());
    }
    let work = 2 * LAYERS * TOKENS * (12 * WIDTH * WIDTH + 2 * TOKENS * WIDTH);
    println!("{LAYERS} layers and {TOKENS} tokens in f32 on {device}: no output is off by more than {worst:.1e}");
    println!("the {} GEMMs take {best:.2?}, at {:.1} GFLOP/s", 6 * LAYERS, work as f64 / best.as_secs_f64() / 1e9);
    Ok(())
}
