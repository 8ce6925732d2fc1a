//! The launch of a kernel that does nothing, by the same call to NVIDIA's driver that launches ours.

use std::ffi::{c_char, c_int, c_uint, c_void};
use std::ptr;

use anyhow::Result;
use static_gemm::Device;

use super::{Handle, call, functions, open};
use crate::measure::Contender;

const PTX: &std::ffi::CStr = c".version 6.0\n.target sm_70\n.address_size 64\n.visible .entry empty() { ret; }\n";

/// `CUlaunchConfig`.
#[repr(C)]
struct LaunchConfig {
    grid_block_and_shared_bytes: [c_uint; 7],
    stream: Handle,
    attributes: *const c_void,
    attribute_count: c_uint,
}

functions! {
    struct Api {
        cuGetErrorString(c_int, *mut *const c_char) -> c_int;
        cuModuleLoadData(*mut Handle, *const c_char) -> c_int;
        cuModuleGetFunction(*mut Handle, Handle, *const c_char) -> c_int;
        cuLaunchKernelEx(*const LaunchConfig, Handle, *mut *mut c_void, *mut *mut c_void) -> c_int;
    }
}

impl Api {
    fn words(&self, status: c_int) -> *const c_char {
        let mut words = ptr::null();
        // SAFETY: `words` is writable.
        unsafe { (self.cuGetErrorString)(status, &mut words) };
        words
    }
}

pub fn launch(device: &Device) -> Result<Contender<'static>> {
    let api = Api::of(open("NVIDIA's driver", &["libcuda.so.1", "nvcuda.dll"])?)?;
    let (mut module, mut function, stream) = (ptr::null_mut(), ptr::null_mut(), device.stream().as_raw());
    // SAFETY: both strings end in a zero, and both handles are writable.
    unsafe {
        call!(api, cuModuleLoadData(&mut module, PTX.as_ptr()))?;
        call!(api, cuModuleGetFunction(&mut function, module, c"empty".as_ptr()))?;
    }
    let config = LaunchConfig {
        grid_block_and_shared_bytes: [1, 1, 1, 32, 1, 1, 0],
        stream,
        attributes: ptr::null(),
        attribute_count: 0,
    };
    // SAFETY: the kernel has no parameters, and a default stream is never destroyed.
    Ok(Contender::peer("empty launch", move |_| unsafe {
        call!(api, cuLaunchKernelEx(&config, function, ptr::null_mut(), ptr::null_mut()))
    }))
}
