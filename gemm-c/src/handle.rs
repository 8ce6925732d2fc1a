//! Devices, streams and memory for C.

use std::collections::HashMap;
use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use static_gemm::{Api, Buffer, Device, DeviceId, ENABLED_TARGETS, Precision, Span, SpanMut, Stream};

use crate::description::one_of;
use crate::status::{Failure, Status, invalid, status_of};

/// A device, with the stream that its GEMMs are queued on. Threads may share one, except to set or close it.
pub struct Handle {
    pub(crate) device: Device,
    pub(crate) stream: Stream,
    pub(crate) precision: Precision,
    /// By address.
    allocations: Mutex<HashMap<usize, Buffer<i8>>>,
}

impl Handle {
    pub(crate) fn new(device: Device, stream: Stream) -> Self {
        Self { device, stream, precision: Precision::Full, allocations: Mutex::default() }
    }

    /// # Safety
    /// The stream must be the device's, and outlive its use by this handle.
    pub(crate) unsafe fn set_stream(&mut self, stream: *mut c_void) {
        // Wrapping it again would give up the workspace.
        if self.stream.as_raw() != stream {
            // SAFETY: the caller's promise.
            self.stream = unsafe { Stream::from_raw(&self.device, stream) };
        }
    }

    /// Copies bytes to the host, after the work on the stream.
    ///
    /// # Safety
    /// The host must be able to write that many at `to`, and the device to read them at `from`.
    pub(crate) unsafe fn download(&self, to: *mut c_void, from: *const c_void, bytes: usize) -> Result<(), Failure> {
        // SAFETY: the caller's promise.
        unsafe { self.copy((&Device::cpu(), to), (&self.device, from), bytes) }
    }

    unsafe fn copy(
        &self,
        to: (&Device, *mut c_void),
        from: (&Device, *const c_void),
        bytes: usize,
    ) -> Result<(), Failure> {
        if bytes == 0 {
            return Ok(());
        }
        if to.1.is_null() || from.1.is_null() {
            return Err(invalid("an address of the copy is null"));
        }
        self.stream.synchronize()?;
        // SAFETY: the caller vouches for both sides.
        Ok(unsafe {
            SpanMut::<i8>::from_raw(to.0, to.1.cast(), bytes).copy_from(Span::from_raw(from.0, from.1.cast(), bytes))
        }?)
    }

    fn allocations(&self) -> MutexGuard<'_, HashMap<usize, Buffer<i8>>> {
        self.allocations.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[inline(always)]
pub fn given<T>(argument: Option<T>, name: &str) -> Result<T, Failure> {
    argument.ok_or_else(|| invalid(format_args!("`{name}` is null")))
}

/// The name of the device at this index, such as "hip:0", or null after the last. The list is the CPU, and then each
/// GPU that this build has kernels for.
#[unsafe(no_mangle)]
pub extern "C" fn static_gemm_device_name(index: usize) -> *const c_char {
    static NAMES: LazyLock<Vec<CString>> = LazyLock::new(|| {
        let gpus = Api::ALL.iter().filter_map(|api| api.devices().ok()).flatten();
        let served = gpus.filter(|id| id.hardware().is_ok_and(|hardware| ENABLED_TARGETS.contains(&hardware.target)));
        [DeviceId::Cpu].into_iter().chain(served).filter_map(|id| CString::new(id.to_string()).ok()).collect()
    });
    let mut name = std::ptr::null();
    status_of(|| {
        name = NAMES.get(index).map_or(name, |found| found.as_ptr());
        Ok(())
    });
    name
}

/// Opens "cpu", "hip:N", "cuda:N" or "opencl:N", or with a null name the best device, with a stream of its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn static_gemm_open(name: *const c_char, handle: *mut *mut Handle) -> Status {
    status_of(|| {
        given((!handle.is_null()).then_some(()), "handle")?;
        // SAFETY: the caller gives room for a pointer, and a C string if any.
        unsafe {
            handle.write(std::ptr::null_mut());
            let device =
                if name.is_null() { Device::best()? } else { CStr::from_ptr(name).to_string_lossy().parse()? };
            let stream = device.new_stream()?;
            handle.write(Box::into_raw(Box::new(Handle::new(device, stream))));
        }
        Ok(())
    })
}

/// Waits for the handle's work, and frees the handle and what was allocated through it. It may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn static_gemm_close(handle: *mut Handle) -> Status {
    // SAFETY: it came from `static_gemm_open`, and the caller is done with it.
    status_of(|| if handle.is_null() { Ok(()) } else { Ok(unsafe { Box::from_raw(handle) }.stream.synchronize()?) })
}

/// Queues later GEMMs on your `hipStream_t` or `CUstream`, which must outlive that use. The CPU ignores it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn static_gemm_set_stream(handle: Option<&mut Handle>, stream: *mut c_void) -> Status {
    // SAFETY: the caller vouches for the stream.
    status_of(|| given(handle, "handle").map(|handle| unsafe { handle.set_stream(stream) }))
}

/// Limits the threads of each GEMM on the CPU. At first there is one for each core. A GPU ignores it.
#[unsafe(no_mangle)]
pub extern "C" fn static_gemm_set_threads(handle: Option<&mut Handle>, threads: u32) -> Status {
    status_of(|| {
        let handle = given(handle, "handle")?;
        if handle.device.id() == DeviceId::Cpu {
            handle.stream = Device::cpu().with_threads(threads).stream().clone();
        }
        Ok(())
    })
}

/// Allows the handle's later GEMMs a `static_gemm_precision`. At first it is full.
#[unsafe(no_mangle)]
pub extern "C" fn static_gemm_set_precision(handle: Option<&mut Handle>, precision: c_int) -> Status {
    status_of(|| {
        given(handle, "handle")?.precision = one_of(Precision::ALL, precision, "precision")?;
        Ok(())
    })
}

/// Waits for the work on the handle's stream.
#[unsafe(no_mangle)]
pub extern "C" fn static_gemm_synchronize(handle: Option<&Handle>) -> Status {
    status_of(|| Ok(given(handle, "handle")?.stream.synchronize()?))
}

/// Allocates zeroed memory on the device. Memory from `hipMalloc` or `cudaMalloc`, and on the CPU any, serves as well.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn static_gemm_alloc(handle: Option<&Handle>, bytes: usize, memory: *mut *mut c_void) -> Status {
    status_of(|| {
        let handle = given(handle, "handle")?;
        given((!memory.is_null()).then_some(()), "memory")?;
        let buffer = handle.device.zeros::<i8>(bytes.max(1))?;
        let address = buffer.span().as_raw()?;
        handle.allocations().insert(address.addr(), buffer);
        // SAFETY: the caller gives room for a pointer.
        unsafe { memory.write(address) };
        Ok(())
    })
}

/// Waits for the handle's work, and frees memory that was allocated through it. The memory may be null.
#[unsafe(no_mangle)]
pub extern "C" fn static_gemm_free(handle: Option<&Handle>, memory: *mut c_void) -> Status {
    status_of(|| {
        let handle = given(handle, "handle")?;
        let buffer = handle.allocations().remove(&memory.addr());
        if buffer.is_none() && !memory.is_null() {
            return Err(invalid("the memory was not allocated through this handle, or was freed already"));
        }
        Ok(handle.stream.synchronize()?)
    })
}

/// Waits for the handle's work, and copies bytes from the host to the device.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn static_gemm_upload(
    handle: Option<&Handle>,
    to: *mut c_void,
    from: *const c_void,
    bytes: usize,
) -> Status {
    status_of(|| {
        let handle = given(handle, "handle")?;
        // SAFETY: the caller vouches for both addresses.
        unsafe { handle.copy((&handle.device, to), (&Device::cpu(), from), bytes) }
    })
}

/// Waits for the handle's work, and copies bytes from the device to the host.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn static_gemm_download(
    handle: Option<&Handle>,
    to: *mut c_void,
    from: *const c_void,
    bytes: usize,
) -> Status {
    // SAFETY: the caller vouches for both addresses.
    status_of(|| unsafe { given(handle, "handle")?.download(to, from, bytes) })
}
