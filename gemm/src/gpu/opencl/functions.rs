//! The driver functions, in OpenCL's terms. The conditions of each are those of CUDA's.

use std::ffi::{c_int, c_uint};
use std::ptr::null;
use std::time::Instant;

use cl3::command_queue as queues;
use cl3::types::{CL_BLOCKING, cl_command_queue};

use super::context::{CURRENT, Context};
use super::{Queued, cards, failed, memory};
use crate::Error;
use crate::gpu::lock;
use crate::gpu::symbols::{Emulation, Handle};

pub(in crate::gpu) struct OpenCl;

/// What the handle of an event points to.
enum Event {
    Marker(Option<Queued>),
    /// Queues need not have profiling on, and drivers differ on what a marker's times are. So this waits for the queue
    /// and reads the host's clock.
    Timed(Instant),
}

/// The queue for copies in the buffer's own context, the buffer, and the offset.
fn place(address: u64) -> Result<(cl_command_queue, Handle, usize), Error> {
    let (entry, offset) = memory::find(address)?;
    let queue = lock(&entry.context.queues).first().copied().unwrap_or(Handle::NULL);
    Ok((queue.0, entry.buffer, offset as usize))
}

fn finish(queue: Handle) -> Result<(), Error> {
    queues::finish(queue.0).map_err(failed("clFinish"))
}

#[allow(unsafe_op_in_unsafe_fn, reason = "each does only what its caller vouches for")]
impl Emulation for OpenCl {
    unsafe fn count_devices(count: *mut c_int) -> Result<(), Error> {
        cards::all().map(|cards| *count = cards.len() as c_int)
    }

    unsafe fn get_device(device: *mut c_int, index: c_int) -> Result<(), Error> {
        *device = index;
        Ok(())
    }

    unsafe fn retain_primary_context(context: *mut Handle, device: c_int) -> Result<(), Error> {
        Context::create(device as u16).map(|created| *context = Handle::of(created))
    }

    unsafe fn current_context(context: *mut Handle) -> Result<(), Error> {
        *context = CURRENT.get().map_or(Handle::NULL, Handle::of);
        Ok(())
    }

    unsafe fn set_current_context(context: Handle) -> Result<(), Error> {
        CURRENT.set(context.0.cast::<Context>().as_ref());
        Ok(())
    }

    unsafe fn synchronize_device() -> Result<(), Error> {
        // Markers outlive their queues, so the lock need not be held while they are waited for.
        let markers: Vec<_> = lock(&Context::current()?.queues).iter().map(|&queue| marker(queue)).collect();
        markers.into_iter().try_for_each(|marker| marker?.wait())
    }

    unsafe fn allocate(address: *mut u64, bytes: usize) -> Result<(), Error> {
        memory::allocate(Context::current()?, bytes).map(|start| *address = start)
    }

    unsafe fn free(address: u64) -> Result<(), Error> {
        memory::release(address)
    }

    unsafe fn copy_to_device(to: u64, from: *const u8, bytes: usize, _: Handle) -> Result<(), Error> {
        let (queue, buffer, offset) = place(to)?;
        let write = queues::enqueue_write_buffer(queue, buffer.0, CL_BLOCKING, offset, bytes, from.cast(), 0, null());
        Queued::by("clEnqueueWriteBuffer", write)?.wait()
    }

    unsafe fn copy_to_host(to: *mut u8, from: u64, bytes: usize, _: Handle) -> Result<(), Error> {
        let (queue, buffer, offset) = place(from)?;
        let read = queues::enqueue_read_buffer(queue, buffer.0, CL_BLOCKING, offset, bytes, to.cast(), 0, null());
        Queued::by("clEnqueueReadBuffer", read).map(drop)
    }

    unsafe fn copy_on_device(to: u64, from: u64, bytes: usize, _: Handle) -> Result<(), Error> {
        let ((queue, to, to_offset), (_, from, from_offset)) = (place(to)?, place(from)?);
        let copy = queues::enqueue_copy_buffer(queue, from.0, to.0, from_offset, to_offset, bytes, 0, null());
        Queued::by("clEnqueueCopyBuffer", copy)?.wait()
    }

    unsafe fn fill(to: u64, byte: u8, bytes: usize, _: Handle) -> Result<(), Error> {
        let ((queue, buffer, offset), pattern) = (place(to)?, [byte; 16]);
        // Drivers write one pattern at a time, and it must divide the offset and the size.
        let size = 1 << (offset | bytes | pattern.len()).trailing_zeros();
        let fill =
            queues::enqueue_fill_buffer(queue, buffer.0, pattern.as_ptr().cast(), size, offset, bytes, 0, null());
        Queued::by("clEnqueueFillBuffer", fill)?.wait()
    }

    unsafe fn create_stream(stream: *mut Handle, _: c_uint) -> Result<(), Error> {
        let context = Context::current()?;
        let queue = queues::create_command_queue(context.handle.0, context.device.0, 0);
        *stream = Handle(queue.map_err(failed("clCreateCommandQueue"))?);
        lock(&context.queues).push(*stream);
        Ok(())
    }

    unsafe fn destroy_stream(stream: Handle) -> Result<(), Error> {
        let mut held = lock(&Context::current()?.queues);
        let Some(at) = held.iter().rposition(|&queue| queue == stream) else { return Ok(()) };
        held.remove(at);
        drop(held);
        queues::release_command_queue(stream.0).map_err(failed("clReleaseCommandQueue"))
    }

    unsafe fn synchronize_stream(stream: Handle) -> Result<(), Error> {
        finish(stream)
    }

    unsafe fn create_event(event: *mut Handle, flags: c_uint) -> Result<(), Error> {
        let created = if flags == 0 { Event::Timed(Instant::now()) } else { Event::Marker(None) };
        *event = Handle(Box::into_raw(Box::new(created)).cast());
        Ok(())
    }

    unsafe fn destroy_event(event: Handle) -> Result<(), Error> {
        drop(Box::from_raw(event.0.cast::<Event>()));
        Ok(())
    }

    unsafe fn record_event(event: Handle, stream: Handle) -> Result<(), Error> {
        match &mut *event.0.cast() {
            Event::Marker(slot) => marker(stream).map(|marker| *slot = Some(marker)),
            Event::Timed(time) => finish(stream).map(|()| *time = Instant::now()),
        }
    }

    unsafe fn wait_for_event(stream: Handle, event: Handle, _: c_uint) -> Result<(), Error> {
        let Event::Marker(Some(marker)) = &*event.0.cast() else { return Ok(()) };
        let barrier = queues::enqueue_barrier_with_wait_list(stream.0, 1, &marker.0);
        Queued::by("clEnqueueBarrierWithWaitList", barrier).map(drop)
    }

    unsafe fn synchronize_event(event: Handle) -> Result<(), Error> {
        if let Event::Marker(Some(marker)) = &*event.0.cast() { marker.wait() } else { Ok(()) }
    }

    unsafe fn elapsed(milliseconds: *mut f32, start: Handle, end: Handle) -> Result<(), Error> {
        let (Event::Timed(start), Event::Timed(end)) = (&*start.0.cast(), &*end.0.cast()) else {
            return Err(Error::Unsupported("the events were not made for timing"));
        };
        *milliseconds = end.duration_since(*start).as_secs_f32() * 1e3;
        Ok(())
    }

    unsafe fn begin_capture(_: Handle, _: c_uint) -> Result<(), Error> {
        Err(Error::Unsupported("OpenCL has no graphs: run the GEMMs directly"))
    }
}

/// The point that a queue has reached. Another queue can wait for it only once it has been flushed.
fn marker(queue: Handle) -> Result<Queued, Error> {
    // SAFETY: there is no wait list.
    let marker = unsafe { queues::enqueue_marker_with_wait_list(queue.0, 0, null()) };
    let marker = Queued::by("clEnqueueMarkerWithWaitList", marker)?;
    queues::flush(queue.0).map_err(failed("clFlush")).map(|()| marker)
}
