//! The cases for kernels that need a GPU, with no GPU: what they cover, and what their bounds let through.

use std::collections::BTreeSet;

use static_gemm::{__private, Complex, Device, Factor, KernelConfig, Library, Precision, Problem, Target, Type, bf16};
use static_gemm_core::kernel::{Family, Layout, Step};

use crate::cases::{Cases, Forced};
use crate::data::Values;
use crate::wanted::Wanted;
use crate::{Case, Data, Level, Trial};

const H100: Target = Target::Sm(90);

fn hopper(input: Type, step: Step, tile: [u16; 3]) -> KernelConfig {
    KernelConfig { step, tile, stages: 4, ..KernelConfig::new(Family::Hopper, input) }
}

fn cases(config: KernelConfig, target: Target, group: &str) -> Vec<Forced> {
    let mut all = Cases::new(Box::leak(Box::new(__private::kernel("", target, config, &[], None))), Level::Default);
    all.full(132);
    all.list.retain(|forced| forced.group.starts_with(group));
    all.list
}

fn problems(config: KernelConfig, group: &str) -> Vec<Problem> {
    cases(config, H100, group).iter().map(|forced| forced.case.problem()).collect()
}

/// Whether a plain, real case admits the sums in `f32` of these products.
fn admits(case: &Case, target: Target, product: fn(f32, f32) -> f32) -> bool {
    let values = Values::of(case);
    let (wanted, [a, b, _]) = (Wanted::of(case, &values, target), &values.lines);
    (0..b.count).all(|column| {
        wanted.column(0, column).iter().enumerate().all(|(row, allowed)| {
            let products = a.line(row).iter().zip(b.line(column)).map(|(a, b)| product(a.re as f32, b.re as f32));
            let sum = Complex::from(f64::from(products.cycle().take(case.problem.k as usize).sum::<f32>()));
            allowed.admits(crate::rounded(sum, case.problem.output), case.problem.output)
        })
    })
}

/// The data of the promises that a kernel of this step would fail with these products.
fn broken_promises(step: Step, product: fn(f32, f32) -> f32) -> Vec<Data> {
    let promises = cases(hopper(Type::F32, step, [64, 64, 32]), H100, "f32-promises");
    assert!(promises.len() >= 20);
    let mut broken: Vec<_> =
        promises.iter().filter(|forced| !admits(&forced.case, H100, product)).map(|forced| forced.case.data).collect();
    broken.dedup();
    broken
}

fn halves(x: f32) -> [f32; 2] {
    let high = bf16::from_f32(x).to_f32();
    [high, bf16::from_f32(x - high).to_f32()]
}

fn three_products_of_any(a: f32, b: f32) -> f32 {
    let ([a_high, a_low], [b_high, b_low]) = (halves(a), halves(b));
    a_high * b_low + a_low * b_high + a_high * b_high
}

fn in_range(a: f32, b: f32) -> bool {
    [a, b].iter().all(|x| *x == 0.0 || (2f32.powi(-50)..2f32.powi(50)).contains(&x.abs()))
}

fn three_products(a: f32, b: f32) -> f32 {
    if in_range(a, b) { three_products_of_any(a, b) } else { a * b }
}

fn truncated<const BITS: u32>(a: f32, b: f32) -> f32 {
    let [a, b] = [a, b].map(|x| f32::from_bits(x.to_bits() & u32::MAX << (24 - BITS)));
    a * b
}

#[test]
fn each_precision_admits_its_own_arithmetic_and_none_that_is_less_exact() {
    assert_eq!(broken_promises(Step::Bf16x3, three_products), []);
    assert_eq!(broken_promises(Step::Tf32, truncated::<11>), []);
    assert!(broken_promises(Step::Matrix, three_products).contains(&Data::TimesIdentity));
    assert!(broken_promises(Step::Bf16x3, truncated::<11>).contains(&Data::Random));
    assert!(broken_promises(Step::Tf32, truncated::<10>).contains(&Data::Random));
    assert!(broken_promises(Step::Tf32, truncated::<7>).contains(&Data::LargeIntegers));
    let without_hand_over = broken_promises(Step::Bf16x3, three_products_of_any);
    assert!([Data::Subnormal, Data::NearMax, Data::NonFinite].iter().all(|data| without_hand_over.contains(data)));
}

#[test]
fn a_less_exact_kernel_gets_as_many_cases_as_any_and_each_allows_it() {
    let count = |step, precision| {
        let all = problems(hopper(Type::F32, step, [64, 64, 32]), "edges");
        assert!(all.iter().all(|problem| problem.precision == precision));
        (all.len(), all.iter().any(|problem| problem.k == 1))
    };
    assert_eq!(count(Step::Matrix, Precision::Full), (36, false));
    assert_eq!(count(Step::Bf16x3, Precision::Bf16x3), (36, true));
    assert_eq!(count(Step::Tf32, Precision::Tf32), (36, true));
}

#[test]
fn a_case_makes_its_call_with_its_precision() {
    let (cpu, case) = (Device::cpu(), cases(hopper(Type::C32, Step::Bf16x3, [32, 64, 32]), H100, "random")[0].case);
    let mut trial = Trial::new(&cpu, &case).unwrap();
    let mut call = trial.prepare(Library::builtin()).unwrap();
    assert_eq!(call.plan(cpu.stream(), None).unwrap().problem().precision, Precision::Bf16x3);
    call.run(None, cpu.stream()).unwrap();
    drop(call);
    assert!(trial.verify().unwrap().is_none());
}

#[test]
fn sums_of_one_sign_may_lose_a_part_in_64_on_sm90_alone() {
    let config = hopper(Type::F8E4M3, Step::Matrix, [64, 64, 128]);
    let same_sign = cases(config, H100, "same-sign");
    assert_eq!(same_sign.len(), 2);
    for Forced { mut case, .. } in same_sign {
        case.problem.output = Type::F32;
        assert!(admits(&case, H100, |a, b| a * b * 0.99) && !admits(&case, H100, |a, b| a * b * 0.98));
        assert!(!admits(&case, Target::Gfx(0x950), |a, b| a * b * 0.999));
    }
}

#[test]
fn the_sweep_of_widths_has_every_step_of_8_with_each_layout_beta_and_alignment() {
    for width in [64, 128, 256] {
        let all = problems(hopper(Type::Bf16, Step::Matrix, [64, width, 64]), "widths");
        assert!(all.iter().map(|problem| problem.n.div_ceil(8)).eq(1..=u64::from(width) / 4));
        let kinds = |kind: fn(&Problem) -> u64| all.iter().map(kind).collect::<BTreeSet<_>>().len();
        assert_eq!(kinds(|problem| problem.n % 8), 3);
        assert_eq!(kinds(|problem| Layout::of(problem.op_a, problem.op_b) as u64), 4);
        assert_eq!(kinds(|problem| u64::from(problem.beta == Factor::Zero)), 2);
        assert_eq!(kinds(|problem| problem.aligned_d.into()), 2);
        let tall = all.iter().filter(|problem| problem.m > 64 * 132 / 3);
        let step = if width > 128 { 16 } else { 8 };
        assert!(tall.map(|problem| problem.n.div_ceil(2 * step)).eq(1..=u64::from(width) / step));
    }
}

#[test]
fn turns_are_taken_with_each_count_of_tiles_and_of_steps() {
    let config = hopper(Type::Bf16, Step::Matrix, [64, 128, 64]);
    let counts = |forced: &Forced| {
        let (problem, split_k) = (forced.case.problem(), u64::from(forced.split_k));
        (config.all_tiles(&problem) * split_k / 132, problem.k.div_ceil(64), split_k)
    };
    let found: BTreeSet<_> = cases(config, H100, "turns").iter().map(counts).collect();
    for tiles in [1, 2, 3, 5] {
        assert!([(1, 1), (2, 1), (7, 1), (7, 2)].iter().all(|&(steps, parts)| found.contains(&(tiles, steps, parts))));
    }
}

#[test]
fn only_kernels_that_transpose_by_copying_get_those_cases() {
    let count = |config| problems(config, "transposing").len();
    let bytes = hopper(Type::I8, Step::Matrix, [64, 64, 128]);
    assert_eq!([bytes, hopper(Type::F32, Step::Tf32, [64, 64, 32])].map(count), [16; 2]);
    let others = [KernelConfig { layout: Layout::Tn, ..bytes }, hopper(Type::F16, Step::Matrix, [64; 3])];
    assert_eq!(others.map(count), [0; 2]);
}
