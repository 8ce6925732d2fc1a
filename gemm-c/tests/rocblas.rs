//! A program that was written for rocBLAS, on a simulated GPU.
#![cfg(target_os = "linux")]

mod common;

use common::{Prefix, output};

#[test]
#[ignore = "needs a C compiler, pkg-config and llvm-readelf-22"]
fn a_rocblas_program_runs_on_its_current_device() {
    let (prefix, hip) = (Prefix::with("rocblas", "so"), hip_stand_in::library());
    let (mut program, log) = (prefix.compile("tests/c/rocblas.c", &[hip.to_str().unwrap()]), prefix.0.join("log"));
    program
        .env("STATIC_GEMM_HIP_LIBRARY", hip)
        .env("HIP_STAND_IN_DEVICES", "gfx900,gfx1030")
        .env("HIP_STAND_IN_LOG", &log);
    assert_eq!(output(&mut program), "done\n");
    let log = std::fs::read_to_string(log).unwrap();
    assert!(log.lines().count() >= 10 && log.lines().all(|line| line.starts_with("gfx1030")), "{log}");
}
