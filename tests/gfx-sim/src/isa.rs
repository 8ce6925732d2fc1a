//! The differences between chips that change what an instruction means.

/// A chip and the size of its waves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Isa {
    /// The digits of its name, read as hexadecimal.
    pub gfx: u16,
    /// The lanes of a wave: 32 or 64.
    pub lanes: usize,
}

impl Isa {
    /// The generation: 0x8, 0x9, 0x10, 0x11 or 0x12.
    pub(crate) fn major(self) -> u16 {
        self.gfx >> 8
    }

    /// Chips with ECC in their registers cannot write half of one from memory.
    pub(crate) fn half_loads_clear_the_rest(self) -> bool {
        matches!(self.gfx, 0x906 | 0x908 | 0x90a | 0x942 | 0x950)
    }

    /// Whether a thread's three indices share v0.
    pub(crate) fn packs_thread_ids(self) -> bool {
        matches!(self.gfx, 0x90a | 0x942 | 0x950 | 0x1100..)
    }

    /// Whether the 8-bit floats are the `fnuz` kind rather than OCP's.
    pub(crate) fn fnuz(self) -> bool {
        self.gfx == 0x942
    }

    /// The mask with every lane on.
    pub(crate) fn all_lanes(self) -> u64 {
        u64::MAX >> (64 - self.lanes)
    }
}
