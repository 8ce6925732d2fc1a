//! The C functions. A pointer that must be valid is written as a reference.

use std::cell::Cell;
use std::ffi::{CStr, c_char, c_int, c_uint, c_void};
use std::slice;
use std::sync::Arc;
use std::time::Instant;

use crate::runtime::{
    CURRENT_DEVICE, Device, Handle, ILLEGAL_STATE, INVALID_HANDLE, INVALID_VALUE, NO_DEVICE, NOT_FOUND, OUT_OF_MEMORY,
    Runtime, Status, report, status_name,
};
use crate::streams::{Graph, Stream, UserObject, Work};

thread_local! {
    static LAST_ERROR: Cell<c_int> = const { Cell::new(0) };
    static CAPTURE_MODE: Cell<c_uint> = const { Cell::new(0) };
}

fn call(name: &str, body: impl FnOnce(&mut Runtime) -> Status) -> c_int {
    let mut runtime = Runtime::lock();
    let status = runtime.planted.remove(name).or_else(|| body(&mut runtime).err());
    status.inspect(|&status| LAST_ERROR.set(status)).unwrap_or(0)
}

/// Exports functions whose bodies have the runtime, under the name given first, and may use `?`.
macro_rules! exports {
    ($runtime:ident; $(fn $name:ident($($argument:ident: $type:ty),* $(,)?) $body:block)*) => {$(
        #[unsafe(no_mangle)]
        unsafe extern "system" fn $name($($argument: $type),*) -> c_int {
            call(stringify!($name), |#[allow(unused_variables)] $runtime| {
                $body;
                Ok(())
            })
        }
    )*};
}

// Devices and memory.
exports! {
    runtime;

    fn hipGetDeviceCount(count: &mut c_int) {
        *count = runtime.devices.len() as c_int;
        runtime.devices.first().ok_or(NO_DEVICE)?;
    }
    fn hipGetDeviceProperties(properties: &mut [u8; 792], device: c_int) {
        runtime.describe(device, properties, [336, 396])?;
    }
    fn hipGetDevicePropertiesR0600(properties: &mut [u8; 1472], device: c_int) {
        runtime.describe(device, properties, [388, 1160])?;
    }
    fn hipGetDevice(device: &mut c_int) {
        runtime.current()?;
        *device = CURRENT_DEVICE.get() as c_int;
    }
    fn hipSetDevice(device: c_int) {
        runtime.device(device)?;
        CURRENT_DEVICE.set(device as usize);
    }
    fn hipDeviceSynchronize() {
        runtime.finish_device()?;
    }
    fn hipMemGetInfo(free: &mut usize, total: &mut usize) {
        (*free, *total) = (runtime.current()?.free_bytes(), Device::BYTES);
    }
    fn hipMalloc(address: &mut u64, bytes: usize) {
        let device = runtime.current()?;
        device.free_bytes().checked_sub(bytes).ok_or(OUT_OF_MEMORY)?;
        *address = device.memory.allocate(bytes);
    }
    fn hipFree(address: u64) {
        // The real one waits for the device first. This one does not, so work that still needs the memory faults.
        runtime.current()?.memory.free(address).then_some(()).ok_or(INVALID_VALUE)?;
    }
    fn hipMemcpyHtoDAsync(to: u64, from: *const u8, bytes: usize, stream: Handle) {
        // SAFETY: the caller gives that many bytes.
        runtime.queue(stream, Work::Write { to, bytes: unsafe { slice::from_raw_parts(from, bytes) }.to_vec() })?;
    }
    fn hipMemcpyDtoHAsync(to: *mut u8, from: u64, bytes: usize, stream: Handle) {
        runtime.finish(stream)?;
        let device = runtime.stream(stream)?.device;
        let from = runtime.devices[device].memory.bytes(from, bytes).map_err(|fault| report(&fault, INVALID_VALUE))?;
        // SAFETY: the caller gives room for that many bytes.
        unsafe { to.copy_from_nonoverlapping(from.as_ptr(), bytes) };
    }
    fn hipMemcpyDtoDAsync(to: u64, from: u64, bytes: usize, stream: Handle) {
        runtime.queue(stream, Work::Copy { to, from, bytes })?;
    }
    fn hipMemsetD8Async(to: u64, byte: u8, bytes: usize, stream: Handle) {
        runtime.queue(stream, Work::Fill { to, byte, bytes })?;
    }
}

// Streams and events.
exports! {
    runtime;

    fn hipStreamCreateWithFlags(stream: &mut Handle, _flags: c_uint) {
        runtime.current()?;
        *stream = runtime.new_handle();
        runtime.streams.insert(*stream, Stream::new(CURRENT_DEVICE.get()));
    }
    fn hipStreamDestroy(stream: Handle) {
        let finished = runtime.finish(stream);
        runtime.streams.remove(&stream);
        finished?;
    }
    fn hipStreamSynchronize(stream: Handle) {
        runtime.finish(stream)?;
    }
    fn hipStreamWaitEvent(stream: Handle, event: Handle, _flags: c_uint) {
        let (point, _) = recorded(runtime, event)?;
        runtime.queue(stream, Work::Wait(point))?;
    }
    fn hipEventCreateWithFlags(event: &mut Handle, _flags: c_uint) {
        *event = runtime.new_handle();
        runtime.events.insert(*event, None);
    }
    fn hipEventDestroy(event: Handle) {
        runtime.events.remove(&event).ok_or(INVALID_HANDLE)?;
    }
    fn hipEventRecord(event: Handle, stream: Handle) {
        let point = runtime.end_of(stream)?;
        *runtime.events.get_mut(&event).ok_or(INVALID_HANDLE)? = Some((point, Instant::now()));
    }
    fn hipEventSynchronize(event: Handle) {
        let (point, _) = recorded(runtime, event)?;
        runtime.reach(point)?;
        runtime.events.insert(event, Some((point, Instant::now())));
    }
    fn hipEventElapsedTime(milliseconds: &mut f32, start: Handle, end: Handle) {
        *milliseconds = (recorded(runtime, end)?.1 - recorded(runtime, start)?.1).as_secs_f32() * 1e3;
    }
}

fn recorded(runtime: &Runtime, event: Handle) -> Status<(crate::streams::Point, Instant)> {
    runtime.events.get(&event).copied().flatten().ok_or(INVALID_HANDLE)
}

/// The value of `extra` that passes packed arguments.
#[repr(C)]
struct Extra<'a> {
    buffer_tag: usize,
    buffer: *const u8,
    size_tag: usize,
    size: &'a usize,
    end_tag: usize,
}

// Modules and launches.
exports! {
    runtime;

    fn hipModuleLoadData(module: &mut Handle, image: *const u8) {
        // SAFETY: the caller gives an ELF file, which has a 64-byte header and ends with its section headers.
        let image = unsafe {
            let (offset, count) = (image.add(0x28).cast::<u64>().read_unaligned(), image.add(0x3c).cast::<u16>().read_unaligned());
            slice::from_raw_parts(image, offset as usize + 64 * usize::from(count))
        };
        *module = runtime.load(image)?;
    }
    fn hipModuleUnload(module: Handle) {
        runtime.modules.remove(&module).ok_or(INVALID_HANDLE)?;
    }
    fn hipModuleGetFunction(function: &mut Handle, module: Handle, name: *const c_char) {
        let (device, object) = runtime.modules.get(&module).ok_or(INVALID_HANDLE)?;
        // SAFETY: the caller gives a C string.
        let found = (*device, object.kernel(&unsafe { CStr::from_ptr(name) }.to_string_lossy()).ok_or(NOT_FOUND)?.clone());
        *function = runtime.new_handle();
        runtime.functions.insert(*function, found);
    }
    fn hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(blocks: &mut c_int, _function: Handle, _threads: c_int, _lds: usize) {
        *blocks = 1;
    }
    fn hipModuleLaunchKernel(
        function: Handle, x: c_uint, y: c_uint, z: c_uint, threads: c_uint, threads_y: c_uint, threads_z: c_uint,
        dynamic_lds: c_uint, stream: Handle, parameters: *const c_void, extra: Option<&Extra<'_>>,
    ) {
        let (device, kernel) = runtime.functions.get(&function).ok_or(INVALID_HANDLE)?.clone();
        if [runtime.stream(stream)?.device, CURRENT_DEVICE.get()] != [device; 2] {
            return Err(report(&"the function, the stream and the thread have different devices", INVALID_HANDLE));
        }
        let packed = extra.filter(|extra| [extra.buffer_tag, extra.size_tag, extra.end_tag] == [1, 2, 3]);
        let (Some(extra), true, 1, 1) = (packed, parameters.is_null(), threads_y, threads_z) else {
            return Err(report(&"only packed arguments and one-dimensional blocks are simulated", INVALID_VALUE));
        };
        // SAFETY: the caller gives that many bytes.
        let arguments = unsafe { slice::from_raw_parts(extra.buffer, *extra.size) }.to_vec();
        runtime.queue(stream, Work::Launch { kernel, grid: [x, y, z], threads, dynamic_lds, arguments })?;
    }
}

// Graphs.
exports! {
    runtime;

    fn hipThreadExchangeStreamCaptureMode(mode: &mut c_uint) {
        *mode = CAPTURE_MODE.replace(*mode);
    }
    fn hipStreamIsCapturing(stream: Handle, status: &mut c_uint) {
        *status = runtime.stream(stream)?.capture.is_some().into();
    }
    fn hipStreamGetCaptureInfo_v2(
        stream: Handle, status: &mut c_uint, id: &mut u64, graph: &mut Handle, _dependencies: *mut c_void, count: &mut usize,
    ) {
        *graph = runtime.stream(stream)?.capture.unwrap_or(0);
        (*status, *id, *count) = ((*graph != 0).into(), *graph as u64, 0);
    }
    fn hipStreamBeginCapture(stream: Handle, _mode: c_uint) {
        runtime.end_of(stream)?;
        let graph = runtime.new_handle();
        runtime.graphs.insert(graph, Graph::default());
        runtime.stream(stream)?.capture = Some(graph);
    }
    fn hipStreamEndCapture(stream: Handle, graph: &mut Handle) {
        *graph = runtime.stream(stream)?.capture.take().ok_or(ILLEGAL_STATE)?;
    }
    fn hipGraphInstantiateWithFlags(executable: &mut Handle, graph: Handle, _flags: u64) {
        let copy = runtime.graph(graph)?.clone();
        *executable = runtime.new_handle();
        runtime.graphs.insert(*executable, copy);
    }
    fn hipGraphLaunch(executable: Handle, stream: Handle) {
        let Graph { work, objects } = runtime.graph(executable)?.clone();
        work.into_iter().chain([Work::Release(objects)]).try_for_each(|work| runtime.queue(stream, work))?;
    }
    fn hipGraphDestroy(graph: Handle) {
        runtime.graphs.remove(&graph).ok_or(INVALID_HANDLE)?;
    }
    fn hipGraphExecDestroy(executable: Handle) {
        runtime.graphs.remove(&executable).ok_or(INVALID_HANDLE)?;
    }
    fn hipUserObjectCreate(
        object: &mut Handle, data: *mut c_void, destroy: extern "system" fn(*mut c_void), references: c_uint, _flags: c_uint,
    ) {
        (references == 1).then_some(()).ok_or_else(|| report(&"only one reference is simulated", INVALID_VALUE))?;
        *object = runtime.new_handle();
        runtime.user_objects.insert(*object, Arc::new(UserObject { data: data.expose_provenance(), destroy }));
    }
    fn hipUserObjectRelease(object: Handle, _references: c_uint) {
        runtime.user_objects.remove(&object).ok_or(INVALID_HANDLE)?;
    }
    fn hipGraphRetainUserObject(graph: Handle, object: Handle, _references: c_uint, moves: c_uint) {
        let held = if moves == 1 { runtime.user_objects.remove(&object) } else { runtime.user_objects.get(&object).cloned() };
        runtime.graph(graph)?.objects.push(held.ok_or(INVALID_HANDLE)?);
    }
}

#[unsafe(no_mangle)]
extern "system" fn hipGetLastError() -> c_int {
    LAST_ERROR.take()
}

#[unsafe(no_mangle)]
extern "system" fn hipGetErrorName(status: c_int) -> *const c_char {
    status_name(status).as_ptr()
}

#[unsafe(no_mangle)]
unsafe extern "system" fn standInFail(name: *const c_char, status: c_int) {
    // SAFETY: the caller gives a C string.
    Runtime::lock().planted.insert(unsafe { CStr::from_ptr(name) }.to_string_lossy().into(), status);
}

#[unsafe(no_mangle)]
extern "system" fn standInLive() -> usize {
    Runtime::lock().live()
}
