//! Runs arithmetic instructions: fetches the operands, applies their modifiers, and writes the results.

use std::sync::Arc;

use crate::float::from_f16;
use crate::ops::{Inputs, Kind, Op, Outputs};
use crate::registers::{EXEC, File, Register, Row, SCC, VGPR};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Register(Register),
    Constant(u64),
}

impl Place {
    pub fn register(self) -> Option<Register> {
        if let Self::Register(register) = self { Some(register) } else { None }
    }

    /// The value of a scalar register or constant.
    pub fn scalar(self, file: &File) -> u64 {
        match self {
            Self::Register(register) => file.scalars[register].into(),
            Self::Constant(value) => value,
        }
    }
}

/// Some neighbouring bits of a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    pub shift: u32,
    pub bits: u32,
}

impl Field {
    pub const WHOLE: Self = Self { shift: 0, bits: 32 };

    pub fn half(high: bool) -> Self {
        Self { shift: 16 * u32::from(high), bits: 16 }
    }

    pub fn mask(self) -> u32 {
        u32::MAX >> (32 - self.bits) << self.shift
    }
}

/// How a field becomes a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extend {
    Zero,
    Sign,
    /// From f16 to f32.
    Float,
}

#[derive(Clone, Copy, Debug)]
pub struct Source {
    pub place: Place,
    pub kind: Kind,
    pub field: Field,
    pub extend: Extend,
    pub abs: bool,
    pub neg: bool,
}

impl Source {
    /// The vector register that holds the operand just as the operation wants it.
    #[inline(always)]
    fn ready(&self) -> Option<Register> {
        match self.place {
            Place::Register(register @ VGPR..) if self.field.bits == 32 && !self.abs && !self.neg => Some(register),
            _ => None,
        }
    }

    fn fetch(&self, file: &File, lanes: usize, [low, high]: &mut [Row; 2]) {
        let (low, high, wide) = (&mut low[..lanes], &mut high[..lanes], self.kind.bits() == 64);
        let mut broadcast = |value: u64| {
            low.fill(value as u32);
            if wide {
                high.fill((value >> 32) as u32);
            }
        };
        match self.place {
            Place::Register(register @ VGPR..) => {
                low.copy_from_slice(&file.row(register)[..lanes]);
                if wide {
                    high.copy_from_slice(&file.row(register + 1)[..lanes]);
                }
            }
            Place::Register(register) if self.kind == Kind::Flag => spread(file.pair(register), low),
            Place::Constant(mask) if self.kind == Kind::Flag => spread(mask, low),
            Place::Register(register) => broadcast(file.pair(register)),
            Place::Constant(value) => broadcast(value),
        }
        if self.field.bits != 32 {
            let (up, down) = (32 - self.field.shift - self.field.bits, 32 - self.field.bits);
            match self.extend {
                Extend::Zero => low.iter_mut().for_each(|word| *word = *word << up >> down),
                Extend::Sign => low.iter_mut().for_each(|word| *word = ((*word << up) as i32 >> down) as u32),
                Extend::Float => low.iter_mut().for_each(|word| *word = from_f16(*word << up >> down).to_bits()),
            }
        }
        if self.abs || self.neg {
            let sign = (self.kind.bits() - 1) % 32;
            let (keep, flip) = (!(u32::from(self.abs) << sign), u32::from(self.neg) << sign);
            if wide { high } else { low }.iter_mut().for_each(|word| *word = *word & keep ^ flip);
        }
    }
}

fn spread(mask: u64, lanes: &mut [u32]) {
    lanes.iter_mut().enumerate().for_each(|(lane, word)| *word = (mask >> lane) as u32 & 1);
}

#[derive(Clone, Copy, Debug)]
pub struct Destination {
    pub register: Register,
    pub wide: bool,
    pub field: Field,
    /// Whether the bits outside the field stay, or become zero.
    pub keeps_rest: bool,
}

/// One operation with its operands. A packed or dual instruction has two.
#[derive(Clone)]
pub struct Part {
    pub op: Arc<Op>,
    pub scalar: bool,
    pub sources: Vec<Source>,
    pub destination: Option<Destination>,
    /// Where the flag goes: SCC, or masks.
    pub flags: Vec<Register>,
}

/// Room for operands and results, kept between instructions.
pub struct Scratch {
    sources: [[Row; 2]; 3],
    results: [Outputs; 2],
}

impl Default for Scratch {
    fn default() -> Self {
        Self { sources: [[[0; 64]; 2]; 3], results: [[[0; 64]; 3]; 2] }
    }
}

/// Runs the parts of one instruction. All of them read before any writes.
pub fn execute(parts: &[Part], file: &mut File, scratch: &mut Scratch) {
    let exec = file.mask(EXEC);
    for (part, results) in parts.iter().zip(&mut scratch.results) {
        let lanes = if part.scalar { 1 } else { file.isa.lanes };
        let mut inputs: Inputs<'_> = [[&[0; 64]; 2]; 3];
        for ((source, room), input) in part.sources.iter().zip(&mut scratch.sources).zip(&mut inputs) {
            *input = if let Some(register) = source.ready() {
                [file.row(register), file.row(register + usize::from(source.kind.bits() == 64))]
            } else {
                source.fetch(file, lanes, room);
                room.each_ref()
            };
        }
        (part.op.run)(&inputs, results, lanes);
    }
    for (part, results) in parts.iter().zip(&scratch.results) {
        part.write(results, file, exec);
    }
}

impl Part {
    #[inline(always)]
    fn write(&self, [low, high, flags]: &Outputs, file: &mut File, exec: u64) {
        if let Some(Destination { register, wide, field, keeps_rest }) = self.destination {
            let (mask, rest) = (field.mask(), if keeps_rest { !field.mask() } else { 0 });
            for (register, row) in (register..).zip(&[low, high][..1 + usize::from(wide)]) {
                if register < VGPR {
                    file.scalars[register] = row[0];
                } else if field.bits == 32 {
                    file.update(register, exec, |lane, _| row[lane]);
                } else {
                    file.update(register, exec, |lane, old| old & rest | row[lane] << field.shift & mask);
                }
            }
        }
        for &register in &self.flags {
            if register == SCC {
                file.scalars[SCC] = flags[0];
            } else {
                let mask = flags[..file.isa.lanes].iter().rev().fold(0, |mask, &flag| mask << 1 | u64::from(flag));
                file.set_mask(register, mask & exec);
            }
        }
    }
}
