//! Sizes that are known only at run time, beside the fastest of four other libraries.
//!
//! `runtime THREADS TYPES LAYOUTS SHAPES [forms=LIST] [via=LIST] [draws=COUNT] [seed=NUMBER] [passes=COUNT]`
//!
//! A shape is a cube, m by n by k, or that with a batch: `16,4096x1x4096,8x8x8x1000`. A size such as `2-16` is drawn
//! anew for each row, evenly in its logarithm. The forms are in [`FORMS`], and `via` names interfaces. Several
//! passes over the list, with each entrant's best time, outlast whatever slows one loop of code for a second.

use std::collections::BTreeMap;
use std::ffi::c_void;

use cpu_bench::ours::Task;
use cpu_bench::{Operands, assert_close, best_times, fastest, set_environment};
use peers::{Entrant, Product};
use static_gemm::{Activation, Complex, F8E4M3, Input, Output, Type, bf16, f16};

/// The plain product; beta = 1; a batch through arrays of pointers; and a bias with an activation, in `f32` and `f64`.
const FORMS: [&str; 5] = ["plain", "adds", "pointers", "relu", "gelu"];

#[derive(Clone, Copy)]
struct Row<'a> {
    transposed: [bool; 2],
    size: [usize; 3],
    batch: usize,
    threads: usize,
    form: &'a str,
    via: &'a [&'a str],
}

/// A peer, followed by the loop that its user would write for the bias and the activation.
fn with_epilogue(
    (name, mut multiply): Entrant,
    of: Type,
    product: Product,
    (bias, activation): (*const c_void, Activation),
) -> Entrant {
    let [m, n, _] = product.size;
    macro_rules! with {
        ($real:ty) => {
            Box::new(move |times| {
                for _ in 0..times {
                    multiply(1);
                    // SAFETY: D and the bias have these sizes, and outlive the entrant.
                    let (d, bias): (&mut [$real], &[$real]) = unsafe {
                        (
                            std::slice::from_raw_parts_mut(product.d.cast(), m * n * product.batch),
                            std::slice::from_raw_parts(bias.cast(), m),
                        )
                    };
                    for column in d.chunks_exact_mut(m) {
                        let pairs = column.iter_mut().zip(bias);
                        let gelu = |x: $real| x / (1.0 + (-1.595769 * (x + 0.044715 * x * x * x)).exp());
                        match activation {
                            Activation::Relu => pairs.for_each(|(x, bias)| *x = (*x + bias).max(0.0)),
                            _ => pairs.for_each(|(x, bias)| *x = gelu(*x + bias)),
                        }
                    }
                }
            })
        };
    }
    match of {
        Type::F32 => (name, with!(f32)),
        Type::F64 => (name, with!(f64)),
        _ => panic!("an activation is timed in f32 and f64 only"),
    }
}

/// Lowers the `best` times. In the `last` pass it prints a row, and gives the ratio of each of our entrants. The peers'
/// operands hold `P`.
fn compare<I: Input, O: Output<I>, P: Input>(
    row: Row<'_>,
    best: &mut Vec<f64>,
    last: bool,
) -> Vec<(&'static str, f64)> {
    let Row { transposed, size: size @ [m, n, k], batch, threads, form, via } = row;
    let mut operands = Operands::<I, O>::new(transposed, size, batch, threads);
    // Where the types agree, so do the addresses: how they fall in the caches matters.
    let mut converted = (P::TYPE != I::TYPE).then(|| Operands::<P, P>::new(transposed, size, batch, threads));
    let bias: Vec<O> = (0..m).map(|row| O::from_c64((row as f64 % 5.0 - 2.0).into())).collect();
    let epilogue = form.parse().ok().map(|activation| (bias.as_ptr().cast(), activation));
    let product = |product| Product { adds: form == "adds", ..product };
    let task = Task { product: product(operands.product), epilogue, pointers: form == "pointers" };
    let of_peers = converted.as_ref().map_or(task.product, |converted| product(converted.product));
    // SAFETY: the entrants are dropped before the operands, and run in turn.
    let (mut entrants, mut peers) =
        unsafe { (task.entrants::<I, O>(via), peers::at_run_time(P::TYPE.name(), of_peers)) };
    if let Some(epilogue) = epilogue {
        peers = peers.into_iter().map(|peer| with_epilogue(peer, P::TYPE, of_peers, epilogue)).collect();
    }
    let (ours, result) = (entrants.len(), operands.agreed_result(&mut entrants));
    let wanted = match &mut converted {
        Some(converted) => converted.agreed_result(&mut peers),
        None => operands.agreed_result(&mut peers),
    };
    let rounded: Vec<_> = wanted.into_iter().map(|value| O::from_c64(value).to_c64()).collect();
    assert_close(&result, &rounded, entrants[0].0);

    entrants.extend(peers);
    best.resize(entrants.len(), f64::INFINITY);
    best.iter_mut().zip(best_times(&mut entrants, threads)).for_each(|(best, ns)| *best = best.min(ns));
    if !last {
        return Vec::new();
    }
    let times = &best[..];
    let ((peer, peer_ns), [op_a, op_b]) =
        (fastest(&entrants[ours..], &times[ours..]), transposed.map(|turned| if turned { 'T' } else { 'N' }));
    let speed = (m * n * k * batch) as f64 * if I::TYPE.is_complex() { 8.0 } else { 2.0 } / times[0];
    print!("{},{op_a}{op_b},{form},{m}x{n}x{k},{batch},{},", I::TYPE, task.kernel::<I, O>());
    print!("{speed:.1},{:.1},{peer},{peer_ns:.1}", times[0]);
    let ratios: Vec<_> = (0..ours).map(|at| (entrants[at].0, peer_ns / times[at])).collect();
    ratios.iter().for_each(|(name, ratio)| print!(",{name} {ratio:.2}"));
    println!();
    ratios
}

fn draw(shape: &str, random: &mut fastrand::Rng) -> ([usize; 3], usize) {
    let number = |text: &str| text.parse::<f64>().expect("a size");
    let size = |text: &str| {
        let (least, most) =
            text.split_once('-').map_or_else(|| (number(text), number(text)), |(a, b)| (number(a), number(b)));
        ((least - 0.5) * ((most + 0.5) / (least - 0.5)).powf(random.f64())).round().clamp(least, most) as usize
    };
    let sizes: Vec<_> = shape.split('x').collect();
    match sizes.repeat(if sizes.len() == 1 { 3 } else { 1 }).into_iter().map(size).collect::<Vec<_>>()[..] {
        [m, n, k] => ([m, n, k], 1),
        [m, n, k, batch] => ([m, n, k], batch),
        _ => panic!("a shape has one, three or four sizes"),
    }
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [threads, types, layouts, shapes, options @ ..] = &arguments[..] else {
        panic!(
            "usage: runtime THREADS TYPES LAYOUTS SHAPES [forms=LIST] [via=LIST] [draws=COUNT] [seed=NUMBER] [passes=COUNT]"
        );
    };
    let mut given: BTreeMap<_, _> = options.iter().map(|option| option.split_once('=').expect("NAME=VALUE")).collect();
    let mut option = |name, default| given.remove(name).unwrap_or(default);
    let (forms, via) = (option("forms", "plain"), option("via", "run").split(',').collect::<Vec<_>>());
    let [draws, seed, passes] = ["draws", "seed", "passes"].map(|name| option(name, "1").parse().expect("a number"));
    assert!(given.is_empty() && forms.split(',').all(|form| FORMS.contains(&form)), "an option or a form is unknown");
    let (threads, mut random) = (threads.parse().expect("a count of threads"), fastrand::Rng::with_seed(seed));
    // SAFETY: no other thread has started.
    unsafe { set_environment(threads) };

    println!("type,layout,form,size,batch,kernel,gflops,ns,peer,peer_ns,ratios");
    let mut rows = Vec::new();
    for name in types.split(',') {
        let compare = match name {
            "f32" => compare::<f32, f32, f32>,
            "f64" => compare::<f64, f64, f64>,
            "c32" => compare::<Complex<f32>, Complex<f32>, Complex<f32>>,
            "c64" => compare::<Complex<f64>, Complex<f64>, Complex<f64>>,
            "f16" => compare::<f16, f16, f16>,
            "bf16" => compare::<bf16, bf16, f16>,
            "f8e4m3" => compare::<F8E4M3, f32, f16>,
            "i8" => compare::<i8, i32, f16>,
            _ => panic!("the types are f32, f64, c32, c64, f16, bf16, f8e4m3 and i8"),
        };
        for layout in layouts.split(',') {
            let transposed = [layout.starts_with('T'), layout.ends_with('T')];
            for (form, shape) in forms.split(',').flat_map(|form| shapes.split(',').map(move |shape| (form, shape))) {
                for (size, batch) in (0..draws).map(|_| draw(shape, &mut random)) {
                    rows.push((compare, Row { transposed, size, batch, threads, form, via: &via }, Vec::new()));
                }
            }
        }
    }
    let mut ratios = BTreeMap::<_, Vec<_>>::new();
    for pass in 1..=passes {
        for (name, ratio) in rows.iter_mut().flat_map(|(compare, row, best)| compare(*row, best, pass == passes)) {
            ratios.entry(name).or_default().push(ratio);
        }
    }
    for (name, ratios) in ratios {
        let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
        let (worst, low) =
            (ratios.iter().copied().fold(f64::INFINITY, f64::min), ratios.iter().filter(|&&ratio| ratio < 0.9).count());
        println!("# {name}: geometric mean {mean:.2}, worst {worst:.2}, {low} of {} below 0.9", ratios.len());
    }
}
