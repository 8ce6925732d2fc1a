//! Tensile's rules, each on a small file of our own.

use static_gemm_core::table::{Metric, Options, Reason, Step};
use static_gemm_core::{Activation, Batching, Factor, Hardware, Op, Problem, Target};
use static_gemm_logic::{Compiled, Filter};

use crate::support::{MAP_SHAPED, TREES, Tensile, card, compile, compile_with, f32_nn};

const SIZE: [u32; 4] = [64, 64, 1, 64];

fn file_of(compiled: &Compiled, hardware: &Hardware, problem: &Problem, options: &Options) -> Option<String> {
    let logic = compiled.logic();
    logic.select_with(hardware, problem, options).map(|found| logic.solution(found.id).file.to_owned())
}

fn position(compiled: &Compiled, target: &str, problem: &Problem) -> Option<u32> {
    compiled.logic().select(&card(target, 104), problem).map(|found| found.position)
}

/// What the only solution of a file says to a problem.
fn verdict(file: &Tensile, problem: &Problem, deterministic: bool) -> String {
    let (compiled, options, mut said) =
        (file.compiled(), Options { deterministic, ..Options::of(problem) }, String::new());
    let found = compiled.logic().explain(&card("gfx90a", 104), problem, &options, &mut |step| {
        if let Step::PassedOver(passed) = step {
            said = passed.refusal.to_string();
        }
    });
    assert_eq!(found, compiled.logic().select_with(&card("gfx90a", 104), problem, &options));
    assert_eq!(found.is_some(), said.is_empty());
    said
}

#[test]
fn each_predicate_accepts_on_one_side_of_its_limit_and_is_named_on_the_other() {
    let (plain, size) = (f32_nn([64; 3]), f32_nn);
    let long = size([64, 64, 1024]);
    let split = "GlobalSplitU: 4, GlobalSplitUAlgorithm: MultipleBuffer";
    let single_kernel = "GlobalSplitUAlgorithm: MultipleBufferSingleKernel, MIWaveTile: [32, 32]";
    let classic = [
        ("AssertFree0ElementMultiple: 8", plain, size([60, 64, 64]), "m must be a multiple of 8 (AssertFree0"),
        ("AssertFree1ElementMultiple: 6", size([64, 66, 64]), plain, "n must be a multiple of 6"),
        ("AssertSummationElementMultiple: 32", plain, size([64, 64, 48]), "k must be a multiple of 32"),
        ("GlobalReadVectorWidth: 4", size([4, 1, 1]), size([3, 1, 1]), "m must be above 3"),
        ("GlobalReadVectorWidth: 4, DepthU: 2", size([2, 1, 1]), size([1, 1, 1]), "m must be above 1"),
        (
            "GlobalReadVectorWidth: 8, FractionalLoad: 1, DepthU: 4",
            size([4, 1, 1]),
            size([3, 1, 1]),
            "m must be above 3",
        ),
        ("", Problem { lda: (1 << 27) - 1, ..plain }, Problem { lda: 1 << 27, ..plain }, "lda must be below 134217728"),
        ("", Problem { ldb: (1 << 25) - 1, ..plain }, Problem { ldb: 1 << 25, ..plain }, "ldb must be below 33554432"),
        ("BufferLoad: 0", Problem { lda: 1 << 40, ..plain }, Problem { ldd: 1 << 25, ..plain }, "(BufferStore)"),
        ("AssertSizeEqual: {2: 1, 0: -1}", plain, Problem { batch: 2, ..plain }, "batch must be equal to 1"),
        ("AssertSizeGreaterThan: {3: 63}", plain, size([64, 64, 63]), "(AssertSizeGreaterThan)"),
        ("AssertSizeLessThan: {1: 65}", plain, size([64, 65, 64]), "(AssertSizeLessThan)"),
        ("AssertStrideCEqual: {0: 1, 1: 64}", plain, Problem { ldc: 65, ..plain }, "ldc must be equal to 64"),
        ("AssertAlphaValue: -1", Problem { alpha: Factor::MinusOne, ..plain }, plain, "alpha = -1"),
        ("AssertBetaValue: 1", Problem { beta: Factor::One, ..plain }, plain, "beta = 1"),
        ("AssertCEqualsD: true", plain, Problem { c_is_d: false, ..plain }, "(AssertCEqualsD)"),
        ("", plain, Problem { batching: Batching::Pointers, ..plain }, "(StridedBatched)"),
        ("", plain, Problem { bias: true, ..plain }, "(UseBias)"),
        (split, long, size([64, 64, 1023]), "k must be above 1023"),
        (split, Problem { workspace: 65536, ..long }, Problem { workspace: 65535, ..long }, "65536 bytes"),
    ];
    let lite = [
        (
            "",
            Problem { ldc: 1 << 25, ..plain },
            Problem { ldc: 1 << 25, beta: Factor::One, ..plain },
            "ldc must be below",
        ),
        ("GlobalSplitU: 2", plain, size([64, 64, 63]), "k must be above 63"),
        ("GlobalSplitU: 2", size([4096, 4096, 64]), size([4097, 4096, 64]), "bytes of workspace"),
        (
            single_kernel,
            size([2560, 32, 64]),
            size([2561, 32, 64]),
            "tiles (MultipleBufferSingleKernel) must be below 41",
        ),
    ];
    let classic = classic.map(|case| (Tensile::classic(&[case.0], &[(SIZE, 0, 1.0)]), case));
    let lite = lite.map(|case| (Tensile::lite("GridBased", &[case.0], &[(SIZE, 0, 1.0)]), case));
    for (file, (keys, accepted, refused, words)) in classic.into_iter().chain(lite) {
        assert_eq!(verdict(&file, &accepted, true), "", "{keys}");
        let said = verdict(&file, &refused, false);
        assert!(said.contains(words), "{keys}: {said}");
    }
    let atomics = Tensile::classic(&["GlobalSplitU: 4"], &[(SIZE, 0, 1.0)]);
    assert!(verdict(&atomics, &plain, false).is_empty() && verdict(&atomics, &plain, true).contains("atomics"));
    let chiplets = |keys| verdict(&Tensile::lite("Equality", &[keys], &[(SIZE, 0, 1.0)]), &plain, false);
    assert_eq!(chiplets("WorkGroupMappingXCC: 8"), "");
    assert!(chiplets("WorkGroupMappingXCC: 16").contains("must be a multiple of 16"));
    assert!(chiplets("WorkGroupMappingXCC: 8, WorkGroupMappingXCCGroup: 20").contains("WorkGroupMappingXCC"));
}

#[test]
fn tables_are_tried_by_device_then_metric_then_variant_then_kind() {
    let single = Tensile::single;
    let files = [
        ("apu", single().on("{Architecture: gfx90a, IsAPU: 1}")),
        ("count", single().on("{Architecture: gfx90a, CUCount: 104}")),
        ("per_unit", single().with_tail(&["CUEfficiency"])),
        ("alt", single().with_tail(&["null", "Fp16AltImpl"])),
        ("equality", single().with_tail(&["null", "null", "Equality"])),
        ("plain", single()),
        ("fallback", single().on("fallback")),
    ];
    let compiled =
        compile(&files.iter().map(|(name, file)| (format!("{name}.yaml"), file.text())).collect::<Vec<_>>()).unwrap();
    let ask = |hardware: Hardware, size, metric, alt| {
        let problem = f32_nn(size);
        file_of(&compiled, &hardware, &problem, &Options { metric, alt, ..Options::of(&problem) }).unwrap_or_default()
    };
    let (other, usual) = (card("gfx90a", 110), Metric::DeviceEfficiency);
    assert_eq!(ask(Hardware { apu: true, ..card("gfx90a", 104) }, [64; 3], Metric::Auto, true), "apu.yaml");
    assert_eq!(ask(card("gfx90a", 104), [64; 3], Metric::Auto, true), "count.yaml");
    assert_eq!(ask(other, [64; 3], Metric::Auto, true), "per_unit.yaml");
    assert_eq!(ask(other, [1500; 3], Metric::Auto, true), "alt.yaml");
    assert_eq!(ask(other, [64; 3], usual, false), "equality.yaml");
    assert_eq!(ask(other, [65; 3], usual, false), "plain.yaml");
    assert_eq!(ask(card("gfx1031", 20), [64; 3], usual, false), "fallback.yaml");
    assert_eq!(ask(card("sm90", 132), [64; 3], usual, false), "");
}

#[test]
fn a_lite_file_serves_the_epilogues_that_it_offers() {
    let plain = Tensile::lite("Equality", &[""], &[(SIZE, 0, 1.0)]);
    let mut rich =
        plain.clone().of("ActivationType: hipblaslt_all, ActivationComputeDataType: 0, BiasDataTypeList: [0]");
    rich.problem_type = rich.problem_type.replace("UseBias: 0", "UseBias: 1");
    let (problem, hardware) = (f32_nn([64; 3]), card("gfx90a", 1));
    let fused = Problem { bias: true, activation: Activation::Gelu, ..problem };
    let ask = |file: &Tensile, problem: &Problem| file.compiled().logic().select(&hardware, problem).is_some();
    assert!(ask(&rich, &problem) && ask(&rich, &fused) && !ask(&plain, &fused));
    assert!(!ask(&rich, &Problem { scaled: true, ..problem }) && !ask(&plain.of("Gradient: true"), &problem));
}

#[test]
fn conjugation_matters_only_to_complex_types() {
    let mut file = Tensile::single();
    let adjoint = Problem { op_a: Op::R, ..f32_nn([64; 3]) };
    assert_eq!(position(&file.compiled(), "gfx90a", &adjoint), Some(0));
    file.problem_type = file.problem_type.replace("DataType: 0", "DataType: 2");
    let complex = Problem { input: static_gemm_core::Type::C32, output: static_gemm_core::Type::C32, ..adjoint };
    assert_eq!(position(&file.compiled(), "gfx90a", &complex), None);
    assert_eq!(position(&file.of("ComplexConjugateA: true").compiled(), "gfx90a", &complex), Some(0));
}

#[test]
fn decision_trees_offer_in_order_and_then_fall_back() {
    let compiled = compile(&[("a.yaml", TREES)]).unwrap();
    let ask = |size, metric| {
        let problem = Problem { op_b: Op::T, ..f32_nn(size) };
        let found =
            compiled.logic().select_with(&card("gfx90a", 1), &problem, &Options { metric, ..Options::of(&problem) });
        found.map(|found| (found.position, found.reason))
    };
    assert_eq!(ask([64, 2, 999], Metric::DecisionTree), Some((0, Reason::Tree)));
    assert_eq!(ask([128, 2, 999], Metric::DecisionTree), Some((1, Reason::Tree)));
    assert_eq!(ask([128, 3, 999], Metric::DecisionTree), Some((2, Reason::TreeFallback)));
    assert_eq!(ask([129, 2, 999], Metric::DecisionTree), Some((2, Reason::TreeFallback)));
    assert_eq!(ask([64, 2, 1000], Metric::DecisionTree), None);
    assert_eq!(ask([64, 2, 999], Metric::DeviceEfficiency), None);
}

#[test]
fn a_solution_takes_the_keys_that_it_lacks_from_the_default_one() {
    let rows = [(SIZE, 0, 0.0), ([64, 64, 1, 4096], 1, 0.0)];
    let list_shaped = Tensile::lite("GridBased", &["", "AssertSummationElementMultiple: 1"], &rows).on("gfx950");
    let list_shaped = list_shaped.with_tail(&["null", "GridBased", "{AssertSummationElementMultiple: 8}"]);
    for text in [MAP_SHAPED, &list_shaped.text()] {
        let compiled = compile(&[("a.yaml", text)]).unwrap();
        assert_eq!([72, 73].map(|k| position(&compiled, "gfx950", &f32_nn([64, 64, k]))), [Some(0), Some(1)]);
    }
    let free_size = compile(&[("a.yaml", MAP_SHAPED.replace("GridBased", "FreeSize"))]).unwrap();
    assert_eq!(position(&free_size, "gfx950", &f32_nn([64; 3])), None);
}

#[test]
fn any_well_formed_target_can_be_named_or_retargeted_to() {
    let files =
        [("a.yaml", Tensile::single().on("gfx1030").text()), ("b.yaml", Tensile::single().on("gfx13ff").text())];
    let served = |filter: &Filter| {
        let compiled = compile_with(&files, filter).unwrap();
        ["gfx1030", "gfx1031", "gfx13ff"].map(|target| position(&compiled, target, &f32_nn([64; 3])).is_some())
    };
    let (from, to) = (Target::Gfx(0x1030), Target::Gfx(0x1031));
    assert_eq!(served(&Filter::default()), [true, false, true]);
    assert_eq!(served(&Filter { retarget: vec![(from, to)], ..Filter::default() }), [false, true, true]);
    assert_eq!(served(&Filter { retarget: vec![(from, to), (from, from)], ..Filter::default() }), [true, true, true]);
    assert_eq!(
        served(&Filter { retarget: vec![(from, to)], targets: vec![to], ..Filter::default() }),
        [false, true, false]
    );
}

#[test]
fn files_that_are_filtered_out_are_not_read_in_full() {
    let broken = |text: String| text + "\n- [unclosed";
    let files = [
        ("gfx90a/Equality/x_HHS.YAML", Tensile::single().text()),
        ("gfx942/list.yaml", broken(Tensile::single().on("{Architecture: gfx942, CUCount: 80}").text())),
        ("gfx950/map.yml", broken(MAP_SHAPED.into())),
        ("sm90/ours.yaml", broken("version: 1\ntarget: [sm90]\n".into())),
        ("kernels/gfx90a/manifest.yaml", broken(String::new())),
        (".hidden/a.yaml", broken(String::new())),
    ];
    assert_eq!(compile(&files).unwrap_err().lines().count(), 3);
    let by_target = compile_with(&files, &Filter { targets: vec![Target::Gfx(0x90a)], ..Filter::default() }).unwrap();
    for glob in ["gfx90a/Equality/*", "Equality/*", "*_HHS", "*_HHS.yaml", "gfx90a/**/*"] {
        assert_eq!(
            compile_with(&files, &Filter { glob: Some(glob.into()), ..Filter::default() }).as_ref(),
            Ok(&by_target),
            "{glob}"
        );
    }
    let nothing = compile_with(&files, &Filter { glob: Some("gfx90a/*".into()), ..Filter::default() });
    assert!(nothing.unwrap_err().contains("no file's path matches the filter"));
}

#[test]
fn files_saved_on_windows_give_the_same_tables() {
    let ours = "version: 1\ntarget: cpu\nsource: modelled # é\nkernels:\n  a: {family: blocked, type: f32}\n";
    for text in [&Tensile::single().text(), TREES, MAP_SHAPED, ours] {
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let utf_16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [windows.as_bytes(), &utf_16] {
            assert_eq!(compile(&[("a.yaml", bytes)]).unwrap().bytes, compile(&[("a.yaml", text)]).unwrap().bytes);
        }
    }
}
