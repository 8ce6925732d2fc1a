//! The runtime's devices, buffers, streams and graphs. The stand-in runs work as late as it may, so a missing wait
//! shows as a wrong result or a fault.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::path::Path;
use std::process::Command;
use std::{env, ptr};

use static_gemm::{
    Api, Buffer, Device, DeviceId, Error, Gemm, Library, Mat, MatMut, Pointers, PointersMut, Stream, f16,
};

/// Runs the test again in a process of its own with these cards, since a driver loads once. That process gets `true`.
fn with_cards_in(library: &Path, cards: &str) -> bool {
    if let Ok(own) = env::var("HIP_STAND_IN_DEVICES") {
        return own == cards;
    }
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(["--exact", std::thread::current().name().unwrap(), "--include-ignored"]);
    command.env("STATIC_GEMM_HIP_LIBRARY", library).env("HIP_STAND_IN_DEVICES", cards);
    let output = command.env("STATIC_GEMM_CUDA_LIBRARY", "none").output().unwrap();
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success() && printed.contains("1 passed"), "{printed}");
    false
}

macro_rules! cards {
    ($cards:expr) => {
        if !with_cards_in(&hip_stand_in::library(), $cards) {
            return;
        }
    };
}

/// Calls the stand-in directly, as another library in the program would.
macro_rules! hip {
    ($name:ident($($argument:expr => $type:ty),*) -> $result:ty) => {
        // SAFETY: each use has the stand-in's signature, and the runtime keeps the library loaded.
        unsafe {
            let library = libloading::Library::new(hip_stand_in::library()).unwrap();
            library.get::<unsafe extern "system" fn($($type),*) -> $result>(stringify!($name).as_bytes()).unwrap()($($argument),*)
        }
    };
}

fn live() -> usize {
    hip!(standInLive() -> usize)
}

fn fail_next(call: &CStr, status: c_int) {
    hip!(standInFail(call.as_ptr() => *const c_char, status => c_int) -> ());
}

fn card(index: u16) -> Device {
    Device::open(DeviceId::Hip(index)).unwrap()
}

fn filled(device: &Device, len: usize, value: f32) -> Buffer<f16> {
    device.upload(&vec![f16::from_f32(value); len]).unwrap()
}

fn is_all(buffer: &Buffer<f16>, value: f32) -> bool {
    buffer.to_vec().unwrap().iter().all(|element| element.to_f32() == value)
}

/// Of 2 × 2 matrices, so each element becomes twice its square.
fn square(from: &Buffer<f16>, to: &mut Buffer<f16>, stream: impl AsRef<Stream>) -> Result<(), Error> {
    Gemm::new(from.col_major(2, 2), from.col_major(2, 2), to.col_major_mut(2, 2)).run(stream)
}

const DEPTH: usize = 256;

/// A 2 × 2 product with k in two parts, which needs a workspace.
fn split(from: &Buffer<f16>, to: &mut Buffer<f16>, stream: &Stream) -> Result<(), Error> {
    let gemm = Gemm::new(from.col_major(2, DEPTH), from.col_major(DEPTH, 2), to.col_major_mut(2, 2));
    let mut plans = Library::builtin()
        .kernels(stream.hardware().target)
        .filter_map(|kernel| gemm.plan_with(stream, kernel, 2).ok());
    plans.find(|plan| plan.workspace_bytes() > 0).ok_or(Error::Unsupported("no kernel splits k"))?.run(gemm, stream)
}

#[test]
fn the_best_card_is_the_first_supported_one_and_a_broken_one_spoils_no_other() {
    cards!("gfx700,nonsense,gfx942:sramecc+:xnack-,gfx1030");
    assert_eq!(Api::Hip.devices().unwrap().len(), 4);
    assert!(DeviceId::Hip(1).hardware().unwrap_err().to_string().contains("`nonsense`"));
    let best = Device::best().unwrap();
    assert_eq!((best.id(), best.hardware().target.to_string()), (DeviceId::Hip(2), "gfx942".into()));
    assert_eq!("hip:4".parse::<Device>().unwrap_err(), Error::NoDevice { device: DeviceId::Hip(4), count: 4 });

    let (from, mut to) = (filled(&card(0), 4, 1.0), filled(&card(0), 4, 7.0));
    assert!(square(&from, &mut to, card(0)).unwrap_err().to_string().contains("no kernels for gfx700"));
    assert!(is_all(&to, 7.0));
}

#[test]
fn rocm_5_describes_a_card_in_its_own_layout() {
    let library = Path::new(env!("CARGO_TARGET_TMPDIR")).join("librocm5.so");
    if env::var_os("HIP_STAND_IN_DEVICES").is_none() {
        hip_stand_in::write_rocm5(&library).unwrap();
    }
    if with_cards_in(&library, "gfx1030") {
        let hardware = card(0).hardware();
        assert_eq!(
            (hardware.name, &*hardware.target.to_string(), hardware.compute_units),
            ("Simulated gfx1030", "gfx1030", 8)
        );
    }
}

#[test]
fn a_missing_driver_is_an_error_that_names_the_cure_and_leaves_the_cpu() {
    if with_cards_in(Path::new("no-such-library"), "gfx1030") {
        let error = "hip:0".parse::<Device>().unwrap_err().to_string();
        assert!(error.contains("STATIC_GEMM_HIP_LIBRARY names no-such-library"), "{error}");
        assert_eq!(Device::best().unwrap().id(), DeviceId::Cpu);
    }
}

#[test]
fn copies_work_in_every_direction_and_leave_the_current_device_alone() {
    cards!("gfx1030,gfx942");
    let mut buffer = card(1).upload(&[1, 2, 3, 4]).unwrap();
    let mut other = card(1).zeros::<i32>(4).unwrap();
    other.slice_mut(1..3).unwrap().copy_from(buffer.slice(2..).unwrap()).unwrap();
    assert_eq!(other.to_vec().unwrap(), [0, 3, 4, 0]);
    assert!(buffer.copy_from(&card(0).zeros(4).unwrap()).unwrap_err().to_string().contains("through the host"));
    assert!(matches!(Pointers::new(&card(0), [&buffer]), Err(Error::WrongDevice { .. })));

    let current = || {
        let mut device = -1;
        hip!(hipGetDevice(&mut device => *mut c_int) -> c_int);
        device
    };
    assert_eq!(current(), 0);
    let guard = card(1).make_current().unwrap();
    card(0).zeros::<f32>(1).unwrap();
    assert_eq!(current(), 1);
    drop(guard);
    assert_eq!(current(), 0);
}

#[test]
fn running_out_of_memory_or_failing_a_copy_leaks_nothing() {
    cards!("gfx1030");
    let device = card(0);
    let (before, free) = (live(), device.free_memory().unwrap().unwrap());
    for len in [free as usize + 1, usize::MAX] {
        assert_eq!(
            device.zeros::<i8>(len).unwrap_err(),
            Error::OutOfMemory { device: device.id(), bytes: len as u128 }
        );
    }
    fail_next(c"hipMemcpyHtoDAsync", 1);
    let error = device.upload(&[1.0f32]).unwrap_err().to_string();
    assert_eq!(error, "hipMemcpyHtoDAsync failed with error 1 (hipErrorInvalidValue)");
    assert_eq!(hip!(hipGetLastError() -> c_int), 0, "another library would take our error for its own");

    device.new_stream().unwrap().time(|| device.upload(&[1.0f32]).map(drop)).unwrap();
    assert_eq!((live(), device.free_memory().unwrap()), (before, Some(free)));
}

#[test]
#[ignore = "needs LLVM"]
fn two_cards_work_in_either_order() {
    for cards in ["gfx1030,gfx942", "gfx942,gfx1030"] {
        if with_cards_in(&hip_stand_in::library(), cards) {
            let mut pairs =
                [1, 0].map(|index| (card(index), filled(&card(index), 4, 3.0), filled(&card(index), 4, 0.0)));
            pairs.iter_mut().for_each(|(device, from, to)| square(from, to, device).unwrap());
            assert!(pairs.iter().all(|(_, _, to)| is_all(to, 18.0)));
            let [(_, from, _), (device, _, to)] = &mut pairs;
            assert!(square(from, to, device).unwrap_err().to_string().contains("hip:1"));
        }
    }
}

#[test]
#[ignore = "needs LLVM"]
fn streams_wait_for_each_other_where_they_share_a_buffer() {
    cards!("gfx1030");
    let (device, [first, second]) = (card(0), [(); 2].map(|()| card(0).new_stream().unwrap()));
    let [mut x, mut y, mut z] = [1.0, 0.0, 0.0].map(|value| filled(&device, 4, value));
    square(&x, &mut y, &first).unwrap();
    square(&y, &mut z, &second).unwrap();
    assert!(is_all(&z, 8.0), "a read follows a write");

    square(&x, &mut y, &first).unwrap();
    square(&z, &mut x, &second).unwrap();
    assert!(is_all(&x, 128.0) && is_all(&y, 2.0), "a write follows a read");

    square(&z, &mut x, &first).unwrap();
    square(&y, &mut x, &second).unwrap();
    second.synchronize().unwrap();
    first.synchronize().unwrap();
    assert!(is_all(&x, 8.0), "a write follows a write");

    square(&y, &mut z, &first).unwrap();
    y.copy_from(&[f16::ZERO; 4]).unwrap();
    assert!(is_all(&z, 8.0), "an upload follows a read");

    square(&x, &mut y, &first).unwrap();
    drop((x, first));
    square(&y, &mut z, &second).unwrap();
    assert!(is_all(&z, 32768.0), "dropping a buffer or a stream loses no work");
}

#[test]
#[ignore = "needs LLVM"]
fn buffers_behind_pointers_are_ordered_too() {
    cards!("gfx1030");
    let (device, stream) = (card(0), card(0).new_stream().unwrap());
    let [x, mut y, mut z, mut w] = [1.0, 0.0, 0.0, 0.0].map(|value| filled(&device, 4, value));
    square(&x, &mut y, &device).unwrap();
    let (from, mut to) =
        (Pointers::new(&device, [&x, &y]).unwrap(), PointersMut::new(&device, [&mut z, &mut w]).unwrap());
    let from = Mat::col_major(&from, 2, 2);
    Gemm::new(from, from, MatMut::col_major(&mut to, 2, 2)).run(&stream).unwrap();
    drop(to);
    assert!(is_all(&z, 2.0) && is_all(&w, 8.0));
}

#[test]
#[ignore = "needs LLVM"]
fn after_any_failure_nothing_leaks_and_the_next_call_works() {
    cards!("gfx1030");
    let device = card(0);
    let (from, mut to) = (filled(&device, 2 * DEPTH, 1.0), filled(&device, 4, 0.0));
    let before = live();
    fail_next(c"hipModuleGetFunction", 500);
    assert!(square(&from, &mut to, &device).unwrap_err().to_string().contains("on gfx1030"));
    assert_eq!(live(), before);
    split(&from, &mut to, device.stream()).unwrap();

    let loaded = live();
    for (call, status, message) in
        [(c"hipMalloc", 2, "out of memory"), (c"hipModuleLaunchKernel", 719, "failed with error 719")]
    {
        let stream = device.new_stream().unwrap();
        // With no room to round up, there is no second try with less.
        stream.set_workspace_cap(device.stream().workspace_peak()).unwrap();
        to.span_mut().fill_bytes(0).unwrap();
        fail_next(call, status);
        let error = split(&from, &mut to, &stream).unwrap_err().to_string();
        assert!(error.contains(message) && is_all(&to, 0.0), "{error}");
        split(&from, &mut to, &stream).unwrap();
        assert!(stream.workspace_peak() > 0);
        drop(stream);
        assert!(is_all(&to, DEPTH as f32));
        assert_eq!(live(), loaded);
    }
}

#[test]
#[ignore = "needs LLVM"]
fn lowering_the_cap_frees_the_workspace_after_its_work() {
    cards!("gfx1030");
    let device = card(0);
    let (from, mut to, stream) = (filled(&device, 2 * DEPTH, 1.0), filled(&device, 4, 0.0), device.stream());
    let free = device.free_memory().unwrap();
    split(&from, &mut to, stream).unwrap();
    assert!(device.free_memory().unwrap() < free);
    stream.set_workspace_cap(0).unwrap();
    assert_eq!((device.free_memory().unwrap(), stream.workspace_peak()), (free, 0));
    assert!(is_all(&to, DEPTH as f32) && split(&from, &mut to, stream).is_err());
}

#[test]
#[ignore = "needs LLVM"]
fn a_graph_owns_its_workspace_and_a_failed_capture_leaves_the_stream_usable() {
    cards!("gfx1030");
    let (device, stream) = (card(0), card(0).new_stream().unwrap());
    let (mut from, mut to) = (filled(&device, 2 * DEPTH, 1.0), filled(&device, 4, 0.0));
    let free = device.free_memory().unwrap();
    // SAFETY: the buffers outlive the graphs, and nothing else runs.
    let graph = unsafe {
        let failing = || split(&from, &mut to, &stream).and(Err(Error::Unsupported("planted")));
        assert_eq!(stream.capture(failing).unwrap_err(), Error::Unsupported("planted"));
        assert_eq!(device.free_memory().unwrap(), free);
        stream.capture(|| split(&from, &mut to, &stream)).unwrap()
    };
    drop(stream);
    assert!(is_all(&to, 0.0), "capturing runs nothing");
    for value in [1.0, 2.0] {
        from.copy_from(&filled(&device, 2 * DEPTH, value)).unwrap();
        graph.launch(&device).unwrap();
        assert!(is_all(&to, DEPTH as f32 * value * value));
    }
    graph.launch(&device).unwrap();
    drop(graph);
    device.synchronize().unwrap();
    assert_eq!(device.free_memory().unwrap(), free);
}

#[test]
#[ignore = "needs LLVM"]
fn a_callers_graph_keeps_its_workspace_until_its_last_executable_is_gone() {
    cards!("gfx1030");
    let (device, owner) = (card(0), card(0).new_stream().unwrap());
    let (from, mut to, raw) = (filled(&device, 2 * DEPTH, 1.0), filled(&device, 4, 0.0), owner.as_raw());
    let (free, mut graph, mut executable) = (device.free_memory().unwrap(), ptr::null_mut(), ptr::null_mut());
    type Handle = *mut c_void;
    // SAFETY: `owner` and the buffers outlive every use.
    let stream = unsafe { Stream::from_raw(&device, raw) };
    hip!(hipStreamBeginCapture(raw => Handle, 0 => c_int) -> c_int);
    split(&from, &mut to, &stream).unwrap();
    let with_one = device.free_memory().unwrap();
    split(&from, &mut to, &stream).unwrap();
    drop(stream);
    hip!(hipStreamEndCapture(raw => Handle, &mut graph => *mut Handle) -> c_int);
    hip!(hipGraphInstantiateWithFlags(&mut executable => *mut Handle, graph => Handle, 0 => u64) -> c_int);
    hip!(hipGraphDestroy(graph => Handle) -> c_int);
    assert!(with_one < free && device.free_memory().unwrap() == with_one);

    hip!(hipGraphLaunch(executable => Handle, raw => Handle) -> c_int);
    owner.synchronize().unwrap();
    assert!(is_all(&to, DEPTH as f32));
    hip!(hipGraphExecDestroy(executable => Handle) -> c_int);
    assert_eq!(device.free_memory().unwrap(), free);
}
