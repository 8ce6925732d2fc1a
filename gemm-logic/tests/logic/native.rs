//! Our own format. The CPU is the target, since its kernels have the fewest rules.

use std::path::Path;

use static_gemm_core::table::{Reason, Source};
use static_gemm_core::{Hardware, Op, Problem, Target, Type};
use static_gemm_logic::{Compiled, Document, Manifest, ManifestEntry};

use crate::support::{card, compile, f32_nn};

const HEAD: &str = "version: 1\ntarget: cpu\nsource: modelled\n";
const KERNELS: &str = "kernels:
  slow: {family: blocked, type: f32, rates: {launch_ns: 900000}}
  fast: {family: blocked, type: f32, rates: {launch_ns: 1}}
  also_fast: {family: blocked, type: f32, rates: {launch_ns: 1}}
";

fn with_sizes(sizes: &str) -> String {
    format!("{HEAD}{KERNELS}sizes:\n{sizes}")
}

fn choose(compiled: &Compiled, hardware: &Hardware, problem: &Problem) -> Option<(String, Reason)> {
    let found = compiled.logic().select(hardware, problem)?;
    Some((compiled.kernel(found.id)?.name.clone(), found.reason))
}

fn name(compiled: &Compiled, hardware: &Hardware, problem: &Problem) -> String {
    choose(compiled, hardware, problem).unwrap().0
}

#[test]
fn an_exact_size_wins_and_other_problems_go_to_the_first_cheapest_kernel() {
    let compiled = compile(&[("a.yaml", with_sizes("- {kernel: slow, op: NN, size: [80, 90, 100]}"))]).unwrap();
    let (cpu, exact) = (card("cpu", 2), f32_nn([80, 90, 100]));
    assert_eq!(choose(&compiled, &cpu, &exact), Some(("slow".into(), Reason::Exact(Source::Modelled))));
    let wrapped = f32_nn([80 + (1 << 32), 90, 100]);
    for other in [f32_nn([90, 80, 100]), Problem { batch: 2, ..exact }, Problem { op_b: Op::T, ..exact }, wrapped] {
        assert!(matches!(choose(&compiled, &cpu, &other), Some((name, Reason::Model { .. })) if name == "fast"));
    }
    assert_eq!(choose(&compiled, &cpu, &Problem { input: Type::F64, output: Type::F64, ..exact }), None);
    assert_eq!(choose(&compiled, &card("gfx942", 2), &exact), None);
}

#[test]
fn every_listed_size_is_found_again_and_no_other() {
    for count in [1, 2, 3, 256, 257, 3000] {
        let size = |at: u64| [at % 17 * 64 + 64, at / 17 * 128 + 128, 1 + at % 3];
        let rows: String = (0..count).map(|at| format!("- {{kernel: slow, op: NN, size: {:?}}}\n", size(at))).collect();
        let compiled = compile(&[("a.yaml", with_sizes(&rows))]).unwrap();
        for at in 0..2 * count {
            let found = compiled.logic().select(&card("cpu", 2), &f32_nn(size(at))).unwrap();
            assert_eq!(found.reason.is_exact(), at < count, "{at} of {count}");
        }
    }
}

#[test]
fn a_named_device_outranks_a_count_which_outranks_the_target_and_each_falls_through() {
    let only = |scope: &str, name: &str| format!("{HEAD}{scope}\nkernels: {{{name}: {{family: blocked, type: f32}}}}");
    let plain = format!("{HEAD}{KERNELS}  double: {{family: blocked, type: f64}}");
    let files =
        [("a.yml", plain), ("b.yml", only("compute_units: 8", "eight")), ("c.yml", only("device: Zen 3", "zen"))];
    let (compiled, problem) = (compile(&files).unwrap(), f32_nn([200; 3]));
    let zen = Hardware { name: "Zen 3", ..card("cpu", 8) };
    assert_eq!(name(&compiled, &card("cpu", 2), &problem), "fast");
    assert_eq!(name(&compiled, &card("cpu", 8), &problem), "eight");
    assert_eq!(name(&compiled, &zen, &problem), "zen");
    assert_eq!(name(&compiled, &zen, &Problem { input: Type::F64, output: Type::F64, ..problem }), "double");
}

#[test]
fn measured_logic_replaces_modelled_logic_whatever_the_files_are_called() {
    let modelled = with_sizes("- {kernel: slow, op: NN, size: [8, 8, 8]}");
    let measured = with_sizes("- {kernel: also_fast, op: NN, size: [8, 8, 8]}").replace("modelled", "measured");
    for [first, second] in [["a.yaml", "b.yaml"], ["b.yaml", "a.yaml"]] {
        let compiled = compile(&[(first, &modelled), (second, &measured)]).unwrap();
        let expected = Some(("also_fast".into(), Reason::Exact(Source::Measured)));
        assert_eq!(choose(&compiled, &card("cpu", 2), &f32_nn([8; 3])), expected);
    }
}

#[test]
fn all_of_a_files_errors_come_together_with_their_lines() {
    let text = "version: 1
target: [cpu, gfx10]
source: modelled
devise: x
kernels:
  good: {family: blocked, type: f32}
  bad: {family: blocked, type: f33}
  worse: {family: blocked, type: f32, tiel: [1, 1, 1]}
sizes:
  - {kernel: goood, op: NN, size: [1, 2, 3]}
  - {kernel: good, op: NN, size: [1, 2, 3]}
  - {kernel: good, op: NN, size: [1, 2, 3]}
  - {kernel: good, op: NN, size: [1, 2, 3, 4]}
  - {kernel: good, op: NN, size: [1, 0, 3]}
";
    let errors = compile(&[("a.yaml", text)]).unwrap_err();
    let expected = [
        "a.yaml:2: expected a target such as",
        "a.yaml:4: unknown key `devise`; did you mean `device`?",
        "a.yaml:7: in `type`: unknown value `f33`; did you mean `f32`?",
        "a.yaml:8: unknown key `tiel`; did you mean `tile`?",
        "a.yaml:10: this file has no kernel `goood`; did you mean `good`?",
        "a.yaml:12: this size is already on line 11",
        "a.yaml:13: in `size`: invalid length 4",
        "a.yaml:14: m, n, k and batch must be at least 1",
    ];
    assert_eq!(errors.lines().count(), expected.len(), "{errors}");
    errors.lines().zip(expected).for_each(|(line, start)| assert!(line.starts_with(start), "{line}"));
}

#[test]
fn files_that_disagree_are_refused() {
    let sized = with_sizes("- {kernel: slow, op: NN, size: [8, 8, 8]}");
    let errors = compile(&[("a.yaml", &sized), ("b.yaml", &sized)]).unwrap_err();
    assert!(errors.starts_with("b.yaml:9: this size is already at a.yaml:9"), "{errors}");
    let other = format!("{HEAD}kernels: {{slow: {{family: blocked, type: f64}}}}");
    let errors = compile(&[("a.yaml", &sized), ("b.yaml", &other)]).unwrap_err();
    assert!(errors.starts_with("b.yaml:4: `slow` is another cpu kernel at a.yaml:5"), "{errors}");
}

#[test]
fn a_document_survives_writing_whatever_its_text() {
    let text = with_sizes("- {kernel: slow, op: TN, size: [80, 90, 100], batch: 3, us: 1.5}");
    let mut document = Document::parse(Path::new("a"), text.as_bytes()).unwrap();
    document.machine = Some(Default::default());
    assert_eq!(document.to_yaml().lines().count(), 10, "{}", document.to_yaml());
    for text in ["NVIDIA H100", "a: b, {c} # d", "\"\\\n\t\u{85}\u{2028}\u{feff}\0é", "null", "12", " x ", "*a"] {
        document.device = Some(text.into());
        (document.kernels[0].name, document.sizes[0].kernel) = (text.into(), text.into());
        assert_eq!(Document::parse(Path::new("a"), document.to_yaml().as_bytes()).unwrap(), document);
    }
}

#[test]
fn a_manifest_survives_writing() {
    let (folder, target) = (tempfile::tempdir().unwrap(), Target::Gfx(0x1031));
    assert_eq!(Manifest::read(folder.path(), target), Ok(None));
    let mut manifest = Manifest::new("clang 22.1 (https://example.org)");
    let own = ManifestEntry { recipe: "0012".into(), object: "1e10".into(), bytes: 9, ..Default::default() };
    let shared = ManifestEntry { same_as: Some(Target::Gfx(0x1030)), patch: vec![(48, 55)], ..own.clone() };
    manifest.kernels.extend([("own".into(), own), ("shared".into(), shared)]);
    manifest.write(folder.path(), target).unwrap();
    assert_eq!(Manifest::read(folder.path(), target), Ok(Some(manifest)));
}
