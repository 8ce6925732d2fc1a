//! Kernels that are less exact, and the calls that allow them.

use static_gemm_core::table::{Options, Reason, Step};
use static_gemm_core::{Hardware, Op, Precision, Problem, Type};
use static_gemm_logic::{Compiled, Document};

use crate::support::{Tensile, card, compile, f32_nn};

const HEAD: &str = "version: 1\ntarget: sm90\nsource: modelled\n";

/// Each is faster than the one before, on all but the smallest problems.
const KERNELS: &str = "kernels:
  fma: {family: tiled, type: f32, tile: [64, 64, 16], waves: [2, 2], stages: 2, rates: {step_ps: 400000, launch_ns: 1}}
  six: {family: hopper, type: f32, step: matrix, tile: [64, 64, 64], stages: 2, rates: {step_ps: 600000}}
  three: {family: hopper, type: f32, step: bf16x3, tile: [64, 64, 64], stages: 2, rates: {step_ps: 300000}}
  one: {family: hopper, type: f32, step: tf32, tile: [64, 64, 32], stages: 2, rates: {step_ps: 50000}}
  complex: {family: tiled, type: c32, tile: [32, 32, 16], waves: [2, 2], stages: 2, rates: {step_ps: 900000}}
  complex_three: {family: hopper, type: c32, step: bf16x3, tile: [32, 64, 32], stages: 2, rates: {step_ps: 1000}}
";

fn logic(sizes: &str) -> String {
    format!("{HEAD}{KERNELS}sizes: [{sizes}]\n")
}

fn compiled(sizes: &str) -> Compiled {
    compile(&[("a.yaml", logic(sizes))]).unwrap()
}

/// The kernel for each precision, with `!` after that of an exact size.
fn choices(compiled: &Compiled, hardware: &Hardware, problem: Problem) -> Vec<String> {
    let choose = |&precision| {
        let found = compiled.logic().select(hardware, &Problem { precision, ..problem }).unwrap();
        compiled.kernel(found.id).unwrap().name.clone() + if found.reason.is_exact() { "!" } else { "" }
    };
    Precision::ALL.iter().map(choose).collect()
}

fn complex(size: [u64; 3]) -> Problem {
    Problem::tight(Type::C32, Type::C32, [Op::N; 2], size, 1)
}

#[test]
fn a_precision_allows_its_kernels_and_demands_none() {
    let (compiled, h100) = (compiled(""), card("sm90", 132));
    assert_eq!(choices(&compiled, &h100, f32_nn([4096; 3])), ["six", "three", "one"]);
    assert_eq!(choices(&compiled, &h100, f32_nn([4; 3])), ["fma"; 3]);
    assert_eq!(choices(&compiled, &h100, complex([4096; 3])), ["complex", "complex_three", "complex_three"]);
    let tensile = Tensile::single().compiled();
    let allowing = Problem { precision: Precision::Tf32, ..f32_nn([64; 3]) };
    assert!(tensile.logic().select(&card("gfx90a", 104), &allowing).is_some());
}

#[test]
fn a_size_serves_the_precisions_that_have_the_kernels_that_it_was_chosen_among() {
    let (h100, size) = (card("sm90", 132), "op: NN, size: [4096, 4096, 4096]");
    let listed = |sizes: &str, problem| choices(&compiled(&sizes.replace("SIZE", size)), &h100, problem);
    let (real, complex) = (f32_nn([4096; 3]), complex([4096; 3]));
    assert_eq!(listed("{kernel: fma, SIZE}", real), ["fma!", "three", "one"]);
    assert_eq!(listed("{kernel: fma, SIZE, precision: bf16x3}", real), ["six", "fma!", "one"]);
    assert_eq!(
        listed("{kernel: three, SIZE, precision: tf32}, {kernel: fma, SIZE}", real),
        ["fma!", "three", "three!"]
    );
    assert_eq!(listed("{kernel: complex, SIZE, precision: bf16x3}", complex), ["complex", "complex!", "complex!"]);
    let both = "{kernel: complex_three, SIZE, precision: tf32}, {kernel: complex, SIZE, precision: bf16x3}";
    assert_eq!(listed(both, complex), ["complex", "complex!", "complex_three!"]);
}

#[test]
fn a_file_with_no_such_kernels_serves_every_precision_unless_another_has_some() {
    let own = format!(
        "{HEAD}compute_units: 114\nkernels: {{own: {{family: tiled, type: f32, tile: [32, 32, 32], stages: 2}}}}
sizes: [{{kernel: own, op: NN, size: [4096, 4096, 4096]}}]"
    );
    let (pcie, problem) = (card("sm90", 114), f32_nn([4096; 3]));
    assert_eq!(choices(&compile(&[("own.yaml", &own)]).unwrap(), &pcie, problem), ["own!"; 3]);
    let both = compile(&[("own.yaml", own), ("a.yaml", logic(""))]).unwrap();
    assert_eq!(choices(&both, &pcie, problem), ["own!", "three", "one"]);
}

#[test]
fn selection_takes_the_least_estimate_and_never_looks_at_a_kernel_that_is_not_allowed() {
    let (compiled, h100, mut random) = (compiled(""), card("sm90", 132), fastrand::Rng::with_seed(3));
    let mut winners = std::collections::BTreeSet::new();
    for _ in 0..600 {
        let size = [0; 3].map(|_| 1 + (random.u64(..1 << 14) >> random.u32(..14)));
        let (precision, workspace) = (*random.choice(Precision::ALL).unwrap(), 1 << random.u32(10..32));
        let problem = Problem { precision, workspace, ..f32_nn(size) };
        let mut estimates = Vec::new();
        let found = compiled.logic().explain(&h100, &problem, &Options::of(&problem), &mut |step| {
            let id = match step {
                Step::Estimated(id, estimate) => {
                    estimates.push((estimate.ns, id));
                    id
                }
                Step::PassedOver(passed) => passed.id,
                _ => return,
            };
            assert!(precision.allows(compiled.kernel(id).unwrap().config.precision()));
        });
        let (found, (least, id)) = (found.unwrap(), estimates.into_iter().min().unwrap());
        assert!(matches!(found.reason, Reason::Model { ns, .. } if ns == least) && found.id == id, "{problem:?}");
        let shortlist = compiled.logic().shortlist(h100.target, &problem, 0).unwrap();
        assert_eq!(shortlist[1].unwrap().id, id);
        winners.insert(id);
    }
    assert_eq!(winners.len(), 4);
}

#[test]
fn a_size_keeps_its_precision_when_it_is_written_and_mistakes_are_named() {
    let size = |rest: &str| format!("{{op: NN, size: [64, 64, 64], {rest}}}");
    let text = logic(&[size("kernel: fma"), size("kernel: one, precision: tf32")].join(", "));
    let document = Document::parse("a.yaml".as_ref(), text.as_bytes()).unwrap();
    assert_eq!(document.to_yaml().matches("precision").count(), 1);
    assert_eq!(Document::parse("a.yaml".as_ref(), document.to_yaml().as_bytes()).unwrap(), document);
    for (text, message) in [
        (logic(&size("kernel: one")), "less exact than the precision full; give the size `precision: tf32`"),
        (logic(&size("kernel: one, precision: bf16x3")), "less exact than the precision bf16x3"),
        (logic(&size("kernel: one, precision: tf23")), "`tf23`"),
        (logic(&vec![size("kernel: one, precision: tf32"); 2].join(", ")), "this size is already on line"),
        (logic("").replace("c32, step: bf16x3", "c32, step: tf32"), "`step: tf32` is for f32"),
        (
            logic("").replace("c32, step: bf16x3", "f16, step: bf16x3"),
            "`step: bf16x3` and `step: f64` are for f32 and c32",
        ),
        (logic("").replace("tiled, type: f32", "tiled, step: tf32, type: f32"), "only the hopper family has"),
    ] {
        let error = compile(&[("a.yaml", text)]).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}
