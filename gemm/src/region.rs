//! Where borrowed elements are, and which buffers record their use.

use std::ops::{Bound, RangeBounds};
use std::ptr;

use crate::buffer::Storage;
use crate::call::Operand;
use crate::gpu::{Access, Usage};
use crate::pointers::Table;
use crate::{Device, DeviceId, Error};

/// A span with its type erased.
#[derive(Clone, Copy)]
pub(crate) struct Region<'a> {
    /// The address of the allocation or, for a pointer array, of the array.
    pub base: u64,
    /// Bytes from there, or from each pointer, to the first element.
    pub offset: u64,
    /// The elements there, or behind each pointer.
    pub len: usize,
    pub device: DeviceId,
    pub origin: Origin<'a>,
}

#[derive(Clone, Copy)]
pub(crate) enum Origin<'a> {
    /// A host slice or a foreign pointer: nothing records its use.
    Borrowed,
    Buffer(&'a Storage),
    Pointers(&'a Table<'a>),
}

impl<'a> Region<'a> {
    #[inline]
    pub fn borrowed<T>(device: DeviceId, start: *const T, len: usize) -> Self {
        Self { base: start.expose_provenance() as u64, offset: 0, len, device, origin: Origin::Borrowed }
    }

    /// The number of pointers, if this is an array of them.
    #[inline]
    pub fn pointer_count(&self) -> Option<usize> {
        if let Origin::Pointers(table) = self.origin { Some(table.count) } else { None }
    }

    /// The first element's addresses in all the matrices, or-ed together.
    #[inline]
    pub fn address_bits(&self) -> u64 {
        match self.origin {
            Origin::Pointers(table) => table.address_bits | self.offset,
            _ => self.base.wrapping_add(self.offset),
        }
    }

    #[inline]
    pub fn operand(&self) -> Operand {
        Operand { base: self.base, offset: self.offset, indirect: self.pointer_count().is_some() }
    }

    /// The first element's address. A pointer array has none.
    pub fn address(&self) -> Result<u64, Error> {
        match self.origin {
            Origin::Pointers(_) => Err(Error::Unsupported("an array of pointers can only be an operand of a GEMM")),
            _ => Ok(self.base + self.offset),
        }
    }

    /// Shows the records of the buffers that such an access touches.
    #[inline]
    pub fn visit_usages(&self, access: Access, mut visit: impl FnMut(&'a Usage, Access)) {
        let (own, own_access, pointed_to) = match self.origin {
            Origin::Borrowed => return,
            Origin::Buffer(storage) => (storage.usage(), access, &[][..]),
            Origin::Pointers(table) => (table.usage(), Access::Read, &table.targets[..]),
        };
        own.into_iter().for_each(|usage| visit(usage, own_access));
        pointed_to.iter().for_each(|usage| visit(usage, access));
    }

    pub fn slice<T>(self, range: impl RangeBounds<usize>) -> Result<Self, Error> {
        let start = match range.start_bound() {
            Bound::Included(&start) => start,
            Bound::Excluded(&start) => start.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let end = match range.end_bound() {
            Bound::Included(&end) => end.saturating_add(1),
            Bound::Excluded(&end) => end,
            Bound::Unbounded => self.len,
        };
        if start > end || end > self.len {
            return Err(Error::Range { start, end, len: self.len });
        }
        Ok(self.part::<T>(start, end - start))
    }

    pub fn part<T>(self, start: usize, len: usize) -> Self {
        Self { offset: self.offset + (start * size_of::<T>()) as u64, len, ..self }
    }

    pub fn chunks<T>(self, len: usize) -> impl ExactSizeIterator<Item = Self> {
        (0..self.len.checked_div(len).unwrap_or(0)).map(move |index| self.part::<T>(index * len, len))
    }

    pub fn cast<T, U>(self) -> Result<Self, Error> {
        if !self.address_bits().is_multiple_of(size_of::<U>() as u64) {
            return Err(Error::Unsupported("the span's address is not a multiple of the new element's size"));
        }
        Ok(Self { len: self.len * size_of::<T>() / size_of::<U>(), ..self })
    }

    /// Copies `bytes` here from `source`, after the work that conflicts.
    ///
    /// # Safety
    /// Both must be that long, and this region must be exclusively borrowed.
    pub unsafe fn copy_from(&self, source: &Region<'_>, bytes: usize) -> Result<(), Error> {
        let (to, from) = (self.address()?, source.address()?);
        let gpu = if self.device == DeviceId::Cpu { source.device } else { self.device };
        if ![gpu, DeviceId::Cpu].contains(&source.device) {
            return Err(Error::Unsupported("a copy between two GPUs must go through the host: use `to_vec`"));
        }
        let Some(context) = Device::open(gpu)?.context() else {
            // SAFETY: both are host memory of this length, and an exclusive borrow overlaps no other.
            unsafe { ptr::copy_nonoverlapping(host_pointer(from), host_pointer(to), bytes) };
            return Ok(());
        };
        context.wait_for(&|visit| {
            self.visit_usages(Access::Write, &mut *visit);
            source.visit_usages(Access::Read, visit);
        })?;
        // SAFETY: as above, and no queued work conflicts.
        unsafe { context.copy((self.device, to), (source.device, from), bytes) }
    }
}

pub(crate) fn host_pointer(address: u64) -> *mut u8 {
    ptr::with_exposed_provenance_mut(address as usize)
}
