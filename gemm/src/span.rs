//! Borrowed elements on any device: what a slice is on the host.

use std::ffi::c_void;
use std::fmt;
use std::marker::PhantomData;
use std::ops::RangeBounds;

use crate::buffer::zeroed;
use crate::gpu::Access;
use crate::region::{Region, host_pointer};
use crate::{Buffer, Device, DeviceId, Element, Error};

/// Elements on some device, to read: its `&[T]`.
///
/// It converts from references to host slices, arrays and vectors, to a [`Buffer`] and to [`Pointers`](crate::Pointers).
#[derive(Clone, Copy)]
pub struct Span<'a, T> {
    pub(crate) region: Region<'a>,
    borrow: PhantomData<&'a [T]>,
}

/// Elements on some device, to write: its `&mut [T]`.
///
/// It converts from mutable references to host slices, arrays and vectors, to a [`Buffer`] and to
/// [`PointersMut`](crate::PointersMut).
pub struct SpanMut<'a, T> {
    pub(crate) region: Region<'a>,
    borrow: PhantomData<&'a mut [T]>,
}

macro_rules! shared_methods {
    ($span:ident) => {
        impl<'a, T: Element> $span<'a, T> {
            /// # Safety
            /// The region must hold `T`s that this kind of span may use for `'a`.
            #[inline]
            pub(crate) unsafe fn new(region: Region<'a>) -> Self {
                Self { region, borrow: PhantomData }
            }

            /// The number of elements. For an array of pointers, the number behind each.
            pub fn len(&self) -> usize {
                self.region.len
            }

            /// Whether there are no elements.
            pub fn is_empty(&self) -> bool {
                self.region.len == 0
            }

            /// The device whose memory this is.
            pub fn device_id(&self) -> DeviceId {
                self.region.device
            }

            /// The first element's address on that device, for other libraries. Their work is not ordered with ours,
            /// except by being on the same stream. An array of pointers has no such address.
            pub fn as_raw(&self) -> Result<*mut c_void, Error> {
                Ok(host_pointer(self.region.address()?).cast())
            }

            /// Some of the elements.
            pub fn slice(self, range: impl RangeBounds<usize>) -> Result<Self, Error> {
                Ok(Self { region: self.region.slice::<T>(range)?, ..self })
            }

            /// The elements before `middle`, and the rest.
            pub fn split_at(self, middle: usize) -> Result<(Self, Self), Error> {
                let (first, rest) = (self.region.slice::<T>(..middle)?, self.region.slice::<T>(middle..)?);
                Ok((Self { region: first, ..self }, Self { region: rest, ..self }))
            }

            /// Consecutive parts of exactly `len` elements. A shorter remainder is left out, and a `len` of 0 gives none.
            pub fn chunks(self, len: usize) -> impl ExactSizeIterator<Item = Self> {
                self.region.chunks::<T>(len).map(|region| Self { region, borrow: PhantomData })
            }

            /// The same bytes as elements of another type, as many as fit.
            pub fn cast<U: Element>(self) -> Result<$span<'a, U>, Error> {
                Ok($span { region: self.region.cast::<T, U>()?, borrow: PhantomData })
            }

            /// Copies the elements to the host, after the queued work that writes them.
            pub fn to_vec(&self) -> Result<Vec<T>, Error> {
                let bytes = (self.len() * size_of::<T>()) as u128;
                let mut values = zeroed(self.len()).ok_or(Error::OutOfMemory { device: DeviceId::Cpu, bytes })?;
                SpanMut::from(&mut values).copy_from(Span { region: self.region, borrow: PhantomData })?;
                Ok(values)
            }
        }

        impl<T: Element> fmt::Debug for $span<'_, T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}({} {} on {})", stringify!($span), self.len(), T::TYPE, self.device_id())
            }
        }
    };
}

shared_methods!(Span);
shared_methods!(SpanMut);

impl<T: Element> Span<'_, T> {
    /// Wraps memory that something else allocated. On a GPU, a GEMM refuses complex elements that are not at a multiple
    /// of their whole size.
    ///
    /// # Safety
    /// `start` must be aligned for `T` and point to `len` elements that `device` can read. They must stay alive and
    /// unchanged until the work queued on them has finished, which may be after the span is gone.
    #[inline]
    pub unsafe fn from_raw(device: &Device, start: *const T, len: usize) -> Self {
        // SAFETY: the caller vouches for the memory.
        unsafe { Self::new(Region::borrowed(device.id(), start, len)) }
    }
}

impl<T: Element> SpanMut<'_, T> {
    /// Wraps memory that something else allocated. On a GPU, a GEMM refuses complex elements that are not at a multiple
    /// of their whole size.
    ///
    /// # Safety
    /// `start` must be aligned for `T` and point to `len` elements that `device` can read and write. They must stay
    /// alive and otherwise unused until the work queued on them has finished, which may be after the span is gone.
    #[inline]
    pub unsafe fn from_raw(device: &Device, start: *mut T, len: usize) -> Self {
        // SAFETY: the caller vouches for the memory.
        unsafe { Self::new(Region::borrowed(device.id(), start, len)) }
    }

    /// The same elements, to read.
    #[inline]
    pub fn as_span(&self) -> Span<'_, T> {
        Span { region: self.region, borrow: PhantomData }
    }

    /// The same elements for a shorter time, so that this span can be used again.
    #[inline]
    pub fn reborrow(&mut self) -> SpanMut<'_, T> {
        SpanMut { region: self.region, borrow: PhantomData }
    }

    /// Overwrites the elements with as many from the host or from the same device, or on the host from any device.
    pub fn copy_from<'s>(&mut self, source: impl Into<Span<'s, T>>) -> Result<(), Error> {
        let source = source.into();
        if source.len() != self.len() {
            return Err(Error::CopyLength { from: source.len(), to: self.len() });
        }
        // SAFETY: the lengths are equal, and this span is exclusive.
        unsafe { self.region.copy_from(&source.region, self.len() * size_of::<T>()) }
    }

    /// Sets every byte. `0xff` makes NaN of every float but the two `Fnuz` types.
    pub fn fill_bytes(&mut self, byte: u8) -> Result<(), Error> {
        let (address, bytes) = (self.region.address()?, self.len() * size_of::<T>());
        let Some(context) = Device::open(self.device_id())?.context() else {
            // SAFETY: this is exclusive host memory, and every bit pattern is an element.
            unsafe { host_pointer(address).write_bytes(byte, bytes) };
            return Ok(());
        };
        context.wait_for(&|visit| self.region.visit_usages(Access::Write, visit))?;
        // SAFETY: as above, and no queued work conflicts.
        unsafe { context.fill(address, byte, bytes) }
    }
}

impl<'a, T: Element> From<&'a [T]> for Span<'a, T> {
    #[inline]
    fn from(values: &'a [T]) -> Self {
        Self { region: Region::borrowed(DeviceId::Cpu, values.as_ptr(), values.len()), borrow: PhantomData }
    }
}

impl<'a, T: Element> From<&'a mut [T]> for SpanMut<'a, T> {
    #[inline]
    fn from(values: &'a mut [T]) -> Self {
        Self { region: Region::borrowed(DeviceId::Cpu, values.as_mut_ptr(), values.len()), borrow: PhantomData }
    }
}

impl<'a, T: Element> From<SpanMut<'a, T>> for Span<'a, T> {
    #[inline]
    fn from(span: SpanMut<'a, T>) -> Self {
        Self { region: span.region, borrow: PhantomData }
    }
}

macro_rules! conversions {
    ($([$($generics:tt)*] $from:ty => $span:ident, $convert:expr;)*) => {$(
        impl<'a, T: Element, $($generics)*> From<$from> for $span<'a, T> {
            #[inline]
            fn from(source: $from) -> Self {
                $convert(source).into()
            }
        }
    )*};
}

conversions! {
    [] &'a Vec<T> => Span, Vec::as_slice;
    [] &'a mut Vec<T> => SpanMut, Vec::as_mut_slice;
    [const N: usize] &'a [T; N] => Span, <[T; N]>::as_slice;
    [const N: usize] &'a mut [T; N] => SpanMut, <[T; N]>::as_mut_slice;
    [] &'a Buffer<T> => Span, Buffer::span;
    [] &'a mut Buffer<T> => SpanMut, Buffer::span_mut;
    [] &'a SpanMut<'_, T> => Span, SpanMut::as_span;
    [] &'a mut SpanMut<'_, T> => SpanMut, SpanMut::reborrow;
}
