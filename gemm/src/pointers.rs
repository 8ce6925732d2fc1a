//! Batches whose matrices lie anywhere: an array of their addresses, in the device's memory.

use std::fmt;
use std::marker::PhantomData;
use std::ptr;

use crate::buffer::Storage;
use crate::gpu::{Access, Usage};
use crate::region::{Origin, Region};
use crate::{Device, DeviceId, Element, Error, Span, SpanMut};

pub(crate) struct Table<'a> {
    /// The array, unless it is the caller's.
    storage: Option<Storage>,
    address: u64,
    device: DeviceId,
    pub count: usize,
    /// The fewest elements behind a pointer.
    len: usize,
    /// All the addresses, or-ed together.
    pub address_bits: u64,
    /// The records of the buffers pointed into, each once.
    pub targets: Vec<&'a Usage>,
}

impl<'a> Table<'a> {
    fn new(device: &Device, regions: impl Iterator<Item = Region<'a>>) -> Result<Self, Error> {
        let (mut addresses, mut targets, mut shortest) = (Vec::new(), Vec::new(), None::<usize>);
        for region in regions {
            if region.device != device.id() {
                let (found, expected) = (region.device, device.id());
                return Err(Error::WrongDevice { what: "a matrix of the batch", found, expected });
            }
            addresses.push(region.address()?);
            region.visit_usages(Access::Read, |usage, _| targets.push(usage));
            shortest = Some(shortest.map_or(region.len, |len| len.min(region.len)));
        }
        targets.sort_unstable_by_key(|&usage| ptr::from_ref(usage));
        targets.dedup_by_key(|usage| ptr::from_ref(*usage));

        let count = addresses.len();
        let storage = Storage::new(device, count, size_of::<u64>())?;
        let address_bits = addresses.iter().fold(0, |bits, address| bits | address);
        #[cfg(feature = "opencl")]
        if device.stream.is_opencl() {
            crate::gpu::opencl::memory::link(storage.address, &mut addresses)?;
        }
        let source = Region::borrowed(DeviceId::Cpu, addresses.as_ptr(), count);
        // SAFETY: both hold `count` addresses, and nothing else knows of the storage yet.
        unsafe { storage.region(count).copy_from(&source, size_of_val(&addresses[..])) }?;
        let (address, len) = (storage.address, shortest.unwrap_or(0));
        Ok(Self { storage: Some(storage), address, device: device.id(), count, len, address_bits, targets })
    }

    fn foreign<P>(device: &Device, array: *const P, count: usize, len: usize, alignment: usize) -> Self {
        let (address, address_bits) = (array.expose_provenance() as u64, alignment.max(1) as u64);
        Self { storage: None, address, device: device.id(), count, len, address_bits, targets: Vec::new() }
    }

    /// Whether it is an array of the caller's on an OpenCL device, where nothing says which buffer it leads into.
    pub fn leads_nowhere(&self) -> bool {
        cfg!(feature = "opencl") && self.storage.is_none() && matches!(self.device, DeviceId::OpenCl(_))
    }

    pub fn usage(&self) -> Option<&Usage> {
        self.storage.as_ref()?.usage()
    }

    fn region(&self) -> Region<'_> {
        Region { base: self.address, offset: 0, len: self.len, device: self.device, origin: Origin::Pointers(self) }
    }
}

/// The addresses of a batch of matrices to read. A reference to it is the source of a view.
pub struct Pointers<'a, T> {
    table: Table<'a>,
    borrow: PhantomData<&'a [T]>,
}

/// The addresses of a batch of matrices to write, none overlapping another. A mutable reference to it is the source of
/// a view.
pub struct PointersMut<'a, T> {
    table: Table<'a>,
    borrow: PhantomData<&'a mut [T]>,
}

macro_rules! pointers {
    ($pointers:ident, $span:ident, $raw:ty, $($mutable:ident)?) => {
        impl<'a, T: Element> $pointers<'a, T> {
            /// Uploads the address of each span. All must be on `device`, and a view must fit the shortest. In OpenCL
            /// they must all lie in one buffer.
            pub fn new<S: Into<$span<'a, T>>>(device: &Device, spans: impl IntoIterator<Item = S>) -> Result<Self, Error> {
                let table = Table::new(device, spans.into_iter().map(|span| span.into().region))?;
                Ok(Self { table, borrow: PhantomData })
            }

            /// Wraps an array of `count` pointers that something else built. Each is a multiple of `alignment` bytes:
            /// with 16 the fastest kernels can run, and a GPU needs at least `size_of::<T>()`. OpenCL refuses such an array.
            ///
            /// # Safety
            /// `device` must be able to read the array until the work queued on it has finished, and each pointer must
            #[doc = concat!("be that aligned and fit for [`", stringify!($span), "::from_raw`] with `len` elements.")]
            pub unsafe fn from_raw(device: &Device, array: *const $raw, count: usize, len: usize, alignment: usize) -> Self {
                const { assert!(size_of::<$raw>() == 8, "kernels read 64-bit pointers") };
                Self { table: Table::foreign(device, array, count, len, alignment), borrow: PhantomData }
            }

            /// The number of matrices.
            pub fn count(&self) -> usize {
                self.table.count
            }
        }

        impl<'a, T: Element> From<&'a $($mutable)? $pointers<'_, T>> for $span<'a, T> {
            fn from(pointers: &'a $($mutable)? $pointers<'_, T>) -> Self {
                // SAFETY: the table holds borrows of this kind, and stays borrowed in the same way.
                unsafe { Self::new(pointers.table.region()) }
            }
        }

        impl<T: Element> fmt::Debug for $pointers<'_, T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let Table { count, len, device, .. } = self.table;
                write!(f, "{}({count} to {len} {} each on {device})", stringify!($pointers), T::TYPE)
            }
        }
    };
}

pointers!(Pointers, Span, *const T,);
pointers!(PointersMut, SpanMut, *mut T, mut);
