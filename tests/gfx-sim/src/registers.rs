//! A wave's registers, and the tracking of values that were never written.
//!
//! Compiled code often computes with the unwritten half of a register and then drops the result, so reading one is no
//! fault. Instead a wave lives in two worlds: in the first, unwritten bits are ones, and in the second zeros. A value
//! on which the worlds disagree is undefined. An instruction runs in the second world only if it touches such a value.

use crate::Isa;

/// One vector register.
pub type Row = [u32; 64];

/// A register's number: the scalar ones, then from [`VGPR`] the vector ones, then from [`AGPR`] the accumulators.
pub type Register = usize;

pub const FLAT_SCRATCH: Register = 102;
pub const VCC: Register = 106;
pub const TTMP: Register = 108;
pub const M0: Register = 124;
pub const EXEC: Register = 126;
pub const SCC: Register = 128;
/// A pair that takes what is written to `null`.
pub const DISCARD: Register = 130;
pub const VGPR: Register = 134;
pub const AGPR: Register = VGPR + 256;

/// The registers in one world.
pub struct File {
    pub isa: Isa,
    pub scalars: [u32; VGPR],
    rows: Vec<Row>,
}

impl File {
    fn filled(isa: Isa, registers: Register, fill: u32) -> Self {
        let mut scalars = [fill; VGPR];
        scalars[SCC] &= 1;
        Self { isa, scalars, rows: vec![[fill; 64]; registers - VGPR] }
    }

    #[inline(always)]
    pub fn row(&self, register: Register) -> &Row {
        &self.rows[register - VGPR]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, register: Register) -> &mut Row {
        &mut self.rows[register - VGPR]
    }

    /// The lanes of a vector register, or the one word of a scalar.
    fn words(&mut self, register: Register) -> &mut [u32] {
        let lanes = self.isa.lanes;
        if register < VGPR {
            std::slice::from_mut(&mut self.scalars[register])
        } else {
            &mut self.row_mut(register)[..lanes]
        }
    }

    pub fn pair(&self, register: Register) -> u64 {
        u64::from(self.scalars[register]) | u64::from(self.scalars[register + 1]) << 32
    }

    pub fn set_pair(&mut self, register: Register, value: u64) {
        self.scalars[register..register + 2].copy_from_slice(&[value as u32, (value >> 32) as u32]);
    }

    /// A bit for each lane, from one or two scalar registers.
    pub fn mask(&self, register: Register) -> u64 {
        self.pair(register) & self.isa.all_lanes()
    }

    pub fn set_mask(&mut self, register: Register, mask: u64) {
        self.set_pair(register, self.pair(register) & !self.isa.all_lanes() | mask);
    }

    /// Replaces each lane that is on in `exec` with `update(lane, old)`.
    #[inline(always)]
    pub fn update(&mut self, register: Register, exec: u64, update: impl Fn(usize, u32) -> u32) {
        let (lanes, all) = (self.isa.lanes.min(64), exec == self.isa.all_lanes());
        let row = self.row_mut(register);
        if all {
            (0..lanes).for_each(|lane| row[lane] = update(lane, row[lane]));
        } else {
            lanes_of(exec).for_each(|lane| row[lane] = update(lane, row[lane]));
        }
    }
}

/// The lanes that are on in a mask.
#[inline(always)]
pub fn lanes_of(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then(|| mask.trailing_zeros() as usize % 64);
        mask &= mask.wrapping_sub(1);
        lane
    })
}

/// The registers in both worlds.
pub struct Worlds {
    pub first: File,
    /// Up to date only where `disagree` is set.
    second: File,
    disagree: Vec<bool>,
}

impl Worlds {
    /// Registers below `registers`, none of them written.
    pub fn new(isa: Isa, registers: Register) -> Self {
        Self {
            first: File::filled(isa, registers, !0),
            second: File::filled(isa, registers, 0),
            disagree: vec![true; registers],
        }
    }

    pub fn define(&mut self, register: Register, value: impl Fn(usize) -> u32) {
        self.first.words(register).iter_mut().enumerate().for_each(|(lane, word)| *word = value(lane));
        self.disagree[register] = false;
    }

    #[inline(always)]
    pub fn disagree_on(&self, registers: &[Register]) -> bool {
        registers.iter().any(|&register| self.disagree[register])
    }

    /// The second world, with `touched` brought up to date, if it may differ from the first there or if `forced`.
    #[inline(always)]
    pub fn both(&mut self, touched: &[Register], forced: bool) -> (&mut File, Option<&mut File>) {
        if !forced && !self.disagree_on(touched) {
            return (&mut self.first, None);
        }
        for &register in touched.iter().filter(|&&register| !self.disagree[register]) {
            self.second.words(register).copy_from_slice(self.first.words(register));
        }
        (&mut self.first, Some(&mut self.second))
    }

    /// Runs `step`, which uses only `touched`, in each world that needs it. It is told which: 0 or 1.
    #[inline(always)]
    pub fn apply(&mut self, touched: &[Register], forced: bool, mut step: impl FnMut(&mut File, usize)) {
        let (first, second) = self.both(touched, forced);
        step(first, 0);
        if let Some(second) = second {
            step(second, 1);
            for &register in touched {
                self.disagree[register] = self.first.words(register) != self.second.words(register);
            }
        }
    }

    /// What `look` sees of `touched`, unless the worlds disagree on it.
    #[inline(always)]
    pub fn agreed<T: PartialEq>(&mut self, touched: &[Register], look: impl Fn(&File) -> T) -> Option<T> {
        let (first, second) = self.both(touched, false);
        let seen = look(first);
        second.is_none_or(|second| look(second) == seen).then_some(seen)
    }
}
