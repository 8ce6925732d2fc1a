//! What one block may use on a device that its target does not describe.

use super::{Atom, Block, Family, KernelConfig, KernelRefusal, Step, TiledShape};
use crate::Chip;

/// The largest work-group and the most local memory of an OpenCL device. Other targets imply theirs.
///
/// It is one byte, so that a [`Problem`](crate::Problem) is no larger for it. Work-groups are rounded down to a power of
/// two, and local memory to a multiple of 2 KiB.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Limits(u8);

impl Limits {
    /// Every kernel of the target fits.
    pub const NONE: Self = Self(0);

    /// Only kernels whose work-items share nothing fit.
    pub const LEAST: Self = Self::new(1, 0);

    const MOST_THREADS: u32 = 4 * Chip::MAX_THREADS;
    const UNIT_BYTES: u64 = 2048;
    const MOST_UNITS: u64 = 31;

    /// From `CL_DEVICE_MAX_WORK_GROUP_SIZE` and `CL_DEVICE_LOCAL_MEM_SIZE`.
    pub const fn new(work_group: u64, local_bytes: u64) -> Self {
        let halvings = (Self::MOST_THREADS as u64).div_ceil(if work_group < 32 { 32 } else { work_group });
        let units = match local_bytes / Self::UNIT_BYTES {
            // The top value stands for all that a kernel can ask.
            Self::MOST_UNITS => Self::MOST_UNITS - 1,
            units => units,
        };
        Self((halvings.next_power_of_two().ilog2() as u8) << 5 | Self::MOST_UNITS.saturating_sub(units) as u8)
    }

    const fn admits(self, block: Block) -> Result<(), KernelRefusal> {
        let (threads, missing_units) = (Self::MOST_THREADS >> (self.0 >> 5), self.0 as u64 & Self::MOST_UNITS);
        if block.threads > threads {
            Err(KernelRefusal::WorkGroup(block.threads))
        } else if missing_units > 0 && block.shared_bytes as u64 > (Self::MOST_UNITS - missing_units) * Self::UNIT_BYTES
        {
            Err(KernelRefusal::LocalMemory(block.shared_bytes))
        } else {
            Ok(())
        }
    }

    /// Whether an OpenCL kernel fits and, if it `reduces`, the helper that sums the parts of k.
    #[inline(always)]
    pub const fn admit(self, config: &KernelConfig, reduces: bool) -> Result<(), KernelRefusal> {
        if self.0 == Self::NONE.0 { Ok(()) } else { self.admit_slowly(config, reduces) }
    }

    #[inline(never)]
    const fn admit_slowly(self, config: &KernelConfig, reduces: bool) -> Result<(), KernelRefusal> {
        if reduces && let Err(refusal) = self.admits(Block::of_reduce(config.input.accumulator())) {
            return Err(refusal);
        }
        // The other kernels' work-items share nothing, so groups of any size serve.
        if !(config.family.is(Family::Tiled) && config.step.is(Step::Fma)) {
            return Ok(());
        }
        let chip = &Chip::OPENCL;
        let shape = TiledShape::of(config, Atom::per_lane(config.input.accumulator(), 1, chip), chip);
        self.admits(Block { threads: shape.threads, shared_bytes: shape.shared_bytes })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn limits_never_admit_more_than_the_device_has_and_lose_little() {
        for threads in [64, 128, 256, 1024] {
            for (has, fits) in [(1, false), (threads - 1, false), (threads, true), (threads + 1, true), (!0, true)] {
                let admitted = Limits::new(has.into(), 0).admits(Block { threads, shared_bytes: 0 });
                assert_eq!(admitted.is_ok(), fits, "{threads} of {has}");
            }
        }
        for has in (0..70_000u32).step_by(256) {
            let admits = |shared_bytes| Limits::new(64, has.into()).admits(Block { threads: 64, shared_bytes }).is_ok();
            assert!(
                admits(has.saturating_sub(4096)) && (has >= Chip::OPENCL.shared_bytes || !admits(has + 1)),
                "{has}"
            );
            assert!(admits(has) || has % 16384 != 0, "{has}");
        }
    }
}
