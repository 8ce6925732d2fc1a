//! The matrix instructions, MFMA and WMMA, and where they keep each element.

use crate::float::{F8, from_bf16, from_f16};
use crate::registers::{File, Register};
use crate::simd::vectorised;
use crate::{Fault, Isa};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Element {
    F64,
    F32,
    F16,
    Bf16,
    I8,
    F8(F8),
}

impl Element {
    fn named(name: &str, isa: Isa) -> Option<Self> {
        Some(match name {
            "f64" => Self::F64,
            "f32" => Self::F32,
            "f16" => Self::F16,
            "bf16" => Self::Bf16,
            "i8" | "iu8" => Self::I8,
            _ => Self::F8(F8::named(name, isa.fnuz())?),
        })
    }

    fn bits(self) -> usize {
        match self {
            Self::F64 => 64,
            Self::F32 => 32,
            Self::F16 | Self::Bf16 => 16,
            Self::I8 | Self::F8(_) => 8,
        }
    }
}

/// Where an element lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    /// Its lane.
    pub lane: usize,
    /// Its first bit, counted through the lane's registers of that operand.
    pub bit: usize,
}

/// One matrix instruction: D = A B + C, where D is square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    isa: Isa,
    inputs: [Element; 2],
    /// The rows and columns of D.
    pub side: usize,
    /// The columns of A and rows of B.
    pub depth: usize,
    /// The number of independent products.
    pub blocks: usize,
}

/// The most elements in any operand.
const MOST: usize = 2048;

impl Shape {
    /// Reads a mnemonic such as `v_mfma_f32_32x32x8f16`, `v_mfma_f32_16x16x1_4b_f32` or `v_wmma_i32_16x16x16_iu8`.
    pub fn parse(mnemonic: &str, isa: Isa) -> Option<Self> {
        let rest = mnemonic.strip_prefix(if isa.major() < 0x10 { "v_mfma_" } else { "v_wmma_" })?;
        let (output, rest) = rest.split_once('_')?;
        let [side, _, rest] = rest.splitn(3, 'x').collect::<Vec<_>>()[..] else { return None };
        let (depth, rest) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit())?);
        let (side, depth): (usize, usize) = (side.parse().ok()?, depth.parse().ok()?);
        let mut names = rest.split('_').filter(|word| word.starts_with(char::is_alphabetic));
        let a = names.next()?;
        let inputs = [Element::named(a, isa)?, Element::named(names.next().unwrap_or(a), isa)?];
        // The older names do not give the number of blocks: it is what fills the lanes.
        let least_per_lane = match inputs[0] {
            Element::F64 | Element::F32 => 1,
            Element::Bf16 if isa.gfx < 0x942 && !rest.ends_with("_1k") => 2,
            _ => 4,
        };
        let blocks = (isa.lanes * least_per_lane / (side * depth)).max(1);
        let known = matches!(output, "f32" | "f64" | "i32") && side >= 16 && (isa.gfx < 0x1200 || isa.lanes == 32);
        known.then_some(Self { isa, inputs, side, depth, blocks })
    }

    /// Where `A[row][k]` lies, and likewise `B[k][row]`. On gfx11 every 16th lane after it must hold the same.
    #[inline(always)]
    pub fn input(&self, block: usize, row: usize, k: usize) -> Slot {
        let bits = self.inputs[0].bits();
        let (group, place) = match self.isa.major() {
            0x11 => (0, k),
            0x12 => {
                let run = 64 / bits;
                (k / run % 2, k / run / 2 * run + k % run)
            }
            _ => {
                let run = self.depth * self.side * self.blocks / 64;
                (k / run * self.blocks + block, k % run)
            }
        };
        Slot { lane: group * self.side + row, bit: place * bits }
    }

    /// Where `D[row][column]` lies, and likewise C.
    #[inline(always)]
    pub fn output(&self, block: usize, row: usize, column: usize) -> Slot {
        let (groups, bits) = (self.isa.lanes / self.side, self.inputs[0].bits().max(32));
        let run = match self.isa.major() {
            0x11 => 1,
            0x12 => 8,
            _ if bits == 64 => 1,
            _ => 4,
        };
        let place = block * self.side / groups + row / run / groups * run + row % run;
        Slot { lane: row / run % groups * self.side + column, bit: place * bits }
    }

    /// The registers that A (or B) and that D take.
    pub(crate) fn registers(&self) -> [usize; 2] {
        let last = self.blocks - 1;
        let (input, output) = (self.input(last, 0, self.depth - 1), self.output(last, self.side - 1, 0));
        [input.bit + self.inputs[0].bits(), output.bit + self.inputs[0].bits().max(32)].map(|bits| bits / 32)
    }
}

/// A matrix instruction with its operands.
pub(crate) struct Multiply {
    pub shape: Shape,
    pub a: Register,
    pub b: Register,
    /// C, or nothing for zeros.
    pub c: Option<Register>,
    pub d: Register,
}

impl Multiply {
    pub fn check(&self, file: &File, exec: u64) -> Result<(), Fault> {
        if exec != file.isa.all_lanes() {
            return Err(Fault::Rule("a matrix instruction ran with some lanes off"));
        }
        let inputs = [self.a, self.b].into_iter().flat_map(|first| (first..).take(self.shape.registers()[0]));
        let repeats = |register| file.row(register)[16..file.isa.lanes] == file.row(register)[..file.isa.lanes - 16];
        if file.isa.major() == 0x11 && !inputs.into_iter().all(repeats) {
            return Err(Fault::Rule("WMMA's inputs differ between the halves of the wave"));
        }
        Ok(())
    }

    pub fn execute(&self, file: &mut File, room: &mut Vec<f64>) {
        room.resize(3 * MOST, 0.0);
        vectorised(
            #[inline(always)]
            || if self.shape.side == 16 { self.sized::<16>(file, room) } else { self.sized::<32>(file, room) },
        );
    }

    /// Sums in f64, which holds every product of the narrower types exactly. A row's elements lie in neighbouring lanes.
    #[inline(always)]
    fn sized<const SIDE: usize>(&self, file: &mut File, room: &mut [f64]) {
        let Shape { inputs, depth, blocks, .. } = self.shape;
        let (a, rest) = room.as_chunks_mut::<SIDE>().0.split_at_mut(depth);
        let (b, sums) = rest.split_at_mut(depth);
        for block in 0..blocks {
            for k in 0..depth {
                let slot = self.shape.input(block, 0, k);
                a[k] = gather(file, self.a, slot, inputs[0]);
                b[k] = gather(file, self.b, slot, inputs[1]);
            }
            for row in 0..SIDE {
                let mut sum =
                    self.c.map_or([0.0; SIDE], |c| self.accumulators(file, c, self.shape.output(block, row, 0)));
                for (a, b) in a.iter().zip(&*b) {
                    (0..SIDE).for_each(|column| sum[column] = a[row].mul_add(b[column], sum[column]));
                }
                sums[block * SIDE + row] = sum;
            }
        }
        for (at, sum) in sums[..blocks * SIDE].iter().enumerate() {
            let Slot { lane, bit } = self.shape.output(at / SIDE, at % SIDE, 0);
            let mut put = |word: usize, words: [u32; SIDE]| {
                file.row_mut(self.d + bit / 32 + word)[lane..][..SIDE].copy_from_slice(&words)
            };
            match inputs[0] {
                Element::F64 => (0..2).for_each(|word| put(word, sum.map(|sum| (sum.to_bits() >> (32 * word)) as u32))),
                Element::I8 => put(0, sum.map(|sum| sum as i64 as u32)),
                _ => put(0, sum.map(|sum| (sum as f32).to_bits())),
            }
        }
    }

    #[inline(always)]
    fn accumulators<const SIDE: usize>(&self, file: &File, first: Register, slot: Slot) -> [f64; SIDE] {
        match self.shape.inputs[0] {
            Element::F64 => gather(file, first, slot, Element::F64),
            Element::I8 => std::array::from_fn(|at| (file.row(first + slot.bit / 32)[slot.lane + at] as i32).into()),
            _ => gather(file, first, slot, Element::F32),
        }
    }
}

/// The elements at `slot` and in the lanes after it.
#[inline(always)]
fn gather<const SIDE: usize>(file: &File, first: Register, Slot { lane, bit }: Slot, element: Element) -> [f64; SIDE] {
    let words = |word: usize| &file.row(first + bit / 32 + word)[lane..][..SIDE];
    let (low, shift, mut values) = (words(0), bit % 32, [0.0; SIDE]);
    let pairs = values.iter_mut().zip(low);
    match element {
        Element::F64 => {
            pairs
                .zip(words(1))
                .for_each(|((value, &low), &high)| *value = f64::from_bits(u64::from(high) << 32 | u64::from(low)));
        }
        Element::F32 => pairs.for_each(|(value, &word)| *value = f32::from_bits(word).into()),
        Element::F16 => pairs.for_each(|(value, word)| *value = from_f16(word >> shift).into()),
        Element::Bf16 => pairs.for_each(|(value, word)| *value = from_bf16(word >> shift).into()),
        Element::I8 => pairs.for_each(|(value, word)| *value = ((word >> shift) as i8).into()),
        Element::F8(format) => pairs.for_each(|(value, word)| *value = format.widen(word >> shift).into()),
    }
    values
}
