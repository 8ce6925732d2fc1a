//! Memory for packed operands and sums. Each thread keeps its own from call to call.

use std::cell::Cell;

use crate::{DeviceId, Error};

#[repr(align(64))]
struct CacheLine(#[expect(dead_code, reason = "it gives the size")] [u8; 64]);

thread_local!(static KEPT: Cell<Vec<CacheLine>> = const { Cell::new(Vec::new()) });

/// Uninitialised memory, which goes back to the thread when dropped.
pub struct Scratch(Vec<CacheLine>);

impl Scratch {
    /// Room for three arrays of these lengths and where each starts.
    #[inline(always)]
    pub fn of<T>(lengths: [usize; 3]) -> Result<(Self, [*mut T; 3]), Error> {
        let lines = lengths.map(|length| (length * size_of::<T>()).div_ceil(size_of::<CacheLine>()));
        let total = lines.iter().sum();
        let mut scratch = Self(KEPT.try_with(Cell::take).unwrap_or_default());
        if scratch.0.capacity() < total {
            scratch.0 = Vec::new();
            let bytes = (total * size_of::<CacheLine>()) as u128;
            scratch.0.try_reserve_exact(total).map_err(|_| Error::OutOfMemory { device: DeviceId::Cpu, bytes })?;
        }
        let first = scratch.0.as_mut_ptr();
        Ok((scratch, [0, lines[0], lines[0] + lines[1]].map(|line| first.wrapping_add(line).cast())))
    }
}

impl Drop for Scratch {
    #[inline(always)]
    fn drop(&mut self) {
        // A thread that is ending has nowhere to keep it.
        _ = KEPT.try_with(|kept| kept.set(std::mem::take(&mut self.0)));
    }
}
