//! Kernels that are loaded on a device.

use std::collections::BTreeMap;
use std::ffi::{CString, c_int};
use std::ptr;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, PoisonError, RwLock};

use super::symbols::Handle;
use super::{GpuStream, lock};
use crate::library::Origin;
use crate::{Api, Error, Kernel, Target};

/// A loaded kernel. It stays loaded, since a graph may refer to it.
pub(crate) type Function = &'static Loaded;

pub(crate) struct Loaded {
    pub(super) handle: Handle,
    pub(super) name: String,
    /// By threads, shared bytes and cluster size.
    pub(super) resident_blocks: Mutex<Vec<([u32; 3], u32)>>,
    /// The dynamic shared memory that the driver has been told to allow.
    shared_limit: AtomicU32,
}

#[derive(Default)]
pub(super) struct Functions {
    /// By the address of the static that describes the kernel.
    loaded: RwLock<BTreeMap<usize, Function>>,
    /// Held while a function is loaded or changed, so that this happens once and delays no other kernel's launch.
    /// It guards the modules of users' own objects, which hold many kernels each, by the address of their bytes.
    changing: Mutex<BTreeMap<usize, Handle>>,
}

impl Functions {
    #[inline]
    fn find(&self, key: usize) -> Option<Function> {
        self.loaded.read().unwrap_or_else(PoisonError::into_inner).get(&key).copied()
    }
}

impl GpuStream {
    /// Loads a kernel on first use, and lets it have this much dynamic shared memory.
    #[inline]
    pub fn function(&self, kernel: &'static Kernel, shared_bytes: u32) -> Result<Function, Error> {
        match self.context().functions.find(ptr::from_ref(kernel).addr()) {
            Some(function) if shared_bytes <= function.shared_limit.load(Ordering::Acquire) => Ok(function),
            _ => self.prepare(kernel, shared_bytes),
        }
    }

    #[cold]
    fn prepare(&self, kernel: &'static Kernel, shared_bytes: u32) -> Result<Function, Error> {
        const MAX_DYNAMIC_SHARED_SIZE_BYTES: c_int = 8;
        let (context, functions) = (self.context(), &self.context().functions);
        let key = ptr::from_ref(kernel).addr();
        let (mut modules, _relaxed) = (lock(&functions.changing), context.enter_relaxed()?);
        let function = match functions.find(key) {
            Some(function) => function,
            None => {
                let function = self.load(kernel, &mut modules)?;
                functions.loaded.write().unwrap_or_else(PoisonError::into_inner).insert(key, function);
                function
            }
        };
        if context.driver.api == Api::Cuda && shared_bytes > function.shared_limit.load(Ordering::Acquire) {
            // SAFETY: the function is loaded.
            unsafe {
                context.driver.set_function_attribute(
                    function.handle,
                    MAX_DYNAMIC_SHARED_SIZE_BYTES,
                    shared_bytes as c_int,
                )
            }
            .map_err(|error| error.during(format_args!("for {shared_bytes} shared bytes in {}", function.name)))?;
        }
        function.shared_limit.fetch_max(shared_bytes, Ordering::AcqRel);
        Ok(function)
    }

    fn load(&self, kernel: &'static Kernel, modules: &mut BTreeMap<usize, Handle>) -> Result<Function, Error> {
        let (driver, target) = (self.context().driver, self.hardware().target);
        let (name, shared) = match kernel.origin {
            Origin::Tensile(tensile) => (kernel.name().to_owned(), Some(tensile.object.as_ptr().addr())),
            Origin::Ours | Origin::Carried => (kernel.config().to_string(), None),
        };
        let symbol = CString::new(&*name).map_err(|_| Error::Unsupported("a kernel's symbol holds a zero byte"))?;
        let known = shared.and_then(|object| modules.get(&object).copied());
        let image = if known.is_none() { image(kernel, target)? } else { Vec::new() };
        let (mut module, mut handle) = (known.unwrap_or(Handle::NULL), Handle::NULL);
        // SAFETY: the image is whole, the symbol ends in a zero, and the handles are writable.
        let loaded = unsafe {
            match known {
                Some(module) => driver.get_function(&mut handle, module, symbol.as_ptr()),
                None => driver.load_module(&mut module, image.as_ptr()).and_then(|()| {
                    driver
                        .get_function(&mut handle, module, symbol.as_ptr())
                        .inspect_err(|_| _ = driver.unload_module(module))
                }),
            }
        };
        loaded.map_err(|error| error.during(format_args!("for {name} on {target}")))?;
        modules.extend(shared.map(|object| (object, module)));
        if driver.api == Api::Hip {
            // HIP keeps a pointer into the image.
            image.leak();
        }
        Ok(Box::leak(Box::new(Loaded { handle, name, resident_blocks: Mutex::default(), shared_limit: 0.into() })))
    }
}

/// What the driver loads on a device of this target.
fn image(kernel: &'static Kernel, device: Target) -> Result<Vec<u8>, crate::ObjectError> {
    #[cfg(feature = "gpu")]
    let object = kernel.object();
    #[cfg(not(feature = "gpu"))]
    let object: Result<Vec<u8>, _> = Err(crate::ObjectError::Missing(kernel));
    let mut object = object?;
    // A cubin runs only within its major version. Later cards compile the PTX that follows it.
    if matches!((kernel.target(), device), (Target::Sm(80), Target::Sm(90..))) {
        object.drain(..object.iter().rposition(|&byte| byte == 0).map_or(0, |zero| zero + 1));
    }
    // PTX is a C string.
    object.push(0);
    Ok(object)
}
