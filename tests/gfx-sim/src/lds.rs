//! A block's shared memory, and the detection of races in it.
//!
//! Between two barriers the waves run one after another. Each byte remembers whether the running wave, and whether an
//! earlier one, has read or written it since the last barrier.

use crate::Fault;

const READ: u8 = 1;
const WRITTEN: u8 = 2;
const READ_BY_OTHERS: u8 = READ << 2;
const WRITTEN_BY_OTHERS: u8 = WRITTEN << 2;
const UNDEFINED: u8 = 16;

pub struct Lds {
    data: Vec<u8>,
    marks: Vec<u8>,
}

impl Lds {
    pub fn new(bytes: usize) -> Self {
        Self { data: vec![0xff; bytes], marks: vec![UNDEFINED; bytes] }
    }

    pub fn next_wave(&mut self) {
        self.marks.iter_mut().for_each(|mark| *mark = *mark & !(READ | WRITTEN) | (*mark & (READ | WRITTEN)) << 2);
    }

    pub fn barrier(&mut self) {
        self.marks.iter_mut().for_each(|mark| *mark &= UNDEFINED);
    }

    /// The bytes at `address` in each of the two worlds (see `registers`).
    #[inline(always)]
    pub fn read<const N: usize>(&mut self, address: u64) -> Result<[[u8; N]; 2], Fault> {
        let (data, marks) = self.cells::<N>(address)?;
        let seen = union(marks);
        *marks = marks.map(|mark| mark | READ);
        if seen & (WRITTEN_BY_OTHERS | UNDEFINED) == 0 {
            return Ok([*data; 2]);
        }
        if seen & WRITTEN_BY_OTHERS != 0 {
            return Err(Fault::Race(address));
        }
        Ok([*data, std::array::from_fn(|at| if marks[at] & UNDEFINED == 0 { data[at] } else { !data[at] })])
    }

    #[inline(always)]
    pub fn write<const N: usize>(&mut self, address: u64, [value, other]: [[u8; N]; 2]) -> Result<(), Fault> {
        let (data, marks) = self.cells::<N>(address)?;
        if union(marks) & (READ_BY_OTHERS | WRITTEN_BY_OTHERS) != 0 {
            return Err(Fault::Race(address));
        }
        *data = value;
        *marks = std::array::from_fn(|at| WRITTEN | if value[at] == other[at] { 0 } else { UNDEFINED });
        Ok(())
    }

    #[inline(always)]
    fn cells<const N: usize>(&mut self, address: u64) -> Result<(&mut [u8; N], &mut [u8; N]), Fault> {
        fn chunk<const N: usize>(bytes: &mut [u8], address: u64) -> Option<&mut [u8; N]> {
            bytes.get_mut(address as usize..)?.first_chunk_mut()
        }
        chunk(&mut self.data, address).zip(chunk(&mut self.marks, address)).ok_or(Fault::LdsOutOfBounds(address))
    }
}

/// Every mark that any of the bytes has.
#[inline(always)]
fn union<const N: usize>(marks: &[u8; N]) -> u8 {
    let mut padded = [0; 16];
    padded[..N].copy_from_slice(marks);
    let wide = u128::from_le_bytes(padded);
    [32, 16, 8].iter().fold(wide as u64 | (wide >> 64) as u64, |all, shift| all | all >> shift) as u8
}
