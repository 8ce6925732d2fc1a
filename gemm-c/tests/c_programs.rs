//! C programs that use `static_gemm.h`.
#![cfg(target_os = "linux")]

mod common;

use common::{Prefix, output};

#[test]
#[ignore = "needs a C compiler and pkg-config, with the feature gfx1030 llvm-readelf-22, and with opencl PoCL and Oclgrind"]
fn the_sample_links_statically_and_runs_on_every_device() {
    let prefix = Prefix::with("sample", "a");
    let mut sample = prefix.compile("examples/all_devices.c", &[]);
    // Two OpenCL platforms, one of them with two devices.
    for (name, driver) in [("pocl.icd", "libpocl.so.2"), ("oclgrind.icd", "/usr/lib/oclgrind/liboclgrind-rt-icd.so")] {
        std::fs::write(prefix.0.join(name), driver).unwrap();
    }
    sample.env_remove("LD_LIBRARY_PATH").env("OCL_ICD_VENDORS", &prefix.0).env("POCL_DEVICES", "pthread basic");
    let printed = output(
        sample.env("STATIC_GEMM_HIP_LIBRARY", hip_stand_in::library()).env("HIP_STAND_IN_DEVICES", "gfx1030,gfx1030"),
    );
    let simulated = static_gemm::ENABLED_TARGETS.contains(&static_gemm::Target::Gfx(0x1030));
    let hip = ["hip:0", "hip:1"].into_iter().filter(|_| simulated);
    let opencl = ["opencl:0", "opencl:1", "opencl:2"].into_iter().filter(|_| cfg!(feature = "opencl"));
    for device in ["cpu"].into_iter().chain(hip).chain(opencl) {
        for letter in ['s', 'd', 'c', 'z'] {
            assert!(printed.contains(&format!("{device} static_gemm_{letter}gemm right")), "{printed}");
        }
    }
}

#[test]
#[ignore = "needs a C compiler and pkg-config"]
fn the_general_call_works_and_mistakes_are_named() {
    let prefix = Prefix::with("api", "so");
    let log = prefix.0.join("gemms.csv");
    std::fs::write(&log, "type,m,n,k\n").unwrap();
    assert_eq!(output(prefix.compile("tests/c/api.c", &[]).env("STATIC_GEMM_LOG", &log)), "done\n");
    // A log that was begun with other columns gets a second header.
    let log = std::fs::read_to_string(log).unwrap();
    let last_column: Vec<_> = log.lines().filter_map(|line| line.rsplit(',').next()).collect();
    assert_eq!(last_column, ["k", "precision", "full", "full", "tf32", "bf16x3"], "{log}");
}

#[test]
#[cfg(feature = "opencl")]
#[ignore = "needs PoCL, OpenCL's headers, a C compiler and pkg-config"]
fn opencl_programs_pass_their_own_queues_buffers_and_events() {
    let prefix = Prefix::with("opencl", "so");
    assert_eq!(output(&mut prefix.compile("examples/opencl.c", &["-lOpenCL"])).matches("gemm right").count(), 4);
    assert_eq!(output(&mut prefix.compile("tests/c/opencl.c", &["-lOpenCL"])), "done\n");
}
