//! Kernels that are loaded on a device.

use std::ffi::{CString, c_int};
use std::ptr;
use std::sync::{Mutex, OnceLock};

use static_gemm_core::Target;
use static_gemm_core::kernel::{Block, Family, HopperShape, Step};

use super::symbols::Handle;
use super::{GpuStream, lock};
use crate::library::Origin;
use crate::{Api, Error, Kernel};

/// A loaded kernel. It stays loaded, since a graph may refer to it.
pub(crate) type Function = &'static Loaded;

pub(crate) struct Loaded {
    /// The address of the static that describes the kernel.
    key: usize,
    /// The next in its bucket.
    next: OnceLock<Function>,
    pub(super) handle: Handle,
    pub(super) name: String,
    // The rest follows from the config, and would otherwise be worked out at each launch.
    /// Its shared memory is the dynamic part.
    pub(super) block: Block,
    pub(super) hopper: Option<HopperShape>,
    pub(super) resident_blocks: OnceLock<u32>,
}

const BUCKETS: usize = 256;

/// A hash table that is only ever added to, so that reading it takes no lock.
pub(super) struct Functions {
    buckets: [OnceLock<Function>; BUCKETS],
    /// Held while a kernel is loaded, so that this happens once. It guards the modules of users' own objects, which
    /// hold many kernels each, by the address of their bytes.
    loading: Mutex<Vec<(usize, Handle)>>,
}

impl Default for Functions {
    fn default() -> Self {
        Self { buckets: [const { OnceLock::new() }; _], loading: Mutex::default() }
    }
}

impl Functions {
    /// The link that holds this key's function, or else the empty one at the end of its bucket.
    #[inline]
    fn link(&self, key: usize) -> &OnceLock<Function> {
        let mut link = &self.buckets[((key as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as usize % BUCKETS];
        while let Some(other) = link.get().filter(|function| function.key != key) {
            link = &other.next;
        }
        link
    }

    #[inline]
    fn find(&self, key: usize) -> Option<Function> {
        // Another thread may have just filled the empty link with another kernel.
        self.link(key).get().copied().filter(|function| function.key == key)
    }
}

impl GpuStream {
    /// Loads a kernel on first use.
    #[inline]
    pub fn function(&self, kernel: &'static Kernel) -> Result<Function, Error> {
        self.context().functions.find(ptr::from_ref(kernel).addr()).map_or_else(|| self.load(kernel), Ok)
    }

    #[cold]
    fn load(&self, kernel: &'static Kernel) -> Result<Function, Error> {
        const MAX_DYNAMIC_SHARED_SIZE_BYTES: c_int = 8;
        let (context, driver, key) = (self.context(), self.context().driver, ptr::from_ref(kernel).addr());
        let (mut modules, _relaxed) = (lock(&context.functions.loading), context.enter_relaxed()?);
        let (link, target) = (context.functions.link(key), context.hardware.target);
        if let Some(function) = link.get() {
            return Ok(function);
        }
        let (name, shared, (block, hopper)) = match kernel.origin {
            Origin::Tensile(tensile) => {
                let block = Block { threads: tensile.schedule.threads, shared_bytes: 0 };
                (kernel.name().to_owned(), Some(tensile.object.as_ptr().addr()), (block, None))
            }
            Origin::Ours | Origin::Carried => (kernel.config().to_string(), None, geometry(kernel)?),
        };
        let keep = |handle, name| {
            let loaded =
                Loaded { key, next: OnceLock::new(), handle, name, block, hopper, resident_blocks: OnceLock::new() };
            *link.get_or_init(|| Box::leak(Box::new(loaded)))
        };
        #[cfg(feature = "opencl")]
        if driver.api == Api::OpenCl {
            return Ok(keep(super::opencl::build(kernel)?, name));
        }
        let symbol = CString::new(&*name).map_err(|_| Error::Unsupported("a kernel's symbol holds a zero byte"))?;
        let known = modules.iter().find(|(object, _)| Some(*object) == shared).map(|(_, module)| *module);
        let image = if known.is_none() { image(kernel, target)? } else { Vec::new() };
        let (mut module, mut handle) = (known.unwrap_or(Handle::NULL), Handle::NULL);
        let during = |error: Error| error.during(format_args!("for {name} on {target}"));
        // SAFETY: the image is whole, the symbol ends in a zero, and the handles are writable.
        unsafe {
            if known.is_none() {
                driver.load_module(&mut module, image.as_ptr()).map_err(during)?;
            }
            let mut found = driver.get_function(&mut handle, module, symbol.as_ptr());
            if found.is_ok() && driver.api.is_cuda() && block.shared_bytes > 0 {
                let most = hopper.map_or(block.shared_bytes, |shape| shape.shared_bytes_for(1));
                found = driver.set_function_attribute(handle, MAX_DYNAMIC_SHARED_SIZE_BYTES, most as c_int);
            }
            if found.is_err() && known.is_none() {
                let _ = driver.unload_module(module);
            }
            found.map_err(during)?;
        }
        if let (Some(object), None) = (shared, known) {
            modules.push((object, module));
        }
        if driver.api == Api::Hip {
            // HIP keeps a pointer into the image.
            image.leak();
        }
        Ok(keep(handle, name))
    }
}

fn geometry(kernel: &Kernel) -> Result<(Block, Option<HopperShape>), Error> {
    let config = kernel.config();
    // This keeps the shapes of other back ends' kernels out of the program.
    let has_back_end = (cfg!(feature = "cuda") || config.family != Family::Hopper)
        && (cfg!(feature = "opencl") || config.step != Step::Vector);
    let chip = kernel.target().chip().filter(|_| has_back_end);
    let described = chip.and_then(|chip| Some((chip, config.block(chip).ok()?)));
    let (chip, mut block) =
        described.ok_or(Error::Unsupported("this release cannot launch the kernel on its target"))?;
    // On AMD the object declares it.
    if matches!(chip.target, Target::Gfx(_)) {
        block.shared_bytes = 0;
    }
    let is_hopper = cfg!(feature = "cuda") && config.family == Family::Hopper;
    Ok((block, if is_hopper { HopperShape::new(config, chip).ok() } else { None }))
}

/// What the driver loads on a device of this target.
fn image(kernel: &'static Kernel, device: Target) -> Result<Vec<u8>, crate::ObjectError> {
    #[cfg(feature = "gpu")]
    let object = kernel.object();
    #[cfg(not(feature = "gpu"))]
    let object: Result<Vec<u8>, _> = Err(crate::ObjectError::Missing(kernel));
    let mut object = object?;
    // A cubin runs only within its major version. Later cards compile the PTX that follows it.
    if cfg!(feature = "cuda") && matches!((kernel.target(), device), (Target::Sm(80), Target::Sm(90..))) {
        object.drain(..object.iter().rposition(|&byte| byte == 0).map_or(0, |zero| zero + 1));
    }
    // PTX is a C string.
    object.push(0);
    Ok(object)
}
