//! The multiply steps: which lane reads what, and which sums it holds.
//!
//! The order of k within a step does not matter so long as A and B agree. So every lane reads whole runs of 16 bytes,
//! whatever order the instruction's own layout suggests.

use static_gemm_core::Type;
use static_gemm_core::kernel::{Atom, Step};

use super::amd;
use crate::builder::{Builder, Space, Val};
use crate::bytes::Bytes;
use crate::isa::nvidia;
use crate::number::{Number, decode, from_parts, parts};

/// The cells of A or B that a lane gives to one atom.
pub struct Fragment<'k> {
    /// The row and the line of cells that this lane starts from.
    pub row: Val<'k>,
    pub line: Val<'k>,
    /// The rows and lines from there to each run of 16 bytes.
    pub reads: Vec<[u32; 2]>,
}

/// From a lane's fragments of A and B and its sums, to its new sums.
pub type Multiply<'k> = Box<dyn Fn(&Bytes<'k>, &Bytes<'k>, &[Number<'k>]) -> Vec<Number<'k>> + 'k>;

pub struct Multiplier<'k> {
    pub fragments: [Fragment<'k>; 2],
    /// The row and column in the atom of this lane's first sum.
    pub sum_origin: [Val<'k>; 2],
    /// The rows and columns from there to each of its sums.
    pub sum_offsets: Vec<[u32; 2]>,
    pub multiply: Multiply<'k>,
}

impl<'k> Multiplier<'k> {
    pub fn new(k: &'k Builder, step: Step, atom: &Atom) -> Self {
        let (lane, operand) = (k.thread() % k.chip.wave, atom.operand);
        match step {
            Step::Fma if !k.is_amd() || operand.is_complex() => {
                Self::per_lane(lane, atom, move |a, b, sum| decode(operand, a)[0].mul_add(decode(operand, b)[0], sum))
            }
            _ if k.is_amd() => amd::multiplier(lane, step, atom),
            _ if operand.bytes() < 8 => Self::mma(lane, operand),
            _ => Self::mma_f64(lane, operand),
        }
    }

    /// Each lane multiplies a run of A's cells by a run of B's, a pair of cells at a time.
    pub fn per_lane(
        lane: Val<'k>,
        atom: &Atom,
        cells: impl Fn(&Bytes<'k>, &Bytes<'k>, Number<'k>) -> Number<'k> + 'k,
    ) -> Self {
        let (cell_bytes, run) = (atom.cell_bytes(), 16 / atom.cell_bytes());
        let sum_origin = [lane % Atom::LANES_M * run, lane / Atom::LANES_M * run];
        let sum_offsets: Vec<_> = (0..run * run).map(|i| [i % run, i / run]).collect();
        let offsets = sum_offsets.clone();
        let multiply = move |a: &Bytes<'k>, b: &Bytes<'k>, sums: &[Number<'k>]| {
            let cell = |fragment: &Bytes<'k>, index: u32| fragment.slice(index * cell_bytes, cell_bytes);
            offsets.iter().zip(sums).map(|(&[row, column], &sum)| cells(&cell(a, row), &cell(b, column), sum)).collect()
        };
        let fragments = sum_origin.map(|row| Fragment { row, line: lane.like(0), reads: vec![[0, 0]] });
        Self { fragments, sum_origin, sum_offsets, multiply: Box::new(multiply) }
    }

    /// NVIDIA's `mma.sync`, twice: each lane names one row for `ldmatrix`, which deals the rows out.
    fn mma(lane: Val<'k>, operand: Type) -> Self {
        let multiply = move |a: &Bytes<'k>, b: &Bytes<'k>, sums: &[Number<'k>]| {
            let (a, b, sums) = (a.words(), b.words(), parts(sums));
            let half = |i: usize| {
                nvidia::mma(operand, [a[0], a[1], a[2], a[3]], [b[2 * i], b[2 * i + 1]], &sums[4 * i..][..4])
            };
            from_parts(operand, &[half(0), half(1)].concat())
        };
        let fragment = |row, line| Fragment { row, line, reads: vec![[0, 0]] };
        Self {
            fragments: [fragment(lane % 16, lane / 16), fragment(lane % 8 + lane / 16 * 8, lane / 8 % 2)],
            sum_origin: [lane / 4, lane % 4 * 2],
            sum_offsets: (0..8).map(|i| [i / 2 % 2 * 8, i % 2 + i / 4 * 8]).collect(),
            multiply: Box::new(multiply),
        }
    }

    /// The same for f64 and c64: four lanes share a row, and each holds two rows of A eight apart.
    fn mma_f64(lane: Val<'k>, operand: Type) -> Self {
        let multiply = move |a: &Bytes<'k>, b: &Bytes<'k>, sums: &[Number<'k>]| {
            let (a, b) = (parts(&decode(operand, a)), parts(&decode(operand, b)));
            if operand.is_complex() {
                return complex_product([[a[0], a[2]], [a[1], a[3]]], [b[0], b[1]], sums, nvidia::mma_f64);
            }
            from_parts(operand, &(0..2).fold(parts(sums), |sums, i| nvidia::mma_f64([a[i], a[2 + i]], b[i], &sums)))
        };
        let fragment = |reads| Fragment { row: lane / 4, line: lane % 4, reads };
        Self {
            fragments: [fragment(vec![[0, 0], [8, 0]]), fragment(vec![[0, 0]])],
            sum_origin: [lane / 4, lane % 4 * 2],
            sum_offsets: vec![[0, 0], [0, 1], [8, 0], [8, 1]],
            multiply: Box::new(multiply),
        }
    }
}

/// Reads 16 bytes of a fragment from shared memory.
pub fn read<'k>(atom: &Atom, at: Val<'k>) -> Bytes<'k> {
    if atom.is_collective(at.k.chip) {
        Bytes::from_words(&nvidia::load_matrices(at))
    } else {
        Bytes::load(Space::Shared, at, 16, 16)
    }
}

/// A complex product as four real ones. Both operands come as their real parts, then their imaginary parts.
pub fn complex_product<'k, A: Copy>(
    [a_re, a_im]: [A; 2],
    [b_re, b_im]: [Val<'k>; 2],
    sums: &[Number<'k>],
    real_product: impl Fn(A, Val<'k>, &[Val<'k>]) -> Vec<Val<'k>>,
) -> Vec<Number<'k>> {
    let (re, im): (Vec<_>, Vec<_>) = parts(sums).chunks(2).map(|sum| (sum[0], sum[1])).unzip();
    let (re, im) = (real_product(a_re, b_re, &re), real_product(a_re, b_im, &im));
    let (re, im) = (real_product(a_im, -b_im, &re), real_product(a_im, b_re, &im));
    re.into_iter().zip(im).map(|(re, im)| Number { re, im: Some(im) }).collect()
}
