//! The multiply steps of AMD's chips.

use static_gemm_core::kernel::{Atom, Step};
use static_gemm_core::{MatrixUnit, Type};

use super::step::{Fragment, Multiplier, complex_product};
use crate::builder::Val;
use crate::bytes::Bytes;
use crate::isa::amd::{self, MatrixInstruction};
use crate::number::{Number, decode, from_parts, parts};

/// The step of a real type, or a matrix step.
pub fn multiplier<'k>(lane: Val<'k>, step: Step, atom: &Atom) -> Multiplier<'k> {
    let operand = atom.operand;
    match step {
        Step::Fma => Multiplier::per_lane(lane, atom, move |a, b, sum| {
            amd::multiply_add(decode(operand, a)[0].re, decode(operand, b)[0].re, sum.re).into()
        }),
        Step::Dot => Multiplier::per_lane(lane, atom, move |a, b, sum| {
            amd::dot(operand, a.words()[0], b.words()[0], sum.re).into()
        }),
        _ => matrix(lane, atom),
    }
}

/// Lane `l` gives row `l % 16` of A and that column of B, and holds some of that column's sums.
fn matrix<'k>(lane: Val<'k>, atom: &Atom) -> Multiplier<'k> {
    let (k, operand, group) = (lane.k, atom.operand, lane / 16);
    let (unit, groups) = (k.chip.matrix, k.chip.wave / 16);
    let instruction = MatrixInstruction::of(unit, operand);
    let multiply = move |a: &Bytes<'k>, b: &Bytes<'k>, sums: &[Number<'k>]| {
        if operand.is_complex() {
            return parts(&decode(operand, a)).chunks(2).zip(parts(&decode(operand, b)).chunks(2)).fold(
                sums.to_vec(),
                |sums, (a, b)| {
                    complex_product([a[0], a[1]], [b[0], b[1]], &sums, |a, b, sums| instruction.multiply(a, b, sums))
                },
            );
        }
        let (a, b) = (a.words(), b.words());
        let pieces = a.chunks(instruction.words).zip(b.chunks(instruction.words));
        from_parts(
            operand,
            &pieces.fold(parts(sums), |sums, (a, b)| instruction.multiply(k.vector(a), k.vector(b), &sums)),
        )
    };
    let fragment = || match unit {
        MatrixUnit::Rdna3 => Fragment {
            row: lane % 16,
            line: k.u32(0),
            reads: (0..atom.size[2] / atom.cell).map(|line| [0, line]).collect(),
        },
        _ => Fragment { row: lane % 16, line: group, reads: vec![[0, 0]] },
    };
    // The groups of lanes take the rows in turn, or else a run of rows each.
    let in_turn = unit == MatrixUnit::Rdna3 || matches!(operand, Type::F64 | Type::C64);
    let (group_rows, sum_rows) = if in_turn { (1, groups) } else { (16 / groups, 1) };
    Multiplier {
        fragments: [fragment(), fragment()],
        sum_origin: [group * group_rows, lane % 16],
        sum_offsets: (0..16 / groups).map(|sum| [sum * sum_rows, 0]).collect(),
        multiply: Box::new(multiply),
    }
}
