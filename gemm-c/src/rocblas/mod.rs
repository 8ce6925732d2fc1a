//! rocBLAS's handle and GEMM functions, with its signatures, numbers and order of checks.

mod call;
mod exports;

use std::ffi::{c_char, c_int, c_void};

use static_gemm::{Device, DeviceId, Precision, Stream};

use crate::handle::Handle;
use crate::status::{Failure, Status, attempt};

/// The values of `rocblas_status` that we return.
#[repr(C)]
#[derive(Clone, Copy)]
enum RocStatus {
    Success = 0,
    InvalidHandle = 1,
    NotImplemented = 2,
    InvalidPointer = 3,
    InvalidSize = 4,
    MemoryError = 5,
    InternalError = 6,
    InvalidValue = 11,
    ExcludedFromBuild = 14,
}

/// Runs the part of a function that can fail with a message, which `static_gemm_last_error` then gives.
fn attempted(body: impl FnOnce() -> Result<(), Failure>) -> Result<(), RocStatus> {
    attempt(body).map_err(|failure| match failure.status() {
        Status::InvalidArgument => RocStatus::InvalidValue,
        Status::Unsupported => RocStatus::ExcludedFromBuild,
        Status::OutOfMemory => RocStatus::MemoryError,
        _ => RocStatus::InternalError,
    })
}

fn status(result: Result<(), RocStatus>) -> RocStatus {
    result.err().unwrap_or(RocStatus::Success)
}

const POINTER_MODE_HOST: c_int = 0;
const POINTER_MODE_DEVICE: c_int = 1;

const DEFAULT_MATH: c_int = 0;
const XF32_XDL_MATH: c_int = 1;

struct RocHandle {
    handle: Handle,
    pointer_mode: c_int,
}

/// Writes the answer of a `get` function.
unsafe fn answer<T>(handle: Option<&RocHandle>, to: *mut T, value: impl FnOnce(&RocHandle) -> T) -> RocStatus {
    match handle {
        None => RocStatus::InvalidHandle,
        Some(_) if to.is_null() => RocStatus::InvalidPointer,
        Some(handle) => {
            // SAFETY: the caller gives room for the answer.
            unsafe { to.write(value(handle)) };
            RocStatus::Success
        }
    }
}

/// Kernels load on first use, so there is nothing to prepare.
#[unsafe(no_mangle)]
extern "C" fn rocblas_initialize() {}

#[unsafe(no_mangle)]
unsafe extern "C" fn rocblas_create_handle(handle: *mut *mut RocHandle) -> RocStatus {
    if handle.is_null() {
        return RocStatus::InvalidHandle;
    }
    status(attempted(|| {
        let device = Device::open(DeviceId::current_hip()?)?;
        // SAFETY: the null stream is always there, and the caller gives room for a pointer.
        unsafe {
            let stream = Stream::from_raw(&device, std::ptr::null_mut());
            handle.write(Box::into_raw(Box::new(RocHandle {
                handle: Handle::new(device, stream),
                pointer_mode: POINTER_MODE_HOST,
            })));
        }
        Ok(())
    }))
}

#[unsafe(no_mangle)]
extern "C" fn rocblas_destroy_handle(handle: Option<Box<RocHandle>>) -> RocStatus {
    status(handle.ok_or(RocStatus::InvalidHandle).and_then(|handle| {
        attempted(|| {
            drop(handle);
            Ok(())
        })
    }))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn rocblas_set_stream(handle: Option<&mut RocHandle>, stream: *mut c_void) -> RocStatus {
    let Some(RocHandle { handle, .. }) = handle else { return RocStatus::InvalidHandle };
    status(attempted(|| {
        // SAFETY: the caller vouches for the stream.
        unsafe { handle.set_stream(stream) };
        Ok(())
    }))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn rocblas_get_stream(handle: Option<&RocHandle>, stream: *mut *mut c_void) -> RocStatus {
    // SAFETY: the caller gives room for the answer.
    unsafe { answer(handle, stream, |handle| handle.handle.stream.as_raw()) }
}

#[unsafe(no_mangle)]
extern "C" fn rocblas_set_pointer_mode(handle: Option<&mut RocHandle>, mode: c_int) -> RocStatus {
    match (handle, mode) {
        (None, _) => RocStatus::InvalidHandle,
        (Some(handle), POINTER_MODE_HOST | POINTER_MODE_DEVICE) => {
            handle.pointer_mode = mode;
            RocStatus::Success
        }
        _ => RocStatus::InvalidValue,
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn rocblas_get_pointer_mode(handle: Option<&RocHandle>, mode: *mut c_int) -> RocStatus {
    // SAFETY: the caller gives room for the answer.
    unsafe { answer(handle, mode, |handle| handle.pointer_mode) }
}

/// As in rocBLAS, a mode that is not known changes nothing, and is no error.
#[unsafe(no_mangle)]
extern "C" fn rocblas_set_math_mode(handle: Option<&mut RocHandle>, mode: c_int) -> RocStatus {
    let Some(RocHandle { handle, .. }) = handle else { return RocStatus::InvalidHandle };
    match mode {
        DEFAULT_MATH => handle.precision = Precision::Full,
        XF32_XDL_MATH => handle.precision = Precision::Tf32,
        _ => {}
    }
    RocStatus::Success
}

#[unsafe(no_mangle)]
unsafe extern "C" fn rocblas_get_math_mode(handle: Option<&RocHandle>, mode: *mut c_int) -> RocStatus {
    let of = |handle: &RocHandle| if handle.handle.precision == Precision::Tf32 { XF32_XDL_MATH } else { DEFAULT_MATH };
    // SAFETY: the caller gives room for the answer.
    unsafe { answer(handle, mode, of) }
}

#[unsafe(no_mangle)]
extern "C" fn rocblas_status_to_string(status: c_int) -> *const c_char {
    let name = match status {
        0 => c"rocblas_status_success",
        1 => c"rocblas_status_invalid_handle",
        2 => c"rocblas_status_not_implemented",
        3 => c"rocblas_status_invalid_pointer",
        4 => c"rocblas_status_invalid_size",
        5 => c"rocblas_status_memory_error",
        6 => c"rocblas_status_internal_error",
        11 => c"rocblas_status_invalid_value",
        14 => c"rocblas_status_excluded_from_build",
        _ => c"a status that static-gemm does not return",
    };
    name.as_ptr()
}
