//! Addresses for buffers, which have none in OpenCL 1.2. The high bits number the buffer, and the rest are an offset.

use std::collections::BTreeMap;
use std::ffi::c_void;
use std::ptr;
use std::sync::Mutex;

use cl3::error_codes::{CL_INVALID_BUFFER_SIZE, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_OUT_OF_HOST_MEMORY};
use cl3::memory::{self, get_mem_object_data};

use super::context::Context;
use super::{failed, number};
use crate::Error;
use crate::buffer::BUFFER_ALIGNMENT;
use crate::gpu::lock;
use crate::gpu::symbols::{Handle, OUT_OF_MEMORY};

const OFFSET_BITS: u32 = 40;
const NUMBERS: u64 = 1 << (63 - OFFSET_BITS);

/// The size of the largest buffer whose addresses all have its number.
pub(super) const MAX_BYTES: u64 = (1 << OFFSET_BITS) - 2 * BUFFER_ALIGNMENT as u64;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub buffer: Handle,
    pub context: &'static Context,
    /// The address of its first byte.
    start: u64,
    /// If it holds an array of offsets, the buffer that they are in.
    pub pointed_to: Handle,
}

/// The buffers by number, and the number that was given last. Numbers go round, so a stale address seldom finds one.
static BUFFERS: Mutex<(BTreeMap<u64, Entry>, u64)> = Mutex::new((BTreeMap::new(), 0));

/// Takes over one reference to a buffer, which starts `skew` bytes after an aligned address.
fn add(buffer: Handle, context: &'static Context, skew: u64) -> Result<u64, Error> {
    let (entries, last) = &mut *lock(&BUFFERS);
    let Some(number) = (*last + 1..NUMBERS).chain(1..=*last).find(|number| !entries.contains_key(number)) else {
        // SAFETY: the reference is ours.
        let _ = unsafe { memory::release_mem_object(buffer.0) };
        return Err(Error::Unsupported("at most 8388607 OpenCL buffers can be alive: put several matrices in each"));
    };
    let start = number << OFFSET_BITS | skew;
    entries.insert(number, Entry { buffer, context, start, pointed_to: Handle::NULL });
    *last = number;
    Ok(start)
}

pub(super) fn allocate(context: &'static Context, bytes: usize) -> Result<u64, Error> {
    let no_room = || Error::driver("clCreateBuffer", OUT_OF_MEMORY, String::new());
    if bytes as u64 > context.properties.allocation_bytes {
        return Err(no_room());
    }
    // SAFETY: there is no host pointer.
    match unsafe { memory::create_buffer(context.handle.0, memory::CL_MEM_READ_WRITE, bytes, ptr::null_mut()) } {
        Ok(buffer) => add(Handle(buffer), context, 0),
        Err(CL_INVALID_BUFFER_SIZE | CL_MEM_OBJECT_ALLOCATION_FAILURE | CL_OUT_OF_HOST_MEMORY) => Err(no_room()),
        Err(code) => Err(failed("clCreateBuffer")(code)),
    }
}

/// Holds a reference to a buffer of the current context. Gives its address, its size and its `cl_mem_flags`.
///
/// # Safety
/// The buffer must be valid.
pub(crate) unsafe fn adopt(buffer: *mut c_void) -> Result<[u64; 3], Error> {
    let (context, ask) = (Context::current()?, |key| number(get_mem_object_data(buffer, key), "clGetMemObjectInfo"));
    let (bytes, flags) = (ask(memory::CL_MEM_SIZE)?, ask(memory::CL_MEM_FLAGS)?);
    if ask(memory::CL_MEM_TYPE)? != memory::CL_MEM_OBJECT_BUFFER.into() || bytes > MAX_BYTES {
        return Err(Error::Unsupported("the `cl_mem` must be a buffer, of less than 1 TiB"));
    }
    if Handle::at(ask(memory::CL_MEM_CONTEXT)?) != context.handle {
        return Err(OTHER_CONTEXT);
    }
    // A device may use the host's memory where it lies, and kernels must know how that is aligned.
    let skew = ask(memory::CL_MEM_HOST_PTR)? % BUFFER_ALIGNMENT as u64;
    // SAFETY: the caller vouches for the buffer.
    unsafe { memory::retain_mem_object(buffer) }.map_err(failed("clRetainMemObject"))?;
    Ok([add(Handle(buffer), context, skew)?, bytes, flags])
}

pub(super) const OTHER_CONTEXT: Error =
    Error::Unsupported("a buffer is of another `cl_context` than the queue: make it in the queue's");

/// Gives up our reference. The driver keeps the buffer until the work on it has finished.
pub(crate) fn release(address: u64) -> Result<(), Error> {
    let entry = lock(&BUFFERS).0.remove(&(address >> OFFSET_BITS));
    // SAFETY: the reference is ours.
    entry
        .map_or(Ok(()), |entry| unsafe { memory::release_mem_object(entry.buffer.0) })
        .map_err(failed("clReleaseMemObject"))
}

/// The buffer that an address is in, and the offset there.
pub(super) fn find(address: u64) -> Result<(Entry, u64), Error> {
    let entry = lock(&BUFFERS).0.get(&(address >> OFFSET_BITS)).copied();
    let found = entry.and_then(|entry| Some((entry, address.checked_sub(entry.start)?)));
    found.ok_or(Error::Unsupported("OpenCL has no pointers: an address must come from one of this library's buffers"))
}

/// The `cl_mem` that an address is in, and the offset there.
pub(crate) fn locate(address: u64) -> Result<(*mut c_void, usize), Error> {
    find(address).map(|(entry, offset)| (entry.buffer.0, offset as usize))
}

/// Turns addresses into offsets in one buffer, which launches then pass along with the array at `array`.
pub(crate) fn link(array: u64, addresses: &mut [u64]) -> Result<(), Error> {
    let Some(&first) = addresses.first() else { return Ok(()) };
    let (target, _) = find(first)?;
    if !ptr::eq(target.context, find(array)?.0.context) {
        return Err(OTHER_CONTEXT);
    }
    if addresses.iter().any(|address| address >> OFFSET_BITS != first >> OFFSET_BITS) {
        return Err(Error::Unsupported("in OpenCL, the matrices of an array of pointers must all lie in one buffer"));
    }
    addresses.iter_mut().for_each(|address| *address = address.wrapping_sub(target.start));
    lock(&BUFFERS).0.entry(array >> OFFSET_BITS).and_modify(|entry| entry.pointed_to = target.buffer);
    Ok(())
}
