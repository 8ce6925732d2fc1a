//! OpenCL: selection with no device, and on PoCL all that the conformance suite does not reach.
#![cfg(target_os = "linux")]

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::sync::OnceLock;

use static_gemm::{Device, Gemm, Hardware, Library, Limits, Mat, Op, Pointers, Problem, Target, Type, opencl};
use static_gemm_core::Chip;
use static_gemm_core::kernel::{Family, Step};

#[test]
fn selection_keeps_to_each_devices_limits_and_gives_a_cpu_vectors() {
    let sizes = [[4096; 3], [300, 200, 100], [8, 8, 100_000], [1, 5000, 5000]];
    for &input in Type::ALL.iter().filter(|input| !input.outputs().is_empty()) {
        for (group, local) in [(1, 0), (64, 1 << 16), (1024, 4096), (128, 16 << 10), (256, 32 << 10)] {
            for (size, ops) in sizes.into_iter().zip([[Op::N, Op::N], [Op::N, Op::T], [Op::T, Op::N], [Op::T, Op::T]]) {
                let problem = Problem {
                    limits: Limits::new(group, local),
                    ..Problem::tight(input, input.outputs()[0], ops, size, 1)
                };
                let select = |target| {
                    let hardware = Hardware { target, ..Chip::OPENCL.hardware() };
                    Library::builtin().select(&hardware, &problem).unwrap()
                };
                assert_eq!(select(Target::OpenClCpu).kernel.config().step, Step::Vector, "{problem:?}");
                let choice = select(Target::OpenCl);
                let config = choice.kernel.config();
                let launched = config.helpers().filter(|_| choice.split_k > 1).chain([*config]);
                for config in launched.filter(|config| config.family != Family::Streamed) {
                    let block = config.block(&Chip::OPENCL).unwrap();
                    assert!(u64::from(block.threads) <= group && u64::from(block.shared_bytes) <= local, "{config}");
                }
                assert!(
                    group < 256 || local < 32 << 10 || size[0] < 4096 || config.family == Family::Tiled,
                    "{config}"
                );
            }
        }
    }
}

/// The command with these arguments, in a folder that has this `shapes.csv`.
fn command(name: &str, shapes: &str, arguments: &str) -> Command {
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("opencl-{name}"));
    _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("shapes.csv"), format!("type,op,m,n,k\n{shapes}\n")).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_static-gemm"));
    command.current_dir(folder).args(arguments.split(' '));
    command
}

fn printed(command: &mut Command, succeeds: bool) -> String {
    let output = command.output().unwrap();
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert_eq!(output.status.success(), succeeds, "{text}");
    text
}

fn on_small_device(mut command: Command, group: &str, local: &str) -> Command {
    static LOADER: OnceLock<PathBuf> = OnceLock::new();
    let loader = LOADER.get_or_init(|| {
        let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("small_device.so");
        let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/programs/small_device.c");
        printed(Command::new("cc").args(["-shared", "-fPIC", source, "-lOpenCL", "-o"]).arg(&path), true);
        path
    });
    command.env("OPENCL_DYLIB_PATH", loader).env("GROUP", group).env("LOCAL", local);
    command
}

const BENCH: &str = "bench --device opencl:0 --rotate 0 --shapes shapes.csv --csv";

#[test]
#[ignore = "needs PoCL and a C compiler"]
fn a_small_device_gets_kernels_that_fit_and_each_is_built_once() {
    let shapes = "f32,NN,256,256,64\nf32,NT,250,255,70\nf32,TN,8,8,9000";
    for (group, local, kernel) in [("64", "32768", "f32_small"), ("16", "1024", "f32_batched")] {
        let text = printed(&mut on_small_device(command("small", shapes, BENCH), group, local), true);
        let used = ["f32_small", "f32_batched"].iter().filter(|name| text.contains(*name)).count();
        assert!(text.contains(kernel) && text.matches("building").count() == used, "{text}");
    }
}

#[test]
#[ignore = "needs PoCL and a C compiler"]
fn what_a_device_lacks_is_named_and_not_checked() {
    let run = |shapes, arguments, succeeds| {
        printed(&mut on_small_device(command("lacks", shapes, arguments), "64", "32768"), succeeds)
    };
    assert!(run("f64,NN,8,8,8", BENCH, false).contains("cl_khr_fp64"));
    assert!(run("f32,NN,4096,4096,1", BENCH, false).contains("out of memory"));
    assert!(run("", "devices", true).contains("work-groups of 64, 32 KiB of local memory, buffers of 16 MiB, no f64"));
    let text = run("", "check --device opencl:0 --quick --kernel f32_small,f32_large,f64_large", true);
    assert!(text.contains("needs a work-group size of 256") && text.contains("cl_khr_fp64"), "{text}");
}

#[test]
#[ignore = "needs PoCL and a C compiler"]
fn a_failed_build_is_an_error_with_its_log() {
    let text =
        printed(on_small_device(command("log", "f32,NN,8,8,8", BENCH), "256", "32768").env("BROKEN", "1"), false);
    assert!(text.contains("CL_BUILD_PROGRAM_FAILURE") && text.contains("undeclared identifier"), "{text}");
}

#[test]
#[ignore = "needs PoCL and CLBlast"]
fn tuning_writes_logic_for_the_device_and_clblast_is_the_peer() {
    let mut tune = command("tune", "f32,NN,70,50,30", "tune --device opencl:0 --rotate 0 --shapes shapes.csv --out .");
    printed(&mut tune, true);
    let files = fs::read_dir(tune.get_current_dir().unwrap()).unwrap().map(|entry| entry.unwrap().path());
    let logic = files.filter(|path| path.extension().unwrap() == "yaml").map(|path| fs::read_to_string(path).unwrap());
    let logic: String = logic.collect();
    assert!(logic.contains("target: opencl_cpu") && logic.contains("size: [70, 50, 30]"), "{logic}");
    assert!(printed(command("peer", "f32,NT,70,50,30", BENCH).arg("--peer"), true).contains(",CLBlast,"));
}

#[test]
#[ignore = "needs PoCL"]
fn pointer_arrays_lead_into_one_buffer_and_a_queue_of_ours_can_be_shared() {
    let device: Device = "opencl:0".parse().unwrap();
    let (x, y) = (device.upload(&[1.0f32, 2.0, 3.0]).unwrap(), device.upload(&[5.0f32]).unwrap());
    let apart = Pointers::new(&device, [x.span(), y.span()]).unwrap_err();
    assert!(apart.to_string().contains("in one buffer"), "{apart}");

    let mut d = device.zeros::<f32>(2).unwrap();
    let pointers = Pointers::new(&device, [x.slice(2..).unwrap(), x.slice(1..).unwrap()]).unwrap();
    let (buffer, offset) = opencl::locate(x.slice(1..).unwrap()).unwrap();
    // SAFETY: `x` is alive, and nothing writes it.
    let shared = unsafe { opencl::Memory::<f32>::new(device.stream(), buffer) }.unwrap();
    // SAFETY: a default stream is never destroyed.
    let stream = unsafe { opencl::stream(device.stream().as_raw()) }.unwrap();
    let b = Mat::col_major(shared.span().unwrap(), 1, 1).offset(offset / 4).batch(2, 0);
    Gemm::new(Mat::col_major(&pointers, 1, 1), b, d.col_major_mut(1, 1).batch(2, 1)).run(&stream).unwrap();
    assert_eq!(d.to_vec().unwrap(), [6.0, 4.0]);
}
