//! The kernel and the logic of `examples/own_kernels`, from assembly to results.

use std::process::Command;

use static_gemm::{Device, DeviceId, Gemm, Library, Op, Problem, Target, Type, f16, include_library};
use static_gemm_check::Suite;

const EXAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/own_kernels");
const SYMBOL: &str = "Cijk_Alik_Bljk_HHS_BH_MT16x16x1_SN_K1";

static OWN: Library =
    include_library!(logic = "../examples/own_kernels/logic.yaml", kernels = "../examples/own_kernels/kernels");

/// Runs `static-gemm build`, and gives whether it succeeded and its notes and errors.
fn build(arguments: &[&str]) -> (bool, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_static-gemm")).arg("build").args(arguments).output().unwrap();
    (output.status.success(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn the_users_kernel_is_selected_over_the_built_in_ones() {
    static LAYERED: Library = Library::layered(&[&OWN, Library::builtin()]);
    let card = Target::Gfx(0x1031).chip().unwrap().hardware();
    let problem = Problem::tight(Type::F16, Type::F16, [Op::T, Op::N], [768, 77, 768], 1);
    let choice = LAYERED.select(&card, &problem).unwrap();
    assert_eq!((choice.kernel.name(), choice.reason.is_exact()), (SYMBOL, true));
    for other in [
        Problem { bias: true, ..problem },
        Problem { op_a: Op::N, ..problem },
        Problem { output: Type::F32, ..problem },
    ] {
        assert!(choice.kernel.accepts(&other, 1).is_err());
        assert_ne!(LAYERED.select(&card, &other).unwrap().kernel.name(), SYMBOL);
    }
}

#[test]
#[ignore = "needs clang-22, lld-22 and llvm-22"]
fn it_is_built_from_its_source_and_runs_right() {
    let kernels = format!("{EXAMPLE}/kernels");
    assert_eq!(build(&["--assembly", EXAMPLE, "--out", &kernels, "--check", "all"]), (true, String::new()));

    let (folder, logic) = (tempfile::tempdir().unwrap(), format!("{EXAMPLE}/logic.yaml"));
    let (built, notes) =
        build(&["--logic", &logic, "--retarget", "gfx1031=gfx1100", "--out", folder.path().to_str().unwrap()]);
    assert!(
        built && notes.contains("16x16x1 on 256 threads became") && notes.contains("over: WorkGroupMapping"),
        "{notes}"
    );
    assert!(folder.path().join("gfx1100/tiled_f16_tn_matrix_16x16x16_s2.deflate").exists(), "{notes}");

    // SAFETY: the only other test in this program does not read the environment.
    unsafe {
        std::env::set_var("STATIC_GEMM_HIP_LIBRARY", hip_stand_in::library());
        std::env::set_var("HIP_STAND_IN_DEVICES", "gfx1031");
    }
    let device = Device::open(DeviceId::Hip(0)).unwrap();
    let report = Suite { kernels: vec![SYMBOL.into()], ..Suite::new(device.clone(), &OWN) }.run(&|_| {});
    assert!(report.is_success() && report.passed >= 20, "{}: {:?}", report.summary(), report.failed.first());

    // A batch this long takes two launches.
    let batch = 0x10002;
    let numbers: Vec<_> = (0..batch).map(|at| f16::from_f32((at % 1000) as f32)).collect();
    let (a, b) = (device.upload(&numbers).unwrap(), device.upload(&[f16::NEG_ONE]).unwrap());
    let mut d = device.zeros::<f16>(batch).unwrap();
    let (a, b) = (a.col_major(1, 1).batch(batch, 1).t(), b.col_major(1, 1).batch(batch, 0));
    Gemm::new(a, b, d.col_major_mut(1, 1).batch(batch, 1)).library(&OWN).run(&device).unwrap();
    assert!(d.to_vec().unwrap().iter().zip(numbers).all(|(&got, given)| got == -given));
}
