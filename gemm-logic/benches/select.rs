//! Times whole selections beside a `HashMap` look-up of the same keys, for each logic file or folder that is named.
//!
//!     cargo bench -p static-gemm-logic --bench select -- PATH...

use std::collections::HashMap;
use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use static_gemm_core::table::{DataType, Logic, Options};
use static_gemm_core::{Hardware, Problem, Target, Type};
use static_gemm_logic::{Errors, Filter, Sources};

const QUERIES: usize = 20_000;
const CHUNK: usize = 1000;
const SAMPLES: usize = 30;

/// m, n, batch and k.
type Size = [u32; 4];

fn main() -> Result<(), Errors> {
    let paths: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect();
    if paths.is_empty() {
        println!("name logic files to time, by their absolute paths");
    }
    paths.iter().try_for_each(|path| report(Path::new(path)))
}

fn report(path: &Path) -> Result<(), Errors> {
    let sources = Sources::read(path, &Filter::default())?;
    let compiled = sources.compile(None)?;
    let logic = compiled.logic();
    let (bytes, rows, solutions) = (logic.size_in_bytes(), logic.row_count(), logic.solution_count());
    println!("{}", path.display());
    println!(
        "  {rows} rows, {solutions} solutions, {bytes} bytes ({} at 40 a row and 128 a solution)",
        40 * rows + 128 * solutions
    );
    for (hardware, problem, options, listed) in kinds(&sources) {
        println!("  {} {} {}{}", hardware.target, options.input, problem.op_a, problem.op_b);
        time_all(&logic, &hardware, &problem, &options, &listed);
    }
    Ok(())
}

/// The problem type with the most sizes among Tensile's files, and f16 TN for each of our own.
fn kinds(sources: &Sources) -> Vec<(Hardware<'static>, Problem, Options, Vec<Size>)> {
    let card = |target: Target, units: Option<u32>| Hardware {
        target,
        compute_units: units.unwrap_or(target.typical_compute_units()),
        apu: false,
        name: "",
    };
    let tensile = sources.tensile_files().iter().max_by_key(|file| file.sizes().len()).map(|file| {
        let (of, target) = (&file.problem_type, file.targets.first().copied().unwrap_or(Target::Gfx(0x1010)));
        let ours = |theirs| Type::ALL.iter().copied().find(|&ours| DataType::of(ours) == theirs).unwrap_or(Type::I32);
        let tight = Problem::tight(ours(of.options.a), ours(of.options.output), of.ops, [1; 3], 1);
        let listed = file.sizes().map(|(size, _)| size).collect();
        (card(target, file.compute_units), Problem { batching: of.batching, ..tight }, of.options, listed)
    });
    let ours = sources.documents().map(|(_, document)| {
        let (op, names) = (static_gemm_logic::Transposes::TN, document.kernel_positions());
        let problem = Problem::tight(Type::F16, Type::F16, op.ops(), [1; 3], 1);
        let sizes = document
            .sizes
            .iter()
            .filter(|size| size.op == op && document.kernels[names[&*size.kernel]].config.input == Type::F16);
        let listed = sizes.map(|entry| [entry.size[0], entry.size[1], entry.batch, entry.size[2]]).collect();
        (card(document.targets[0], document.compute_units), problem, Options::of(&problem), listed)
    });
    tensile.into_iter().chain(ours).collect()
}

fn time_all(logic: &Logic, hardware: &Hardware, template: &Problem, options: &Options, listed: &[Size]) {
    let mut random = fastrand::Rng::with_seed(1);
    let spread = |random: &mut fastrand::Rng, low: f64, high: f64| (low * (high / low).powf(random.f64())) as u32;
    let any = |random: &mut fastrand::Rng, low, high| {
        [0, 1, 2, 3].map(|at| if at == 2 { 1 } else { spread(random, low, high) })
    };
    let row = |random: &mut fastrand::Rng| random.choice(listed).copied().unwrap_or_else(|| any(random, 64.0, 8192.0));
    let nudged = |random: &mut fastrand::Rng, adjust: fn(u32) -> u32| {
        let size = row(random);
        [0, 1, 2, 3].map(|at| {
            if at == 2 { size[at] } else { adjust((f64::from(size[at]) * (0.8 + 0.4 * random.f64())) as u32) }
        })
    };
    let mut draw =
        |one: &dyn Fn(&mut fastrand::Rng) -> Size| (0..QUERIES).map(|_| one(&mut random)).collect::<Vec<_>>();
    let sets = [
        ("listed", draw(&row)),
        ("near, multiples of 8", draw(&|random| nudged(random, |size| size.max(1).next_multiple_of(8)))),
        ("near, odd", draw(&|random| nudged(random, |size| size | 1))),
        ("1 to 32", draw(&|random| any(random, 1.0, 33.0))),
        ("16 to 16,384", draw(&|random| any(random, 16.0, 16384.0))),
        ("4,096 to 262,144", draw(&|random| any(random, 4096.0, 262_144.0))),
    ];
    let map: HashMap<Size, usize> = sets[0].1.iter().copied().zip(0..).collect();
    let look_up = |sizes: &[Size]| sizes.iter().filter(|size| black_box(black_box(&map).get(*size)).is_some()).count();
    let plain = *options == Options::of(template);
    let select = |sizes: &[Size]| {
        let mut problem = *template;
        let found = sizes.iter().filter(|size| {
            [problem.m, problem.n, problem.batch, problem.k] = size.map(u64::from);
            (problem.lda, problem.ldb) = (problem.stored_a()[0], problem.stored_b()[0]);
            (problem.ldc, problem.ldd) = (problem.m, problem.m);
            let (logic, hardware, problem) = (black_box(logic), black_box(hardware), black_box(&problem));
            black_box(&if plain {
                logic.select(hardware, problem)
            } else {
                logic.select_with(hardware, problem, options)
            })
            .is_some()
        });
        found.count()
    };
    for (name, sizes) in &sets[usize::from(listed.is_empty())..] {
        let mut best = [[f64::INFINITY; QUERIES / CHUNK]; 2];
        for _ in 0..SAMPLES {
            sample(&select, sizes, &mut best[0]);
            sample(&look_up, &sets[0].1, &mut best[1]);
        }
        let ([ours, theirs], answered) =
            (best.map(|all| all.iter().sum::<f64>() / QUERIES as f64), 100 * select(sizes) / QUERIES);
        println!(
            "    {name:22} {ours:7.1} ns   HashMap {theirs:5.1} ns   {:5.2}x   {answered}% answered",
            ours / theirs
        );
    }
}

/// Runs all the queries in order, and keeps each chunk's least nanoseconds, which leaves out other programs' work.
fn sample(run: &dyn Fn(&[Size]) -> usize, sizes: &[Size], best: &mut [f64]) {
    black_box(run(sizes));
    for (chunk, best) in sizes.chunks(CHUNK).zip(best) {
        let start = Instant::now();
        black_box(run(chunk));
        *best = best.min(start.elapsed().as_nanos() as f64);
    }
}
