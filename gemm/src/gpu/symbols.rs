//! The driver functions that we call, under HIP's names and CUDA's. Both return 0 for success, and the codes that we
//! test for have the same numbers in both.

use std::ffi::{c_char, c_int, c_uint, c_void};
use std::{mem, ptr};

use super::driver::Driver;
use super::library::SharedLibrary;
use crate::{Api, Error};

pub(super) const OUT_OF_MEMORY: i32 = 2;
pub(super) const NO_DEVICE: i32 = 100;

/// A context, stream, event, module, function or graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub(super) struct Handle(pub *mut c_void);

// SAFETY: a handle is only a name, and both drivers may be called from any thread.
unsafe impl Send for Handle {}
// SAFETY: as above.
unsafe impl Sync for Handle {}

impl Handle {
    pub const NULL: Self = Self(ptr::null_mut());
}

/// `CUlaunchConfig`.
#[repr(C)]
pub(super) struct LaunchConfig {
    pub grid: [c_uint; 3],
    pub block: [c_uint; 3],
    pub shared_bytes: c_uint,
    pub stream: Handle,
    pub attributes: *const LaunchAttribute,
    pub attribute_count: c_uint,
}

/// `CUlaunchAttribute`. The values that we set are all 32-bit words at the start of its union.
#[derive(Clone, Copy, Default)]
#[repr(C, align(8))]
pub(super) struct LaunchAttribute {
    id: c_uint,
    padding: c_uint,
    value: [c_uint; 16],
}

impl LaunchAttribute {
    pub fn cluster_dimension(blocks: u32) -> Self {
        let mut attribute = Self { id: 4, ..Self::default() };
        attribute.value[..3].copy_from_slice(&[blocks, 1, 1]);
        attribute
    }

    pub fn programmatic_stream_serialization() -> Self {
        let mut attribute = Self { id: 6, ..Self::default() };
        attribute.value[0] = 1;
        attribute
    }
}

/// `CUtensorMap`.
#[repr(C, align(128))]
pub(super) struct TensorMap(pub [u8; 128]);

const _: () = assert!(size_of::<LaunchAttribute>() == 72 && (size_of::<LaunchConfig>() == 56 || usize::BITS != 64));

/// Declares the table, and for each entry a method of [`Driver`] that turns the status into a `Result`.
/// A function that the library lacks is an error only when it is called, so old and partial runtimes still load.
macro_rules! functions {
    ($($name:ident($($argument:ident: $type:ty),*) = $hip:literal, $cuda:literal;)*) => {
        #[repr(C)]
        pub(super) struct Symbols {
            $(pub $name: Option<unsafe extern "system" fn($($type),*) -> c_int>,)*
        }

        impl Symbols {
            pub fn load(library: &SharedLibrary, api: Api) -> Self {
                // One string and one loop take a twentieth of the room of a look-up for each field.
                let names = if api.is_cuda() { concat!($($cuda, " "),*) } else { concat!($($hip, " "),*) };
                let mut addresses = [ptr::null(); size_of::<Self>() / size_of::<usize>()];
                for (address, name) in addresses.iter_mut().zip(names.split(' ')).filter(|(_, name)| !name.is_empty()) {
                    *address = library.symbol(name).unwrap_or(ptr::null());
                }
                // SAFETY: the fields are in the order of the names, each signature is that of the driver's header,
                // and a null address becomes `None`.
                unsafe { mem::transmute::<[*const c_void; _], Self>(addresses) }
            }
        }

        /// The same functions, written over another API.
        #[cfg(feature = "opencl")]
        #[allow(unused_variables, clippy::too_many_arguments)]
        pub(super) trait Emulation {
            $(unsafe fn $name($($argument: $type),*) -> Result<(), Error> {
                Err(Error::Unsupported("only HIP and CUDA can do that"))
            })*
        }

        #[allow(clippy::too_many_arguments)]
        impl Driver {
            $(
                #[inline]
                pub(super) unsafe fn $name(&self, $($argument: $type),*) -> Result<(), Error> {
                    #[cfg(feature = "opencl")]
                    if self.api == Api::OpenCl {
                        // SAFETY: the conditions are the same.
                        return unsafe { <super::opencl::OpenCl as Emulation>::$name($($argument),*) };
                    }
                    // SAFETY: the caller meets the driver's conditions.
                    match self.symbols.$name.map(|function| unsafe { function($($argument),*) }) {
                        Some(0) => Ok(()),
                        status => Err(self.failure(if self.api.is_cuda() { $cuda } else { $hip }, status)),
                    }
                }
            )*
        }
    };
}

functions! {
    init(flags: c_uint) = "", "cuInit";
    count_devices(count: *mut c_int) = "hipGetDeviceCount", "cuDeviceGetCount";
    get_device(device: *mut c_int, index: c_int) = "", "cuDeviceGet";
    device_name(name: *mut c_char, len: c_int, device: c_int) = "", "cuDeviceGetName";
    device_attribute(value: *mut c_int, attribute: c_int, device: c_int) = "", "cuDeviceGetAttribute";
    properties_r0600(properties: *mut c_void, device: c_int) = "hipGetDevicePropertiesR0600", "";
    properties(properties: *mut c_void, device: c_int) = "hipGetDeviceProperties", "";

    current_device(device: *mut c_int) = "hipGetDevice", "";
    set_current_device(device: c_int) = "hipSetDevice", "";
    retain_primary_context(context: *mut Handle, device: c_int) = "", "cuDevicePrimaryCtxRetain";
    current_context(context: *mut Handle) = "", "cuCtxGetCurrent";
    set_current_context(context: Handle) = "", "cuCtxSetCurrent";
    synchronize_device() = "hipDeviceSynchronize", "cuCtxSynchronize";

    memory_info(free: *mut usize, total: *mut usize) = "hipMemGetInfo", "cuMemGetInfo_v2";
    allocate(address: *mut u64, bytes: usize) = "hipMalloc", "cuMemAlloc_v2";
    free(address: u64) = "hipFree", "cuMemFree_v2";
    copy_to_device(to: u64, from: *const u8, bytes: usize, stream: Handle) = "hipMemcpyHtoDAsync", "cuMemcpyHtoDAsync_v2";
    copy_to_host(to: *mut u8, from: u64, bytes: usize, stream: Handle) = "hipMemcpyDtoHAsync", "cuMemcpyDtoHAsync_v2";
    copy_on_device(to: u64, from: u64, bytes: usize, stream: Handle) = "hipMemcpyDtoDAsync", "cuMemcpyDtoDAsync_v2";
    fill(to: u64, byte: u8, bytes: usize, stream: Handle) = "hipMemsetD8Async", "cuMemsetD8Async";

    create_stream(stream: *mut Handle, flags: c_uint) = "hipStreamCreateWithFlags", "cuStreamCreate";
    destroy_stream(stream: Handle) = "hipStreamDestroy", "cuStreamDestroy_v2";
    synchronize_stream(stream: Handle) = "hipStreamSynchronize", "cuStreamSynchronize";
    wait_for_event(stream: Handle, event: Handle, flags: c_uint) = "hipStreamWaitEvent", "cuStreamWaitEvent";
    create_event(event: *mut Handle, flags: c_uint) = "hipEventCreateWithFlags", "cuEventCreate";
    destroy_event(event: Handle) = "hipEventDestroy", "cuEventDestroy_v2";
    record_event(event: Handle, stream: Handle) = "hipEventRecord", "cuEventRecord";
    synchronize_event(event: Handle) = "hipEventSynchronize", "cuEventSynchronize";
    elapsed(milliseconds: *mut f32, start: Handle, end: Handle) = "hipEventElapsedTime", "cuEventElapsedTime";

    load_module(module: *mut Handle, image: *const u8) = "hipModuleLoadData", "cuModuleLoadData";
    unload_module(module: Handle) = "hipModuleUnload", "cuModuleUnload";
    get_function(function: *mut Handle, module: Handle, name: *const c_char) = "hipModuleGetFunction", "cuModuleGetFunction";
    set_function_attribute(function: Handle, attribute: c_int, value: c_int) = "", "cuFuncSetAttribute";
    blocks_per_unit(blocks: *mut c_int, function: Handle, threads: c_int, shared_bytes: usize)
        = "hipModuleOccupancyMaxActiveBlocksPerMultiprocessor", "cuOccupancyMaxActiveBlocksPerMultiprocessor";
    active_clusters(clusters: *mut c_int, function: Handle, config: *const LaunchConfig) = "", "cuOccupancyMaxActiveClusters";
    launch(
        function: Handle, grid_x: c_uint, grid_y: c_uint, grid_z: c_uint, block_x: c_uint, block_y: c_uint, block_z: c_uint,
        shared_bytes: c_uint, stream: Handle, parameters: *mut *mut c_void, extra: *mut *mut c_void
    ) = "hipModuleLaunchKernel", "cuLaunchKernel";
    launch_with_attributes(config: *const LaunchConfig, function: Handle, parameters: *mut *mut c_void, extra: *mut *mut c_void)
        = "", "cuLaunchKernelEx";
    encode_tensor_map(
        map: *mut TensorMap, data_type: c_uint, rank: u32, address: u64, sizes: *const u64, strides: *const u64,
        box_sizes: *const u32, steps: *const u32, interleave: c_uint, swizzle: c_uint, promotion: c_uint, fill: c_uint
    ) = "", "cuTensorMapEncodeTiled";

    exchange_capture_mode(mode: *mut c_uint) = "hipThreadExchangeStreamCaptureMode", "cuThreadExchangeStreamCaptureMode";
    capture_status(stream: Handle, status: *mut c_uint) = "hipStreamIsCapturing", "cuStreamIsCapturing";
    capture_info(
        stream: Handle, status: *mut c_uint, id: *mut u64, graph: *mut Handle, dependencies: *mut *const Handle, count: *mut usize
    ) = "hipStreamGetCaptureInfo_v2", "cuStreamGetCaptureInfo_v2";
    begin_capture(stream: Handle, mode: c_uint) = "hipStreamBeginCapture", "cuStreamBeginCapture_v2";
    end_capture(stream: Handle, graph: *mut Handle) = "hipStreamEndCapture", "cuStreamEndCapture";
    instantiate_graph(executable: *mut Handle, graph: Handle, flags: u64)
        = "hipGraphInstantiateWithFlags", "cuGraphInstantiateWithFlags";
    launch_graph(executable: Handle, stream: Handle) = "hipGraphLaunch", "cuGraphLaunch";
    destroy_graph(graph: Handle) = "hipGraphDestroy", "cuGraphDestroy";
    destroy_executable(executable: Handle) = "hipGraphExecDestroy", "cuGraphExecDestroy";
    create_user_object(
        object: *mut Handle, data: *mut c_void, destroy: unsafe extern "system" fn(*mut c_void), references: c_uint, flags: c_uint
    ) = "hipUserObjectCreate", "cuUserObjectCreate";
    release_user_object(object: Handle, references: c_uint) = "hipUserObjectRelease", "cuUserObjectRelease";
    retain_user_object(graph: Handle, object: Handle, references: c_uint, flags: c_uint)
        = "hipGraphRetainUserObject", "cuGraphRetainUserObject";
}
