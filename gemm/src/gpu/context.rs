//! An open GPU and its memory.

use std::ffi::{c_int, c_uint, c_void};
use std::marker::PhantomData;
use std::sync::{Arc, Mutex, OnceLock};

use static_gemm_core::Hardware;

use super::driver::{Card, Driver};
use super::functions::Functions;
use super::order::try_each;
use super::symbols::{Handle, OUT_OF_MEMORY};
use super::{Access, GpuStream, Usage, Uses, lock};
use crate::region::host_pointer;
use crate::{Api, DeviceId, Error};

/// The capture mode in which a thread may allocate, load and wait while graphs are being captured.
pub(super) const RELAXED_CAPTURE: c_uint = 2;

pub(crate) struct Context {
    pub(super) driver: &'static Driver,
    pub(super) hardware: Hardware<'static>,
    pub(super) functions: Functions,
    /// Launches of our graphs. They may touch any buffer, so the host waits for them before it touches one.
    pub(super) graph_launches: Usage,
    /// Workspaces of graphs that are gone. The driver says so from a callback, which may not call the driver.
    pub(super) retired: Mutex<Vec<Allocation>>,
    index: u16,
    binding: Binding,
    /// Copies have a stream of their own, so that they never join a capture or wait for unrelated work.
    copies: Handle,
    default_stream: OnceLock<Arc<GpuStream>>,
}

/// What makes a device a thread's current one.
#[derive(Clone, Copy, PartialEq)]
enum Binding {
    Device(c_int),
    Context(Handle),
}

impl Binding {
    #[inline]
    fn current(driver: &Driver) -> Result<Self, Error> {
        let (mut device, mut context) = (0, Handle::NULL);
        // SAFETY: both are writable.
        unsafe {
            match driver.api {
                Api::Hip => driver.current_device(&mut device).map(|()| Self::Device(device)),
                _ => driver.current_context(&mut context).map(|()| Self::Context(context)),
            }
        }
    }

    fn bind(self, driver: &Driver) -> Result<(), Error> {
        // SAFETY: the driver gave us this device or context.
        unsafe {
            match self {
                Self::Device(device) => driver.set_current_device(device),
                Self::Context(context) => driver.set_current_context(context),
            }
        }
    }

    #[inline]
    fn enter(self, driver: &'static Driver, index: u16) -> Result<Current, Error> {
        let found = Self::current(driver)?;
        if found != self {
            self.bind(driver)?;
        }
        // To the CUDA runtime no context means device 0's primary one, so that can stay, which saves two calls.
        let same = found == self || found == Self::Context(Handle::NULL) && index == 0;
        Ok(Current { driver, binding: (!same).then_some(found), capture_mode: None, thread: PhantomData })
    }
}

/// Puts the thread's driver state back as it was found.
#[must_use]
pub(crate) struct Current {
    driver: &'static Driver,
    binding: Option<Binding>,
    capture_mode: Option<c_uint>,
    thread: PhantomData<*const ()>,
}

impl Current {
    /// Lets this thread make calls that a capture, on any thread, would otherwise forbid and be spoilt by.
    fn relax(mut self) -> Self {
        let mut mode = RELAXED_CAPTURE;
        // A runtime that lacks the call has no such ban.
        // SAFETY: `mode` is writable.
        self.capture_mode = unsafe { self.driver.exchange_capture_mode(&mut mode) }.ok().map(|()| mode);
        self
    }
}

impl Drop for Current {
    #[inline]
    fn drop(&mut self) {
        if let Some(mode) = &mut self.capture_mode {
            // SAFETY: `mode` is writable.
            let _ = unsafe { self.driver.exchange_capture_mode(mode) };
        }
        if let Some(binding) = self.binding {
            let _ = binding.bind(self.driver);
        }
    }
}

impl Context {
    pub(super) fn open(card: &Card) -> Result<&'static Self, Error> {
        let binding = match card.driver.api {
            Api::Hip => Binding::Device(card.index.into()),
            _ => {
                let mut context = Handle::NULL;
                // SAFETY: `context` is writable.
                unsafe { card.driver.retain_primary_context(&mut context, card.cuda_device()?) }?;
                Binding::Context(context)
            }
        };
        Self::bound(card, binding)
    }

    /// The card in a context of the caller's.
    #[cfg(feature = "opencl")]
    pub(super) fn open_in(card: &Card, context: Handle) -> Result<&'static Self, Error> {
        Self::bound(card, Binding::Context(context))
    }

    fn bound(card: &Card, binding: Binding) -> Result<&'static Self, Error> {
        let (driver, index, hardware) = (card.driver, card.index, card.hardware()?);
        let _current = binding.enter(driver, index)?.relax();
        let copies = create_stream(driver)?;
        // SAFETY: nothing else knows of the first stream.
        let default = create_stream(driver).inspect_err(|_| _ = unsafe { driver.destroy_stream(copies) })?;
        let (functions, graph_launches, retired, default_stream) = Default::default();
        let context =
            Self { driver, hardware, functions, graph_launches, retired, index, binding, copies, default_stream };
        let context: &'static Self = Box::leak(Box::new(context));
        context.default_stream.get_or_init(|| Arc::new(GpuStream::new(context, default, true)));
        Ok(context)
    }

    pub fn id(&self) -> DeviceId {
        self.driver.api.device(self.index)
    }

    /// Makes this the thread's current device.
    #[inline]
    pub fn enter(&self) -> Result<Current, Error> {
        self.binding.enter(self.driver, self.index)
    }

    /// The same, for calls that are not queued on a stream.
    pub(super) fn enter_relaxed(&self) -> Result<Current, Error> {
        self.enter().map(Current::relax)
    }

    pub fn default_stream(&self) -> Arc<GpuStream> {
        self.default_stream.wait().clone()
    }

    pub fn new_stream(&'static self) -> Result<Arc<GpuStream>, Error> {
        let _current = self.enter_relaxed()?;
        Ok(Arc::new(GpuStream::new(self, create_stream(self.driver)?, true)))
    }

    /// # Safety
    /// The stream must be this context's, and outlive the result.
    pub unsafe fn borrow_stream(&'static self, stream: *mut c_void) -> Arc<GpuStream> {
        Arc::new(GpuStream::new(self, Handle(stream), false))
    }

    pub fn synchronize(&self) -> Result<(), Error> {
        let _current = self.enter()?;
        // SAFETY: it has no conditions.
        unsafe { self.driver.synchronize_device() }
    }

    /// Blocks until the host may make these accesses.
    pub fn wait_for(&self, uses: Uses<'_>) -> Result<(), Error> {
        try_each(uses, |usage, access| usage.wait_on_host(access))?;
        self.graph_launches.wait_on_host(Access::Write)
    }

    pub fn free_memory(&self) -> Result<u64, Error> {
        self.free_retired();
        let _current = self.enter_relaxed()?;
        let (mut free, mut total) = (0, 0);
        // SAFETY: both are writable.
        unsafe { self.driver.memory_info(&mut free, &mut total) }.map(|()| free as u64)
    }

    fn free_retired(&self) {
        // Freeing can wait for the driver's callbacks, which take this lock.
        let retired = std::mem::take(&mut *lock(&self.retired));
        drop(retired);
    }

    /// Both drivers align allocations to at least 256 bytes.
    pub fn allocate(&'static self, bytes: u64) -> Result<Allocation, Error> {
        self.free_retired();
        let _current = self.enter_relaxed()?;
        let no_room = Error::OutOfMemory { device: self.id(), bytes: bytes.into() };
        // Drivers round sizes up, and CUDA refuses 0.
        let Ok(size) = isize::try_from(bytes.max(1)) else { return Err(no_room) };
        let mut address = 0;
        // SAFETY: `address` is writable.
        match unsafe { self.driver.allocate(&mut address, size as usize) } {
            Ok(()) => Ok(Allocation { context: self, address, bytes }),
            Err(Error::Driver(error)) if error.code == OUT_OF_MEMORY => Err(no_room),
            Err(error) => Err(error.during(format_args!("for {bytes} bytes"))),
        }
    }

    /// Copies between this device and itself or the host, and waits.
    ///
    /// # Safety
    /// Both places must be that long and apart, and no other access may conflict.
    pub unsafe fn copy(&self, to: (DeviceId, u64), from: (DeviceId, u64), bytes: usize) -> Result<(), Error> {
        // SAFETY: the caller vouches for the memory.
        self.transfer(bytes, |stream| unsafe {
            match (to, from) {
                ((DeviceId::Cpu, to), (_, from)) => self.driver.copy_to_host(host_pointer(to), from, bytes, stream),
                ((_, to), (DeviceId::Cpu, from)) => self.driver.copy_to_device(to, host_pointer(from), bytes, stream),
                ((_, to), (_, from)) => self.driver.copy_on_device(to, from, bytes, stream),
            }
        })
    }

    /// Sets bytes, and waits.
    ///
    /// # Safety
    /// The memory must be this device's and that long, and no other access may conflict.
    pub unsafe fn fill(&self, address: u64, byte: u8, bytes: usize) -> Result<(), Error> {
        // SAFETY: the caller vouches for the memory.
        self.transfer(bytes, |stream| unsafe { self.driver.fill(address, byte, bytes, stream) })
    }

    fn transfer(&self, bytes: usize, queue: impl FnOnce(Handle) -> Result<(), Error>) -> Result<(), Error> {
        if bytes == 0 {
            return Ok(());
        }
        let _current = self.enter_relaxed()?;
        queue(self.copies)?;
        // SAFETY: the stream is never destroyed.
        unsafe { self.driver.synchronize_stream(self.copies) }
    }
}

fn create_stream(driver: &Driver) -> Result<Handle, Error> {
    /// It does not wait for the null stream, which other libraries use.
    const NON_BLOCKING: c_uint = 1;
    let mut stream = Handle::NULL;
    // SAFETY: `stream` is writable.
    unsafe { driver.create_stream(&mut stream, NON_BLOCKING) }.map(|()| stream)
}

/// Device memory. Its owner waits for the work on it before dropping it.
pub(crate) struct Allocation {
    context: &'static Context,
    address: u64,
    pub(super) bytes: u64,
}

impl Allocation {
    pub fn address(&self) -> u64 {
        self.address
    }

    pub fn context(&self) -> &'static Context {
        self.context
    }
}

impl Drop for Allocation {
    fn drop(&mut self) {
        if let Ok(_current) = self.context.enter_relaxed() {
            // SAFETY: the address came from `allocate`, and is freed once.
            let _ = unsafe { self.context.driver.free(self.address) };
        }
    }
}
