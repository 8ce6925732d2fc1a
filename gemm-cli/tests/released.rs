//! What an earlier release's `tune` wrote still serves.

use std::fs;
use std::path::Path;
use std::process::Command;

use static_gemm::{Library, Target, include_library};
use static_gemm_logic::Document;

const LOGIC: &str = "tests/released/sm90-measured.yaml";

#[test]
fn its_logic_opens_with_no_folder_of_kernels() {
    static TUNED: Library = include_library!(logic = "tests/released");
    let kernels: Vec<_> = TUNED.kernels(Target::Sm(90)).collect();
    assert_eq!(kernels.len(), Document::read(Path::new(LOGIC)).unwrap().kernels.len());
    for kernel in kernels.iter().flat_map(|kernel| kernel.helpers().iter().chain([kernel])) {
        let symbol = kernel.config().to_string();
        assert!(String::from_utf8_lossy(&kernel.object().unwrap()).contains(&symbol), "{symbol}");
    }
}

#[test]
fn a_refit_of_its_timings_loses_no_kernel_or_size() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sm90-measured.yaml");
    fs::copy(LOGIC, &path).unwrap();
    let mut tune = Command::new(env!("CARGO_BIN_EXE_static-gemm"));
    tune.args("tune --refit tests/released/timings.jsonl --any-device --seconds 5 --out".split(' ')).arg(folder.path());
    let output = tune.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));

    let [old, new] = [Path::new(LOGIC), &path].map(|path| Document::read(path).unwrap());
    let names = |document: &Document| {
        document.kernels.iter().map(|kernel| (kernel.name.clone(), kernel.config)).collect::<Vec<_>>()
    };
    assert!(names(&new).starts_with(&names(&old)) && new.kernels.len() > old.kernels.len());
    let added: Vec<_> = new.sizes.iter().filter(|size| !old.sizes.contains(size)).map(|size| &*size.kernel).collect();
    assert_eq!((added, new.sizes.len()), (vec!["bf16_hopper_128x208_c2x1"], old.sizes.len() + 1));
}
