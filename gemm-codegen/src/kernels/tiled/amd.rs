//! The multiply steps that use AMD's dot-product and matrix instructions.

use static_gemm_core::kernel::{Atom, Step};

use super::step::{Fragment, Multiplier};
use crate::builder::Val;
use crate::bytes::Bytes;
use crate::isa::amd;
use crate::number::{Number, from_parts, parts};

pub fn multiplier<'k>(lane: Val<'k>, step: Step, atom: &Atom) -> Multiplier<'k> {
    let operand = atom.operand;
    if step == Step::Dot {
        return Multiplier::per_lane(lane, atom, move |a, b, sum| {
            amd::dot(operand, a.words()[0], b.words()[0], sum.re).into()
        });
    }
    let multiply = move |a: &Bytes<'k>, b: &Bytes<'k>, sums: &[Number<'k>]| {
        let (a, b, words) = (a.words(), b.words(), amd::mfma_words(operand));
        let sums = lane.k.vector(&parts(sums));
        let sums = a.chunks(words).zip(b.chunks(words)).fold(sums, |sums, (a, b)| amd::mfma(operand, a, b, sums));
        from_parts(operand, &sums.lanes())
    };
    Multiplier {
        fragments: [(); 2].map(|()| Fragment { row: lane % 16, line: lane / 16, reads: vec![[0, 0]] }),
        sum_origin: [lane / 16 * 4, lane % 16],
        sum_offsets: (0..4).map(|row| [row, 0]).collect(),
        multiply: Box::new(multiply),
    }
}
