//! The shapes of AMD's dot-product and matrix instructions.

use super::{Atom, Step};
use crate::{Chip, MatrixUnit, Type};

pub(super) const fn atom(step: Step, input: Type, chip: &Chip) -> Option<Atom> {
    match (step, chip.matrix, input) {
        (Step::Dot, _, Type::F16 | Type::I8) if chip.dot => Some(Atom::per_lane(input, 4 / input.bytes(), chip)),
        (Step::Matrix, MatrixUnit::Cdna3, Type::F16 | Type::Bf16 | Type::F32) => {
            let cell = 16 / input.bytes();
            Some(Atom { size: [16, 16, 4 * cell], operand: input, cell, pad_bytes: 32 })
        }
        _ => None,
    }
}
