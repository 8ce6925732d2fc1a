//! The devices, and everything that has a handle.

use std::cell::Cell;
use std::collections::HashMap;
use std::ffi::{CStr, c_int};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use gfx_sim::{CodeObject, Kernel, Memory};

use crate::streams::{Graph, Point, Stream};

/// Declares the `hipError_t` values that the stand-in gives.
macro_rules! statuses {
    ($($constant:ident = $code:literal $name:literal,)*) => {
        $(pub const $constant: c_int = $code;)*

        pub fn status_name(status: c_int) -> &'static CStr {
            match status {
                $($code => $name,)*
                _ => c"hipErrorUnknown",
            }
        }
    };
}

statuses! {
    INVALID_VALUE = 1 c"hipErrorInvalidValue",
    OUT_OF_MEMORY = 2 c"hipErrorOutOfMemory",
    NO_DEVICE = 100 c"hipErrorNoDevice",
    INVALID_DEVICE = 101 c"hipErrorInvalidDevice",
    INVALID_IMAGE = 200 c"hipErrorInvalidImage",
    NO_BINARY = 209 c"hipErrorNoBinaryForGpu",
    INVALID_HANDLE = 400 c"hipErrorInvalidHandle",
    ILLEGAL_STATE = 401 c"hipErrorIllegalState",
    NOT_FOUND = 500 c"hipErrorNotFound",
    LAUNCH_FAILURE = 719 c"hipErrorLaunchFailure",
    CAPTURE_UNSUPPORTED = 900 c"hipErrorStreamCaptureUnsupported",
}

pub type Status<T = ()> = Result<T, c_int>;
pub type Handle = usize;

thread_local! {
    pub static CURRENT_DEVICE: Cell<usize> = const { Cell::new(0) };
}

pub struct Device {
    pub architecture: String,
    pub memory: Memory,
}

impl Device {
    pub const BYTES: usize = 1 << 30;
    pub const COMPUTE_UNITS: u32 = 8;

    pub fn target(&self) -> &str {
        self.architecture.split(':').next().unwrap_or_default()
    }

    pub fn free_bytes(&self) -> usize {
        Self::BYTES - self.memory.sizes().sum::<usize>()
    }
}

#[derive(Default)]
pub struct Runtime {
    pub devices: Vec<Device>,
    /// A device's null stream has the device's index for its handle.
    pub streams: HashMap<Handle, Stream>,
    pub events: HashMap<Handle, Option<(Point, Instant)>>,
    pub modules: HashMap<Handle, (usize, CodeObject)>,
    pub functions: HashMap<Handle, (usize, Arc<Kernel>)>,
    /// Graphs and their executables.
    pub graphs: HashMap<Handle, Graph>,
    pub user_objects: HashMap<Handle, Arc<crate::streams::UserObject>>,
    /// The functions whose next call fails, and how.
    pub planted: HashMap<String, c_int>,
    last_handle: Handle,
}

impl Runtime {
    pub fn lock() -> MutexGuard<'static, Self> {
        static RUNTIME: LazyLock<Mutex<Runtime>> = LazyLock::new(|| {
            let list = std::env::var("HIP_STAND_IN_DEVICES").unwrap_or_default();
            let devices =
                list.split_terminator(',').map(|name| Device { architecture: name.into(), memory: Memory::default() });
            let devices: Vec<_> = devices.collect();
            let streams = (0..devices.len()).map(|device| (device, Stream::new(device))).collect();
            Mutex::new(Runtime { last_handle: 0x1000 + devices.len(), devices, streams, ..Runtime::default() })
        });
        RUNTIME.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn new_handle(&mut self) -> Handle {
        self.last_handle += 1;
        self.last_handle
    }

    pub fn device(&mut self, index: c_int) -> Status<&mut Device> {
        let missing = if self.devices.is_empty() { NO_DEVICE } else { INVALID_DEVICE };
        self.devices.get_mut(index as usize).ok_or(missing)
    }

    pub fn current(&mut self) -> Status<&mut Device> {
        self.device(CURRENT_DEVICE.get() as c_int)
    }

    pub fn live(&self) -> usize {
        let allocations: usize = self.devices.iter().map(|device| device.memory.sizes().count()).sum();
        allocations + self.streams.len() - self.devices.len()
            + self.events.len()
            + self.modules.len()
            + self.graphs.len()
    }

    /// Like the real loader, it takes only an object for exactly the device's chip.
    pub fn load(&mut self, image: &[u8]) -> Status<Handle> {
        let object = CodeObject::load(image).map_err(|error| report(&error, INVALID_IMAGE))?;
        if object.target != self.current()?.target() {
            return Err(NO_BINARY);
        }
        let handle = self.new_handle();
        self.modules.insert(handle, (CURRENT_DEVICE.get(), object));
        Ok(handle)
    }

    /// Fills in a `hipDeviceProp_t`, given the offsets of its compute units and of its architecture.
    pub fn describe(&mut self, index: c_int, properties: &mut [u8], [units, architecture]: [usize; 2]) -> Status {
        let device = self.device(index)?;
        let name = format!("Simulated {}", device.target());
        properties.fill(0);
        for (at, bytes) in [
            (0, name.as_bytes()),
            (units, &Device::COMPUTE_UNITS.to_ne_bytes()),
            (architecture, device.architecture.as_bytes()),
        ] {
            properties[at..][..bytes.len()].copy_from_slice(bytes);
        }
        Ok(())
    }
}

/// Prints what a status cannot say.
pub fn report(error: &dyn std::fmt::Display, status: c_int) -> c_int {
    eprintln!("simulator: {error}");
    status
}
