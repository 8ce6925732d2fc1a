//! A device's global memory.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::Fault;

/// Allocations with wide gaps between them. No address is used twice, even by two `Memory` values.
#[derive(Default)]
pub struct Memory {
    allocations: BTreeMap<u64, Vec<u8>>,
}

impl Memory {
    /// Larger allocations start as zeros, so that the pages nobody touches cost nothing.
    const MOST_POISONED: usize = 64 << 20;

    /// Allocates `bytes`, aligned to 256. They start as NaN.
    pub fn allocate(&mut self, bytes: usize) -> u64 {
        self.adopt(vec![if bytes <= Self::MOST_POISONED { 0xff } else { 0 }; bytes])
    }

    /// Makes an allocation of `content`.
    pub fn adopt(&mut self, content: Vec<u8>) -> u64 {
        // Each allocation straddles a multiple of 4 GiB, so a lost carry in an address shows at any size.
        static NEXT_BOUNDARY: AtomicU64 = AtomicU64::new(1);
        let size = content.len() as u64;
        let boundary = NEXT_BOUNDARY.fetch_add((size >> 32) + 2, Ordering::Relaxed) << 32;
        let address = boundary - u64::from(size as u32 / 512 * 256);
        self.allocations.insert(address, content);
        address
    }

    /// Frees the allocation that starts at `address`, and says whether there was one.
    pub fn free(&mut self, address: u64) -> bool {
        self.allocations.remove(&address).is_some()
    }

    /// The sizes of the live allocations.
    pub fn sizes(&self) -> impl Iterator<Item = usize> {
        self.allocations.values().map(Vec::len)
    }

    /// The bytes at `address`, which must lie in one allocation.
    pub fn bytes(&mut self, address: u64, bytes: usize) -> Result<&mut [u8], Fault> {
        let (start, content) = self.around(address);
        within(content, start, address, bytes)
    }

    /// The start and content of the only allocation that could hold `address`.
    pub(crate) fn around(&mut self, address: u64) -> (u64, &mut [u8]) {
        self.allocations.range_mut(..=address).next_back().map_or((0, &mut []), |(start, content)| (*start, content))
    }
}

/// The bytes at `address` in an allocation that begins at `start`.
#[inline(always)]
pub(crate) fn within(content: &mut [u8], start: u64, address: u64, bytes: usize) -> Result<&mut [u8], Fault> {
    let rest = content.get_mut(address.wrapping_sub(start) as usize..);
    rest.and_then(|rest| rest.get_mut(..bytes)).ok_or(Fault::OutOfBounds { address, bytes })
}
