//! Sharing queues, buffers and events with other OpenCL code.
//!
//! A program that has no OpenCL code of its own needs none of this: it opens `opencl:0` like any other device.

use std::ffi::c_void;
use std::marker::PhantomData;
use std::ptr::{null, with_exposed_provenance};

use cl3::command_queue as queues;
use cl3::memory::{CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY};

pub use crate::gpu::opencl::Properties;
use crate::gpu::opencl::{self, Queued, failed, memory};
use crate::gpu::{Driver, GpuStream};
use crate::region::Region;
use crate::{Api, DeviceId, Element, Error, Span, SpanMut, Stream};

const NOT_OPENCL: Error = Error::Unsupported("the device is not an OpenCL one");

fn queue_of(stream: &Stream) -> Result<&GpuStream, Error> {
    stream.gpu().filter(|_| matches!(stream.device_id(), DeviceId::OpenCl(_))).ok_or(NOT_OPENCL)
}

/// What the driver says of a device, without the cost of opening it.
pub fn properties(device: DeviceId) -> Result<&'static Properties, Error> {
    let DeviceId::OpenCl(index) = device else { return Err(NOT_OPENCL) };
    Driver::get(Api::OpenCl).and_then(|_| opencl::properties(index))
}

/// A stream that holds a reference to a `cl_command_queue` of your own context. [`Stream::device`] allocates in it.
///
/// Kernels are compiled once for each context, which is kept until [`release_contexts`]. In a queue that is out of
/// order, a barrier follows each kernel.
///
/// # Safety
/// The queue must be valid.
pub unsafe fn stream(queue: *mut c_void) -> Result<Stream, Error> {
    // SAFETY: the caller vouches for it.
    unsafe { opencl::adopt(queue) }.map(Stream::on_gpu)
}

/// Gives up every context that [`stream`] has met, and the kernels that were compiled for them.
///
/// # Safety
/// Every stream from there, and every device, buffer and [`Memory`] that came from one, must have been dropped.
pub unsafe fn release_contexts() {
    // SAFETY: the caller vouches for that.
    unsafe { opencl::release() }
}

/// Makes what is queued on a stream from now on wait for these `cl_event`s. With none, it waits for all that is in the
/// queue, which matters only if that is out of order.
///
/// # Safety
/// The events must be valid.
pub unsafe fn wait_for(stream: &Stream, events: &[*mut c_void]) -> Result<(), Error> {
    let (queue, list) = (queue_of(stream)?.as_raw(), if events.is_empty() { null() } else { events.as_ptr() });
    let count = u32::try_from(events.len()).map_err(|_| Error::Unsupported("a wait list has under 2^32 events"))?;
    // SAFETY: the list has that many, and the caller vouches for them.
    Queued::by("clEnqueueBarrierWithWaitList", unsafe { queues::enqueue_barrier_with_wait_list(queue, count, list) })
        .map(drop)
}

/// A `cl_event` that completes with all the work queued on a stream so far. You must release it.
pub fn event(stream: &Stream) -> Result<*mut c_void, Error> {
    // SAFETY: there is no wait list.
    unsafe { queues::enqueue_marker_with_wait_list(queue_of(stream)?.as_raw(), 0, null()) }
        .map_err(failed("clEnqueueMarkerWithWaitList"))
}

/// The `cl_mem` that a span is in, and the bytes from its start to the span's. Other code's work on it is not ordered
/// with ours, except by being on the same queue.
pub fn locate<T: Element>(span: Span<'_, T>) -> Result<(*mut c_void, usize), Error> {
    let DeviceId::OpenCl(_) = span.device_id() else { return Err(NOT_OPENCL) };
    memory::locate(span.region.address()?)
}

/// A reference to a `cl_mem` of yours, as elements. Dropping it waits for nothing: OpenCL keeps the buffer until the work
/// on it has finished.
#[derive(Debug)]
pub struct Memory<T> {
    address: u64,
    len: usize,
    flags: u64,
    device: DeviceId,
    element: PhantomData<T>,
}

impl<T: Element> Memory<T> {
    /// Wraps a buffer of the stream's context.
    ///
    /// # Safety
    /// The buffer must be valid. Nothing orders the work on it but its queue, so you must keep other work, and copies to
    /// and from its spans, apart from any that conflicts.
    pub unsafe fn new(stream: &Stream, buffer: *mut c_void) -> Result<Self, Error> {
        let _current = queue_of(stream)?.context().enter()?;
        // SAFETY: the caller vouches for it.
        let [address, bytes, flags] = unsafe { memory::adopt(buffer) }?;
        let len = bytes as usize / size_of::<T>();
        let memory = Self { address, len, flags, device: stream.device_id(), element: PhantomData };
        if !address.is_multiple_of(align_of::<T>() as u64) {
            return Err(Error::Unsupported("the buffer's host pointer is not aligned for its elements"));
        }
        Ok(memory)
    }

    fn region(&self) -> Region<'_> {
        Region::borrowed(self.device, with_exposed_provenance::<T>(self.address as usize), self.len)
    }

    /// All the elements, to read, unless the buffer is `CL_MEM_WRITE_ONLY`.
    pub fn span(&self) -> Result<Span<'_, T>, Error> {
        if self.flags & CL_MEM_WRITE_ONLY != 0 {
            return Err(Error::Unsupported("kernels may not read a buffer that is CL_MEM_WRITE_ONLY"));
        }
        // SAFETY: the buffer holds that many elements, and stays borrowed.
        Ok(unsafe { Span::new(self.region()) })
    }

    /// All the elements, to write, unless the buffer is `CL_MEM_READ_ONLY`.
    pub fn span_mut(&mut self) -> Result<SpanMut<'_, T>, Error> {
        if self.flags & CL_MEM_READ_ONLY != 0 {
            return Err(Error::Unsupported("kernels may not write a buffer that is CL_MEM_READ_ONLY"));
        }
        // SAFETY: the buffer holds that many elements, and stays exclusively borrowed.
        Ok(unsafe { SpanMut::new(self.region()) })
    }
}

impl<T> Drop for Memory<T> {
    fn drop(&mut self) {
        let _ = memory::release(self.address);
    }
}
