//! Whatever a file holds, the result is tables or an error that names the file, the line and the cure.

use static_gemm_core::table::{Metric, Options};
use static_gemm_core::{Op, Problem};
use static_gemm_logic::{Filter, Sources};

use crate::support::{MAP_SHAPED, TREES, Tensile, card, compile, f32_nn};

#[track_caller]
fn refused(text: impl AsRef<[u8]>, start: &str) {
    let errors = compile(&[("a.yaml", text)]).map(drop).unwrap_err();
    assert!(errors.starts_with(&format!("a.yaml:{start}")), "{errors}");
}

#[test]
fn a_fault_is_named_with_its_line() {
    let (text, solution) = (Tensile::single().text(), |keys| Tensile::classic(&[keys], &[]).text());
    refused(
        text.replace("gfx90a", "navi21"),
        "3: expected an AMD target such as gfx90a or gfx1031, or `fallback`, found `navi21`",
    );
    refused(text.replace("DataType: 0", "DataType: half"), "5: expected the number of a data type, found `half`");
    refused(
        text.replace("DepthU: 8", "DepthU: [8]"),
        "7: expected a whole number from 1 to 65535 for `DepthU`, found a list of 1",
    );
    refused(text.replace("DepthU: 8,", ""), "7: a solution has no `DepthU`; add it");
    refused(
        text.replace("[0, 1.0]", "[1, 1.0]"),
        "10: there is no solution 1: the file has 1, counted from 0; correct",
    );
    refused(text.replace("64, 1, 64", "64, 64"), "10: expected `[m, n, batch, k]`");
    refused(text.replace("1.0]", "fast]"), "10: expected a number, the speed, found `fast`");
    refused(solution("Valid: 1, Valid: 0"), "7: `Valid` is given twice");
    refused(text.replace("  - {Macro", "\t- {Macro"), "7: not valid YAML");
    refused([b"# \n# caf\xe9 \n", text.as_bytes()].concat(), "2: invalid trailing UTF-8 octet; save the file as UTF-8");
    refused(text.clone() + "---\n" + &text, "13: a second YAML document");
    refused("", "1: the file is empty");
    refused("name: build\n", "1: `version` is missing");
    refused("version: 2\nnovelty: 1\n", "1: the file has format version 2, and this release reads up to 1; upgrade");
    refused(TREES.replace("nextIdxGT: 1}", "nextIdxGT: 0}"), "14: expected -1, -2 or a later node of this tree");
}

#[test]
fn what_cannot_be_honoured_is_refused_by_name() {
    let solution = |keys| Tensile::lite("Equality", &[keys], &[]).text();
    for keys in [
        "StreamK: 3",
        "AssertAILessThanEqual: 0.5",
        "PackedC0IndicesX: [0, 2]",
        "BatchSizeEqual: 1",
        "GlobalSplitU: -1",
    ] {
        refused(
            solution(keys),
            &format!("7: `{}` as it is set here is not supported; remove", keys.split(':').next().unwrap()),
        );
    }
    refused(solution("AssertNovelty: 1"), "7: the predicate `AssertNovelty` is not supported");
    refused(
        solution("GlobalSplitUAlgorithm: SingleBuffer"),
        "7: the `GlobalSplitUAlgorithm` `SingleBuffer` is not supported",
    );
    refused(solution("<<: {DepthU: 4}"), "7: the merge key `<<` is not supported");
    for kind in ["Range", "MLPClassification", "Prediction"] {
        refused(MAP_SHAPED.replace("GridBased", kind), &format!("16: the table kind `{kind}` is not supported"));
        refused(Tensile::lite(kind, &[""], &[]).text(), &format!("13: the table kind `{kind}` is not supported"));
    }
    refused(MAP_SHAPED.replace("StreamK: 0", "StreamK: 3"), "6: `StreamK` as it is set here");
    refused(MAP_SHAPED.replace("DataType: 0", "DataType: 15"), "5: the data type with code 15 is not supported");
    refused(Tensile::single().with_tail(&["null", "null", "Manhattan"]).text(), "15: the table kind `Manhattan`");
    refused(Tensile::single().with_tail(&["ExperimentalMLP"]).text(), "13: the metric `ExperimentalMLP`");
}

#[test]
fn a_file_that_was_cut_short_anywhere_is_refused() {
    let lite = Tensile::lite("GridBased", &["", ""], &[([64, 64, 1, 64], 0, 1.0), ([128, 64, 1, 64], 1, 1.0)]).text();
    let classic = Tensile::single().text();
    // The slots after a classic file's ninth are optional, and a null may be left unwritten.
    for whole in [lite.trim_end(), MAP_SHAPED.trim_end(), &classic[..classic.find("- null").unwrap() + 1]] {
        for end in 0..whole.len() {
            let errors = compile(&[("a.yaml", &whole[..end])]).map(drop).expect_err(&whole[..end]);
            assert!(
                errors.strip_prefix("a.yaml:").unwrap().starts_with(|digit: char| digit.is_ascii_digit()),
                "{errors}"
            );
        }
    }
}

#[test]
fn input_past_a_limit_is_refused_before_the_rest_is_read() {
    refused("[".repeat(4 << 20), "1: nested over 32 deep");
    refused("- ".repeat(1 << 20), "1: nested over 32 deep");
    let doubling: String = (1..60).map(|at| format!("- &a{at} [*a{0}, *a{0}]\n", at - 1)).collect();
    refused(format!("- &a0 x\n{doubling}"), "18: aliases expand the file to over 16 times its size");
    refused("- &a [*a]", "1: `*a` names no finished value");
    let many = compile(&[("a.yaml", Tensile::classic(&[], &[([1; 4], 0, 0.0); 50]).text())]).unwrap_err();
    assert_eq!(many.lines().last(), Some("a.yaml: and 30 more errors"));

    let huge = tempfile::NamedTempFile::new().unwrap();
    huge.as_file().set_len((256 << 20) + 1).unwrap();
    let error = Sources::read(huge.path(), &Filter::default()).map(drop).unwrap_err().to_string();
    assert!(error.ends_with("it is over the limit of 256 MiB; split it"), "{error}");
}

#[test]
fn no_mutation_of_a_file_panics_in_reading_or_in_selecting() {
    const WORDS: &[&str] = &[
        "0",
        "1",
        "-1",
        "2",
        "3",
        "65535",
        "65536",
        "4294967295",
        "9223372036854775807",
        "-9223372036854775808",
        "0.5",
        ".inf",
        ".nan",
        "null",
        "true",
        "''",
        "[]",
        "{}",
        "[0, 0]",
        "{1: 0}",
        "{0: 1, 3: 2}",
        "*plain",
        "&plain 1",
        "!tag",
        "é",
        "gfx1030",
        "fallback",
        "Equality",
        "GridBased",
        "Matching",
        "MultipleBuffer",
        "MultipleBufferSingleKernel",
        "tiled",
        "hopper",
        "streamed",
        "matrix",
    ];
    let keys = "GlobalSplitU: 2, GlobalSplitUAlgorithm: MultipleBufferSingleKernel, MIWaveTile: [2, 2], NumElementsPerThread: 4, \
        NumElementsPerBatchStore: 2, WorkGroupMappingXCC: 2, WorkGroupMappingXCCGroup: 4, GlobalReadVectorWidth: 4, FractionalLoad: 1, \
        DirectToLdsA: 1, AssertSizeLessThan: {1: 300}, AssertSizeMultiple: {0: 2}, MinKForGSU: 16, AssertFree0ElementMultiple: 2";
    let rows: Vec<_> = (1..12).map(|at| ([64 * at, 64, 1, 8 * at], at as usize % 2, 1.0)).collect();
    let ours = "version: 1\ntarget: [gfx942, sm90]\nsource: measured\nmachine: {bytes_per_ns: 9}\nkernels:\n  a: {family: tiled, type: f32, \
        step: fma, tile: [64, 64, 8], waves: [2, 2], stages: 1, rates: {step_ps: 5}}\nsizes:\n- {kernel: a, op: NN, size: [8, 8, 8], split_k: 1}";
    let samples = [Tensile::classic(&[keys, ""], &rows).text(), Tensile::lite("GridBased", &[keys, ""], &rows).text()];
    let samples = [&samples[0], &samples[1], TREES, MAP_SHAPED, ours];
    let (mut random, mut accepted) = (fastrand::Rng::with_seed(3), 0);
    let rounds = std::env::var("STATIC_GEMM_FUZZ_ROUNDS").map_or(4000, |rounds| rounds.parse().unwrap());
    for _ in 0..rounds {
        let mut pieces: Vec<_> = random
            .choice(samples)
            .unwrap()
            .split_inclusive(|letter| " ,[]{}\n".contains(letter))
            .map(String::from)
            .collect();
        for _ in 0..random.usize(1..4) {
            let is_value = |piece: &String| piece.len() > 1 && !piece.contains(':') && piece != "- ";
            let at = (0..3).map(|_| random.usize(..pieces.len())).find(|&at| is_value(&pieces[at])).unwrap_or(0);
            pieces[at] = match random.u8(..12) {
                0 => String::new(),
                1 => random.choice(&pieces).unwrap().clone(),
                _ => format!("{}{}", random.choice(WORDS).unwrap(), pieces[at].chars().last().unwrap_or(' ')),
            };
        }
        let Ok(compiled) = compile(&[("a.yaml", pieces.concat())]) else { continue };
        accepted += 1;
        for target in ["gfx90a", "gfx942", "gfx950", "sm90"].repeat(4) {
            let mut size = || *random.choice(&[0, 1, 8, 64, 257, 1 << 31, 1 << 32, u64::MAX]).unwrap();
            let problem = Problem { batch: size(), ..f32_nn([size(), size(), size()]) };
            let problem = Problem { op_b: if random.bool() { Op::T } else { Op::N }, ..problem };
            let (options, hardware) =
                (Options { metric: Metric::DecisionTree, ..Options::of(&problem) }, card(target, random.u32(..3)));
            let found = compiled.logic().select_with(&hardware, &problem, &options);
            assert_eq!(compiled.logic().explain(&hardware, &problem, &options, &mut |_| {}), found);
        }
    }
    assert!(accepted > rounds / 20, "only {accepted} mutants got as far as selection");
}
