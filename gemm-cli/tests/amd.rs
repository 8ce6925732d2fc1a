//! Runs the shipped AMD kernels in the simulator.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use gfx_sim::{CodeObject, Counts, Launch, Memory};
use rayon::prelude::*;
use static_gemm::{Kernel, Library, Op, Problem, Target, Type};
use static_gemm_core::kernel::args::{GemmArgs, Matrices, flag, pack};
use static_gemm_core::kernel::{Family, Step};
use static_gemm_core::{Chip, MatrixUnit};

fn chips() -> Vec<&'static Chip> {
    Chip::ALL.iter().filter(|chip| matches!(chip.target, Target::Gfx(_))).collect()
}

/// Runs `static-gemm check` on a simulated device, and gives the symbols of the kernels that ran.
fn check(target: Target, options: &[&str]) -> BTreeSet<String> {
    let log = tempfile::NamedTempFile::new().unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_static-gemm"))
        .args(["check", "--device", "hip:0", "--jobs", "1"])
        .args(options)
        .env("STATIC_GEMM_HIP_LIBRARY", hip_stand_in::library())
        .env("HIP_STAND_IN_DEVICES", format!("{target}:xnack-"))
        .env("HIP_STAND_IN_LOG", log.path())
        .output()
        .unwrap();
    let text = [output.stdout, output.stderr].concat();
    assert!(output.status.success(), "{target}: {}", String::from_utf8_lossy(&text));
    fs::read_to_string(log).unwrap().lines().map(|line| line.split_once(' ').unwrap().1.to_owned()).collect()
}

fn with_helpers(target: Target) -> impl Iterator<Item = &'static Kernel> {
    Library::builtin().kernels(target).flat_map(|kernel| kernel.helpers().iter().copied().chain([kernel]))
}

#[test]
fn all_29_targets_serve_every_type_and_layout_with_their_fastest_instructions() {
    assert_eq!(chips().len(), 29);
    for chip in chips() {
        assert!(with_helpers(chip.target).all(|kernel| kernel.object().is_ok()), "{}", chip.target);
        for (&input, &output) in
            Type::ALL.iter().flat_map(|input| input.outputs().iter().map(move |output| (input, output)))
        {
            for ops in [[Op::N, Op::N], [Op::N, Op::T], [Op::T, Op::N], [Op::T, Op::T]] {
                let problem = Problem::tight(input, output, ops, [4096; 3], 1);
                let config = Library::builtin().select(&chip.hardware(), &problem).unwrap().kernel.config();
                let has = |step| static_gemm_core::kernel::Atom::of(step, input, chip).is_some();
                let fastest = [Step::Matrix, Step::Dot, Step::Fma].into_iter().find(|&step| has(step));
                assert_eq!((config.family, Some(config.step)), (Family::Tiled, fastest), "{} {input}", chip.target);
            }
        }
    }
}

/// The simulator refuses a kernel that uses scratch memory, so this shows that none does.
#[test]
#[ignore = "needs llvm-22"]
fn every_distinct_kernel_is_right() {
    chips().par_iter().with_max_len(1).for_each(|chip| {
        let Some(twin) = chip.twin() else {
            let shipped = with_helpers(chip.target).map(|kernel| kernel.config().to_string()).collect();
            return assert_eq!(check(chip.target, &["--quick"]), shipped, "{}", chip.target);
        };
        assert_eq!(with_helpers(chip.target).count(), with_helpers(twin).count());
        for (ours, theirs) in with_helpers(chip.target).zip(with_helpers(twin)) {
            let (ours, theirs) = (ours.object().unwrap(), theirs.object().unwrap());
            assert_eq!(CodeObject::load(&ours).unwrap().target, chip.target.to_string());
            // The chip's number in the header, and the last digit of its name.
            assert!(ours.len() == theirs.len() && ours.iter().zip(&theirs).filter(|(a, b)| a != b).count() == 2);
        }
        assert!(!check(chip.target, &["--quick", "--kernel", "f32_small"]).is_empty());
    });
}

#[test]
#[ignore = "needs llvm-22"]
fn a_kernel_of_each_kind_passes_every_group_of_cases() {
    let kernels = [
        (0x900, "f32_small"),
        (0x942, "f16_skinny"),
        (0x1030, "i8_small"),
        (0x1100, "bf16_small"),
        (0x1200, "f16_batched"),
    ];
    kernels.into_par_iter().for_each(|(gfx, name)| assert!(!check(Target::Gfx(gfx), &["--kernel", name]).is_empty()));
}

/// What one block does in one pass of its main loop.
fn one_step(
    kernel: &'static Kernel,
    object: &CodeObject,
    chip: &Chip,
    transposed: [bool; 2],
) -> impl Fn(fn(&Counts) -> u64) -> u64 {
    let config = kernel.config();
    let [short, long] = [2, 3].map(|steps| {
        let ([m, n, k], output) = (config.tile.map(u64::from), config.input.outputs()[0]);
        let problem = Problem::tight(config.input, output, transposed.map(|t| Op::new(t, false)), [m, n, k * steps], 1);
        let mut memory = Memory::default();
        let mut matrix = |leading: u64, of: Type| Matrices {
            base: memory.adopt(vec![0; 1 << 20]),
            column_bytes: leading * u64::from(of.bytes()),
            batch_bytes: 0,
        };
        let arguments = GemmArgs {
            flags: ((u32::from(transposed[0]) + 2 * u32::from(transposed[1])) * flag::TRANSPOSED).into(),
            output: output as u64,
            order: config.order(&problem, &config.split(&problem, 1)),
            m,
            n,
            k: problem.k,
            part_k: problem.k,
            a: matrix(problem.lda, config.input),
            b: matrix(problem.ldb, config.input),
            d: matrix(m, output),
            ..GemmArgs::default()
        };
        let (mut bytes, mut counts) = ([0; 512], Counts::default());
        let (len, threads) = (pack(&arguments, &mut bytes), config.block(chip).unwrap().threads);
        let launch = Launch { grid: [1; 3], threads, dynamic_lds: 0, arguments: &bytes[..len] };
        object.kernels[0].run(&mut memory, &launch, Some(&mut counts)).unwrap();
        counts
    });
    move |count| count(&long) - count(&short)
}

#[test]
#[ignore = "needs llvm-22"]
fn the_main_loops_of_large_tiles_load_widely_and_keep_off_each_others_banks() {
    let distinct = |chip: &&Chip| {
        chip.twin().is_none() && (chip.matrix != MatrixUnit::Rdna3 || chip.target == Target::Gfx(0x1100))
    };
    chips().into_par_iter().filter(distinct).for_each(|chip| {
        let names = ["f32_large", "f64_large", "f16_large", "f16_huge", "i8_large"];
        for kernel in Library::builtin().kernels(chip.target).filter(|kernel| names.contains(&kernel.name())) {
            let object = CodeObject::load(&kernel.object().unwrap()).unwrap();
            for transposed in [[true, false], [false, true]] {
                let step = one_step(kernel, &object, chip, transposed);
                assert!(
                    step(|counts| counts.global_bytes[0]) >= 8 * step(|counts| counts.global_accesses[0]),
                    "{kernel}"
                );
                assert_eq!(step(|counts| counts.lds_cycles[0]), step(|counts| counts.lds_passes[0]), "{kernel}");
                let conflicts = step(|counts| counts.lds_cycles[1]) - step(|counts| counts.lds_passes[1]);
                let allowed =
                    if kernel.config().step == Step::Matrix { 0 } else { step(|counts| counts.lds_cycles[0]) / 4 };
                assert!(conflicts <= allowed, "{kernel} loses {conflicts} cycles in its stores");
            }
        }
    });
}
