//! The suite passes the CPU's kernels, and fails wrong ones.

use static_gemm::{Activation, Device, Library, Op};
use static_gemm_check::{Case, Level, Report, Suite};

type Fault = fn(&mut Case);

fn suite(kernel: &str, cases: &[&str]) -> Suite<'static> {
    let kernels = [kernel.to_owned()].into_iter().filter(|name| !name.is_empty()).collect();
    let cases = cases.iter().map(|&name| name.to_owned()).collect();
    Suite { kernels, cases, ..Suite::new(Device::cpu(), Library::builtin()) }
}

fn passes(suite: Suite<'_>) -> Report {
    let report = suite.run(&|_| {});
    assert!(report.is_success(), "{report}");
    report
}

/// The failures of a kernel that makes this mistake, in cases that it otherwise passes.
fn failures(kernel: &str, group: &str, fault: Fault) -> String {
    passes(suite(kernel, &[group]));
    let report = Suite { fault: Some(fault), ..suite(kernel, &[group]) }.run(&|_| {});
    assert!(!report.is_success() && report.abandoned == 0, "{report}");
    report.to_string()
}

#[test]
fn every_cpu_kernel_passes_the_quick_level() {
    let quick = Suite { level: Level::Quick, ..suite("", &[]) };
    let kernels = quick.chosen_kernels().len();
    assert_eq!(passes(quick).passed, 4 * kernels);
}

#[test]
fn the_cpu_passes_batches_epilogues_and_special_values() {
    passes(suite(
        "",
        &["batch-thin", "pointers", "k-zero", "alpha-zero", "empty", "non-finite", "first-calls", "refusals"],
    ));
    passes(suite("f8e4m3_blocked", &["epilogue"]));
}

#[test]
fn a_dropped_edge_store_is_found_and_located() {
    let report = failures("f32_blocked", "beta-zero", |case| case.problem_mut().m -= 1);
    assert!(report.contains("FAILED beta-zero/0 on f32_blocked with split_k 1"), "{report}");
    assert!(report.contains("17 wrong elements in matrices 0..=0, rows 24..=24, columns 0..=16"), "{report}");
    assert!(report.contains("matrix 0 row 24 column 0: got NaN (the poison), wanted"), "{report}");
}

#[test]
fn a_read_of_c_at_beta_zero_is_found() {
    // So small a beta changes no finite result.
    let report = failures("bf16_blocked", "beta-zero", |case| case.beta = 1e-30.into());
    assert!(report.contains("got NaN") && report.ends_with("0 passed, 2 failed, 0 skipped"), "{report}");
}

#[test]
fn a_read_of_a_at_alpha_zero_is_found() {
    assert!(failures("f64_small", "alpha-zero", |case| case.alpha = 1e-300.into()).contains("got NaN"));
}

#[test]
fn a_store_past_the_edge_is_found() {
    let report = failures("i8_blocked", "beta-zero", |case| case.problem_mut().m += 1);
    assert!(report.contains("0 wrong elements, and 17 stray stores"), "{report}");
}

#[test]
fn wrong_arithmetic_is_found() {
    let mistakes: [(&str, &str, Fault); 5] = [
        ("f16_dot", "random", |case| case.problem_mut().k -= 1),
        ("c32_small", "layouts", |case| case.problem_mut().op_a = Op::new(case.problem().op_a.transposes(), false)),
        ("f32_small", "f32-promises", |case| case.alpha *= 1.0 + f64::from(f32::EPSILON)),
        ("f64_small", "random", |case| case.alpha *= 1.0 + 1e-12),
        ("f32_small", "epilogue", |case| {
            if case.problem().activation == Activation::Gelu {
                case.problem_mut().activation = Activation::Silu;
            }
        }),
    ];
    for (kernel, group, fault) in mistakes {
        assert!(failures(kernel, group, fault).contains("wanted"), "{kernel} {group}");
    }
}

#[test]
fn a_filter_that_leaves_nothing_is_no_success() {
    assert!(!suite("no such kernel", &[]).run(&|_| {}).is_success());
}
