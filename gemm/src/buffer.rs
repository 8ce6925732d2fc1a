//! Memory that a device owns.

use std::alloc::{self, Layout};
use std::fmt;
use std::marker::PhantomData;
use std::ops::RangeBounds;

use crate::gpu::{Access, Allocation, Usage};
use crate::region::{Origin, Region};
use crate::{Device, DeviceId, Element, Error, Span, SpanMut};

/// The bytes that every buffer's address is a multiple of.
pub(crate) const BUFFER_ALIGNMENT: usize = 256;

/// Elements in a device's memory: its `Box<[T]>`. [`Device::upload`] and [`Device::zeros`] make one.
///
/// Copies wait for the queued work that they conflict with, and have finished when they return. Dropping a buffer waits
/// for all the work queued on it.
pub struct Buffer<T> {
    storage: Storage,
    len: usize,
    element: PhantomData<T>,
}

impl<T: Element> Buffer<T> {
    /// On a GPU the caller must write every element.
    pub(crate) fn allocate(device: &Device, len: usize) -> Result<Self, Error> {
        Ok(Self { storage: Storage::new(device, len, size_of::<T>())?, len, element: PhantomData })
    }

    /// The number of elements.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no elements.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The device whose memory this is.
    pub fn device_id(&self) -> DeviceId {
        self.storage.device
    }

    /// All the elements, to read.
    #[inline]
    pub fn span(&self) -> Span<'_, T> {
        // SAFETY: the storage holds `len` elements, and stays borrowed.
        unsafe { Span::new(self.storage.region(self.len)) }
    }

    /// All the elements, to write.
    #[inline]
    pub fn span_mut(&mut self) -> SpanMut<'_, T> {
        // SAFETY: the storage holds `len` elements, and stays exclusively borrowed.
        unsafe { SpanMut::new(self.storage.region(self.len)) }
    }

    /// Some of the elements, to read.
    pub fn slice(&self, range: impl RangeBounds<usize>) -> Result<Span<'_, T>, Error> {
        self.span().slice(range)
    }

    /// Some of the elements, to write.
    pub fn slice_mut(&mut self, range: impl RangeBounds<usize>) -> Result<SpanMut<'_, T>, Error> {
        self.span_mut().slice(range)
    }

    /// Copies the elements to the host.
    pub fn to_vec(&self) -> Result<Vec<T>, Error> {
        self.span().to_vec()
    }

    /// Overwrites the elements with as many from the host or from the same device.
    pub fn copy_from<'s>(&mut self, source: impl Into<Span<'s, T>>) -> Result<(), Error> {
        self.span_mut().copy_from(source)
    }

    /// Copies the elements over as many on the host or on the same device.
    pub fn copy_to<'d>(&self, destination: impl Into<SpanMut<'d, T>>) -> Result<(), Error> {
        destination.into().copy_from(self)
    }
}

impl<T: Element> fmt::Debug for Buffer<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Buffer({} {} on {})", self.len, T::TYPE, self.device_id())
    }
}

/// Untyped memory, with the record of the streams that use it.
pub(crate) struct Storage {
    pub address: u64,
    pub device: DeviceId,
    memory: Memory,
}

enum Memory {
    Host { _bytes: Vec<u8> },
    Gpu(Allocation, Usage),
}

impl Storage {
    /// Room for `count` items. On the host it is zeroed.
    pub fn new(device: &Device, count: usize, item_bytes: usize) -> Result<Self, Error> {
        let no_room = || Error::OutOfMemory { device: device.id(), bytes: count as u128 * item_bytes as u128 };
        let bytes = count.checked_mul(item_bytes).ok_or_else(no_room)?;
        let (address, memory) = match device.context() {
            Some(context) => {
                let allocation = context.allocate(bytes as u64)?;
                (allocation.address(), Memory::Gpu(allocation, Usage::default()))
            }
            None => {
                // Aligning by hand lets the allocator hand out untouched zero pages.
                let mut bytes = zeroed::<u8>(bytes.saturating_add(BUFFER_ALIGNMENT)).ok_or_else(no_room)?;
                let address = bytes.as_mut_ptr().expose_provenance().next_multiple_of(BUFFER_ALIGNMENT);
                (address as u64, Memory::Host { _bytes: bytes })
            }
        };
        Ok(Self { address, device: device.id(), memory })
    }

    #[inline]
    pub fn usage(&self) -> Option<&Usage> {
        match &self.memory {
            Memory::Host { .. } => None,
            Memory::Gpu(_, usage) => Some(usage),
        }
    }

    #[inline]
    pub fn region(&self, len: usize) -> Region<'_> {
        Region { base: self.address, offset: 0, len, device: self.device, origin: Origin::Buffer(self) }
    }
}

impl Drop for Storage {
    fn drop(&mut self) {
        if let Memory::Gpu(allocation, usage) = &self.memory {
            // Waiting fails only after a fault, which has ended all the device's work and which later calls report.
            let _ = allocation.context().wait_for(&|visit| visit(usage, Access::Write));
        }
    }
}

/// `vec![0; len]` that fails instead of aborting.
pub(crate) fn zeroed<T: Zeroable>(len: usize) -> Option<Vec<T>> {
    let layout = Layout::array::<T>(len).ok()?;
    if layout.size() == 0 {
        return Some(Vec::new());
    }
    // SAFETY: the layout is not empty.
    let start = unsafe { alloc::alloc_zeroed(layout) };
    // SAFETY: the global allocator gave room for exactly `len` values, and zero bytes are a value.
    (!start.is_null()).then(|| unsafe { Vec::from_raw_parts(start.cast(), len, len) })
}

/// Types of which zero bytes are a value.
pub(crate) trait Zeroable {}
impl Zeroable for u8 {}
impl<T: Element> Zeroable for T {}
