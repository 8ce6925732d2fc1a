//! `static-gemm select`, as users call it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;

const LOGIC: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/logic/tensile");

/// Standard output if it succeeds, and both streams if it fails.
fn select(logic: Option<&Path>, options: &str, queries: Option<&Path>) -> Result<String, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_static-gemm"));
    command.arg("select").args(options.split_whitespace());
    for (option, path) in [("--logic", logic), ("--queries", queries)] {
        command.args(path.into_iter().flat_map(|path| [option.as_ref(), path.as_os_str()]));
    }
    let output = command.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    if output.status.success() { Ok(out) } else { Err(out + &err) }
}

fn example(options: &str) -> Result<String, String> {
    select(Some(LOGIC.as_ref()), options, None)
}

fn rows(csv: &str) -> Vec<HashMap<String, String>> {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect()
}

fn answer(name: &str, queries: &str) -> Result<Vec<HashMap<String, String>>, String> {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&path, queries).unwrap();
    select(Some(LOGIC.as_ref()), "--csv", Some(&path)).map(|csv| rows(&csv))
}

#[test]
fn it_explains_the_table_the_distance_and_each_nearer_row() {
    let text = example("-m 768 -n 77 -k 768").unwrap();
    let expected = [
        "query     f16 to f16 TN 768x77x768, batch 1, on gfx1030",
        "table     Euclidean, 3 sizes, from ",
        "  passed over 768x80x768 at distance 3.0, solution 2: n must be a multiple of 2 (AssertFree1ElementMultiple)",
        "solution  1 of ",
        "kernel    narrow, tile 64x16x32",
        "reason    nearest size, 768x64x768, at distance 13.0",
    ];
    assert_eq!(text.lines().count(), expected.len(), "{text}");
    text.lines().zip(expected).for_each(|(line, start)| assert!(line.starts_with(start), "{line}"));
    assert!(example("-m 768 -n 80 -k 768").unwrap().contains("reason    exact size"));
}

#[test]
fn a_precision_is_an_option_or_a_column() {
    let logic = Some(concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/precision.yaml").as_ref());
    let ask = |options| select(logic, &format!("-m 4096 -n 4096 -k 4096 {options}"), None);
    assert!(!ask("").unwrap().contains("three"));
    let text = ask("--precision xf32").unwrap();
    assert!(text.contains("precision tf32, on sm90") && text.contains("kernel    three,"), "{text}");
    assert!(ask("--precision half").unwrap_err().contains("write full, bf16x3 or tf32"));

    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("precisions.csv");
    std::fs::write(&path, "m,n,k,Precision\n4096,4096,4096,\n4096,4096,4096,BF16x3\n").unwrap();
    let answers = rows(&select(logic, "--csv", Some(&path)).unwrap());
    assert_eq!(answers.iter().map(|row| &row["kernel"]).collect::<Vec<_>>(), ["exact", "three"]);
}

#[test]
fn the_built_in_logic_lists_its_predictions() {
    for target in ["cpu", "gfx942", "sm90"] {
        let text = select(None, &format!("--target {target} --type f32 --op TN -m 999 -n 1000 -k 1008"), None).unwrap();
        let fastest = text.lines().find_map(|line| line.split_once(" us for ")).unwrap().1.split(',').next().unwrap();
        assert!(text.contains(&format!("kernel    {fastest},")), "{text}");
    }
}

#[test]
fn a_target_with_no_logic_is_an_error_until_logic_is_retargeted_to_it() {
    let size = "-m 768 -n 77 -k 768 --target gfx1031";
    assert!(example(size).unwrap_err().contains("it has no logic for gfx1031, only for gfx1030"));
    assert!(example(&format!("{size} --retarget gfx1030=gfx1031")).unwrap().contains("solution  1 of"));
    assert!(example("-m 1 -n 1 -k 1 --target navi21").unwrap_err().contains("expected a target such as"));
    assert!(example("-m 1 -n 1 -k 1 --op NN").unwrap_err().contains("solution  none: no table is for this"));
    assert!(example("-m 1 -n 1").unwrap_err().contains("give -m, -n and -k"));
}

#[test]
fn queries_are_answered_row_by_row_however_a_spreadsheet_saved_them() {
    let clean = answer("clean.csv", "note,m,n,k,op\n=1+1,768,77,768,\nb,4096,4096,4096,TN\nc,1,1,1,NN\n").unwrap();
    assert_eq!(clean.iter().map(|row| &*row["solution"]).collect::<Vec<_>>(), ["1", "0", "none"]);
    assert_eq!(clean[0]["note"], "'=1+1");
    let saved = "\u{feff}My shapes;;;;\r\nnote;M;N;K;Op\r\n=1+1;768;77;768;\r\n;;;;\r\nb;4.096;4096,00;4096;tn\r\nc;1;1;1;NN\r\n";
    let saved = answer("saved.csv", saved).unwrap();
    assert!(saved.iter().map(|row| &row["solution"]).eq(clean.iter().map(|row| &row["solution"])));
    assert!(answer("bad.csv", "m,n,k\n1,1,1\n1,x,1\n").unwrap_err().contains("line 3: n is `x`: write a whole number"));
    assert!(answer("headless.csv", "1,1,1\n").unwrap_err().contains("no header with the columns m, n and k"));
}

/// Every answer of AMD's own selector that its unstable sort did not decide.
fn agrees_with_tensile(answers: &str, logic: &str) {
    let data =
        PathBuf::from(std::env::var_os("STATIC_GEMM_TENSILE_DATA").expect("a folder with logic/ and selections/"));
    let queries = data.join("selections").join(answers);
    let ours = rows(&select(Some(&data.join(logic)), "--csv", Some(&queries)).unwrap());
    let theirs = rows(&std::fs::read_to_string(queries).unwrap());
    assert!(ours.len() == theirs.len() && !ours.is_empty());
    for (ours, theirs) in ours.iter().zip(&theirs).filter(|(_, theirs)| theirs["sort_tie"] == "0") {
        assert!(
            ours["solution"] == theirs["solution"] && ours["file"].ends_with(&theirs["file"]),
            "{theirs:?} {ours:?}"
        );
    }
}

#[test]
#[ignore = "needs AMD's logic files and answers in STATIC_GEMM_TENSILE_DATA"]
fn each_rocblas_file_agrees_with_tensile() {
    agrees_with_tensile("rocblas-files.csv", "logic");
}

#[test]
#[ignore = "needs AMD's logic files and answers in STATIC_GEMM_TENSILE_DATA"]
fn each_hipblaslt_file_agrees_with_tensile() {
    agrees_with_tensile("hipblaslt-files.csv", "logic");
}

#[test]
#[ignore = "needs AMD's logic files and answers in STATIC_GEMM_TENSILE_DATA"]
fn all_of_rocblas_agrees_with_tensile() {
    agrees_with_tensile("rocblas-library.csv", "logic/rocblas/asm_full");
}

#[test]
#[ignore = "needs AMD's logic files and answers in STATIC_GEMM_TENSILE_DATA"]
fn all_of_hipblaslt_agrees_with_tensile() {
    agrees_with_tensile("hipblaslt-library.csv", "logic/hipblaslt");
}
