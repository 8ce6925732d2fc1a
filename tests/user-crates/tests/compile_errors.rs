//! The text and the place of each compile error. trybuild gives the cases only this crate's features: `cpu` alone.

use std::path::Path;

#[test]
fn a_wrong_gemm_or_wrong_logic_does_not_compile() {
    // The macros take paths from the crate that trybuild makes.
    let project = Path::new(env!("CARGO_TARGET_TMPDIR")).join("../tests/trybuild/user-crates/logic");
    std::fs::create_dir_all(&project).unwrap();
    for file in std::fs::read_dir("tests/compile_errors/logic").unwrap().map(Result::unwrap) {
        std::fs::copy(file.path(), project.join(file.file_name())).unwrap();
    }
    trybuild::TestCases::new().compile_fail("tests/compile_errors/*.rs");
}
