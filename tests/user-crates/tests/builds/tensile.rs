//! AMD's own files through `include_logic!`, against the answers of AMD's own selector.

use std::collections::HashMap;
use std::fmt::Write;
use std::path::PathBuf;

use static_gemm::{Factor, Options};
use static_gemm_logic::{Filter, Sources};

use crate::fixture::{Fixture, repository};

/// A Euclidean, an Equality and a DecisionTree file of rocBLAS's; an Equality, a GridBased and a FreeSize one of hipBLASLt's.
const FILES: [&str; 6] = [
    "rocblas/asm_full/navi21/navi21_Cijk_Alik_Bljk_HHS_BH.yaml",
    "rocblas/asm_full/aquavanjaram942X/equality/aquavanjaram942_Cijk_Alik_Bljk_HHS_BH.yaml",
    "rocblas/asm_full/aldebaran/experimental/dtree/aldebaran_Cijk_Alik_Bljk_DB_dtree.yaml",
    "hipblaslt/asm_full/aquavanjaram/gfx942/Equality/aquavanjaram_Cijk_Alik_Bljk_HHS_BH_UserArgs.yaml",
    "hipblaslt/asm_full/navi31/GridBased/navi31_Cijk_Alik_Bljk_HHS_BH_Bias_HAS_SAV_UserArgs.yaml",
    "hipblaslt/asm_full/aquavanjaram/gfx942/FreeSize/aquavanjaram_Cijk_Alik_Bljk_BBS_BH_Bias_HAS_SAV_UserArgs.yaml",
];

/// A row of an answer file as a Rust expression, for a file with these options.
fn query(row: &HashMap<&str, &str>, Options { input, output, metric, .. }: Options) -> String {
    let factor = |column| row[column].parse().unwrap_or(Factor::Other);
    let [arch, cu, m, n, k, batch] = ["arch", "cu", "m", "n", "k", "batch"].map(|column| row[column]);
    let plain = ["lda", "ldb", "ldc", "ldd", "workspace"].map(|column| format!("{column}: {},", row[column])).concat();
    format!(
        "LOGIC.select_with(
            &Hardware {{ target: Target::Gfx(0x{}), compute_units: {cu}, apu: false, name: \"\" }},
            &Problem {{ {plain} alpha: Factor::{:?}, beta: Factor::{:?}, c_is_d: {} == 1,
                ..Problem::tight(Type::{input:?}, Type::{output:?}, [Op::T, Op::N], [{m}, {n}, {k}], {batch}) }},
            &Options {{ metric: Metric::{metric:?}, deterministic: {} == 1, ..Options::with_types(DataType::{input:?}, DataType::{output:?}) }},
        )",
        &arch[3..],
        factor("alpha"),
        factor("beta"),
        row["c_is_d"],
        row["deterministic"],
    )
}

#[test]
#[ignore = "needs AMD's logic files and answers in STATIC_GEMM_TENSILE_DATA"]
fn each_kind_of_table_agrees_with_tensile_in_a_const_and_at_run_time() {
    let data =
        PathBuf::from(std::env::var_os("STATIC_GEMM_TENSILE_DATA").expect("a folder with logic/ and selections/"));
    let (mut program, mut expected) = (String::from("use gemm::*;\nfn main() {\n"), String::new());
    for file in FILES {
        let (path, answers) =
            (data.join("logic").join(file), format!("selections/{}-files.csv", file.split('/').next().unwrap()));
        let options = Sources::read(&path, &Filter::default()).unwrap().tensile_files()[0].problem_type.options;
        let answers = std::fs::read_to_string(data.join(answers)).unwrap();
        let header = answers.lines().next().unwrap();
        let rows = answers.lines().map(|line| header.split(',').zip(line.split(',')).collect::<HashMap<_, _>>());
        let rows: Vec<_> = rows.filter(|row| row["file"] == file && row["sort_tie"] == "0").take(100).collect();
        assert!(!rows.is_empty(), "{file}");
        writeln!(program, "{{ static LOGIC: Logic = include_logic!({path:?});").unwrap();
        for row in rows {
            writeln!(program, "show(const {{ {0} }}, {0});", query(&row, options)).unwrap();
            writeln!(expected, "{}", row["solution"]).unwrap();
        }
        program += "}\n";
    }
    program += "}
        fn show(constant: Option<Selection>, run: Option<Selection>) {
            assert_eq!(constant, run);
            println!(\"{}\", run.map_or(\"none\".into(), |found| found.position.to_string()));
        }";
    let fixture = Fixture::new("tensile", &repository(), "");
    fixture.write("src/bin/tensile.rs", program);
    assert_eq!(fixture.run("tensile"), expected);
}
