//! One device in one `cl_context`, ours or the caller's.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::ffi::c_void;
use std::sync::{Arc, Mutex};
use std::{mem, ptr};

use cl3::command_queue::{self as queues, get_command_queue_data};

use super::program::Built;
use super::{Properties, cards, failed, number};
use crate::gpu::symbols::Handle;
use crate::gpu::{self, Driver, GpuStream, lock};
use crate::{Api, Error};

pub(super) struct Context {
    pub handle: Handle,
    pub device: Handle,
    pub properties: &'static Properties,
    /// Those that we hold a reference to. The first is for copies, and lasts as long as the context.
    pub queues: Mutex<Vec<Handle>>,
    /// By the hash of their source, since several libraries may hold one kernel.
    pub kernels: Mutex<BTreeMap<u64, &'static Built>>,
}

thread_local! {
    /// OpenCL has no current context, so this stands in for one.
    pub(super) static CURRENT: Cell<Option<&'static Context>> = const { Cell::new(None) };
}

/// The contexts that we made, which last as long as the process.
static CREATED: Mutex<Vec<&'static Context>> = Mutex::new(Vec::new());

/// The caller's contexts, each with the one that the rest of the library knows it as.
static ADOPTED: Mutex<Vec<(&'static Context, &'static gpu::Context)>> = Mutex::new(Vec::new());

impl Handle {
    pub(super) fn at(address: u64) -> Self {
        Self(ptr::with_exposed_provenance_mut(address as usize))
    }

    pub(super) fn of<T>(value: &'static T) -> Self {
        Self(ptr::from_ref(value).cast_mut().cast())
    }
}

impl Context {
    /// Takes over one reference to `handle`.
    fn new(handle: Handle, device: Handle, properties: &'static Properties) -> &'static Self {
        Box::leak(Box::new(Self { handle, device, properties, queues: Mutex::default(), kernels: Mutex::default() }))
    }

    pub fn create(index: u16) -> Result<&'static Self, Error> {
        let (properties, card) = (cards::properties(index)?, &cards::all()?[usize::from(index)]);
        let settings = [cl3::context::CL_CONTEXT_PLATFORM, card.platform.0.expose_provenance() as isize, 0];
        let handle = cl3::context::create_context(&[card.device.0], settings.as_ptr(), None, ptr::null_mut());
        let context = Self::new(Handle(handle.map_err(failed("clCreateContext"))?), card.device, properties);
        Ok(*lock(&CREATED).push_mut(context))
    }

    pub fn current() -> Result<&'static Self, Error> {
        CURRENT.get().ok_or(Error::Unsupported("no OpenCL device is current"))
    }

    /// Gives up our references to the context and to all that was made in it.
    ///
    /// # Safety
    /// None of it may be used again.
    unsafe fn release(&self) {
        // SAFETY: each of these references is ours.
        unsafe {
            mem::take(&mut *lock(&self.kernels)).values().for_each(|built| built.release());
            lock(&self.queues).drain(..).for_each(|queue| _ = queues::release_command_queue(queue.0));
            let _ = cl3::context::release_context(self.handle.0);
        }
    }
}

/// A stream that holds a reference to a queue of any context.
///
/// # Safety
/// The queue must be valid.
pub(crate) unsafe fn adopt(queue: *mut c_void) -> Result<Arc<GpuStream>, Error> {
    let driver = Driver::get(Api::OpenCl)?;
    let ask = |key| number(get_command_queue_data(queue, key), "clGetCommandQueueInfo").map(Handle::at);
    let (handle, device) = (ask(queues::CL_QUEUE_CONTEXT)?, ask(queues::CL_QUEUE_DEVICE)?);
    let (index, is_queues) =
        (cards::index_of(device)?, |known: &Context| (known.handle, known.device) == (handle, device));
    let created = lock(&CREATED).iter().copied().find(|known| is_queues(known));
    let mut adopted = lock(&ADOPTED);
    let (context, outer) = match (created, adopted.iter().find(|(known, _)| is_queues(known))) {
        (Some(context), _) => (context, driver.card(index)?.open()?),
        (_, Some(&known)) => known,
        (None, None) => {
            let (card, properties) = (driver.card(index)?, cards::properties(index)?);
            // SAFETY: the queue keeps its context valid.
            unsafe { cl3::context::retain_context(handle.0) }.map_err(failed("clRetainContext"))?;
            let context = Context::new(handle, device, properties);
            let outer = gpu::Context::open_in(&card, Handle::of(context));
            // SAFETY: nothing else knows of it.
            *adopted.push_mut((context, outer.inspect_err(|_| unsafe { context.release() })?))
        }
    };
    // SAFETY: the caller vouches for the queue.
    unsafe { queues::retain_command_queue(queue) }.map_err(failed("clRetainCommandQueue"))?;
    lock(&context.queues).push(Handle(queue));
    Ok(Arc::new(GpuStream::new(outer, Handle(queue), true)))
}

/// Lets go of every context of the caller's that [`adopt`] met.
///
/// # Safety
/// Nothing that came from those streams may be alive.
pub(crate) unsafe fn release() {
    // SAFETY: the caller vouches that they are unused.
    lock(&ADOPTED).drain(..).for_each(|(context, _)| unsafe { context.release() });
}
