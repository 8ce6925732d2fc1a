//! Times whole selections beside a `HashMap` look-up of the same keys, for each logic file or folder that is named.
//!
//!     cargo bench -p static-gemm-logic --bench select -- PATH... [SHAPES.csv]
//!
//! The shapes, in the columns of `benches/gpu-held-out-shapes.csv`, are put to logic in our own format.

use std::collections::HashMap;
use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use static_gemm_core::table::{DataType, Logic, Options};
use static_gemm_core::{Factor, Hardware, Problem, Target, Type};
use static_gemm_logic::{Errors, Filter, Sources};

const QUERIES: usize = 20_000;
const CHUNK: usize = 1000;
const SAMPLES: usize = 30;

/// m, n, batch and k.
type Size = [u32; 4];

fn main() -> Result<(), Errors> {
    let arguments = std::env::args().skip(1).filter(|argument| !argument.starts_with("--"));
    let (sheets, paths): (Vec<_>, Vec<_>) = arguments.partition(|path| path.ends_with(".csv"));
    let sheets: Vec<_> = sheets.iter().map(|path| std::fs::read_to_string(path).expect("a readable CSV")).collect();
    let rows = sheets.iter().flat_map(|sheet| sheet.lines().skip(1));
    let shapes: Vec<_> = rows.map(|row| shape(row).expect("type,op,m,n,k,batch,beta")).collect();
    if paths.is_empty() {
        println!("name logic files to time, by their absolute paths");
    }
    paths.iter().try_for_each(|path| report(Path::new(path), &shapes))
}

fn shape(row: &str) -> Option<Problem> {
    let [input, op, m, n, k, batch, beta] = row.split(',').collect::<Vec<_>>().try_into().ok()?;
    let (input, ops) = (input.parse::<Type>().ok()?, [op.get(..1)?.parse().ok()?, op.get(1..)?.parse().ok()?]);
    let size = [m.parse().ok()?, n.parse().ok()?, k.parse().ok()?];
    let tight = Problem::tight(input, *input.outputs().first()?, ops, size, batch.parse().ok()?);
    Some(Problem { beta: if beta == "0" { Factor::Zero } else { Factor::Other }, ..tight })
}

fn report(path: &Path, shapes: &[Problem]) -> Result<(), Errors> {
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
        if !logic.has_tensile() && !shapes.is_empty() {
            time_shapes(&logic, &hardware, shapes);
        }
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
    let plain = *options == Options::of(template);
    let select = |sizes: &[Size]| {
        let mut problem = *template;
        let found = sizes.iter().filter(|size| {
            [problem.m, problem.n, problem.batch, problem.k] = size.map(u64::from);
            (problem.lda, problem.ldb) = (problem.stored_a()[0], problem.stored_b()[0]);
            (problem.ldc, problem.ldd) = (problem.m, problem.m);
            // Tensile's logic does not ask.
            if !logic.has_tensile() {
                [problem.aligned_a, problem.aligned_b, problem.aligned_d] =
                    [problem.lda, problem.ldb, problem.m].map(|ld| Problem::is_aligned(ld, Type::F16));
            }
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
        compare(name, &select, sizes, &sets[0].1);
    }
}

/// The shapes in random order, each with its own type and layout.
fn time_shapes(logic: &Logic, hardware: &Hardware, shapes: &[Problem]) {
    let mut random = fastrand::Rng::with_seed(1);
    let drawn: Vec<_> = (0..QUERIES).map(|_| &shapes[random.usize(..shapes.len())]).collect();
    let keys: Vec<Size> = drawn.iter().map(|of| [of.m, of.n, of.batch, of.k].map(|size| size as u32)).collect();
    let is_found = |problem: &&&Problem| black_box(&black_box(logic).select(black_box(hardware), problem)).is_some();
    compare("the shapes, any type", &|problems| problems.iter().filter(is_found).count(), &drawn, &keys);
}

fn compare<T>(name: &str, select: &dyn Fn(&[T]) -> usize, queries: &[T], keys: &[Size]) {
    let map: HashMap<Size, usize> = keys.iter().copied().zip(0..).collect();
    let look_up = |sizes: &[Size]| sizes.iter().filter(|size| black_box(black_box(&map).get(*size)).is_some()).count();
    let mut best = [[f64::INFINITY; QUERIES / CHUNK]; 2];
    for _ in 0..SAMPLES {
        sample(select, queries, &mut best[0]);
        sample(&look_up, keys, &mut best[1]);
    }
    let ([ours, theirs], answered) =
        (best.map(|all| all.iter().sum::<f64>() / QUERIES as f64), 100 * select(queries) / QUERIES);
    println!("    {name:22} {ours:7.1} ns   HashMap {theirs:5.1} ns   {:5.2}x   {answered}% answered", ours / theirs);
}

/// Runs all the queries in order, and keeps each chunk's least nanoseconds, which leaves out other programs' work.
fn sample<T>(run: &dyn Fn(&[T]) -> usize, sizes: &[T], best: &mut [f64]) {
    black_box(run(sizes));
    for (chunk, best) in sizes.chunks(CHUNK).zip(best) {
        let start = Instant::now();
        black_box(run(chunk));
        *best = best.min(start.elapsed().as_nanos() as f64);
    }
}
