//! The shapes of AMD's dot-product and matrix instructions.

use super::{Atom, Step};
use crate::{Chip, MatrixUnit, Type};

pub(super) const fn atom(step: Step, input: Type, chip: &Chip) -> Option<Atom> {
    match (step, input, matrix_operand(input, chip.matrix)) {
        (Step::Dot, Type::F16 | Type::I8, _) if chip.dot => Some(Atom::per_lane(input, 4 / input.bytes(), chip)),
        (Step::Matrix, _, Some(operand)) => {
            // Each group of 16 lanes reads a line of cells of its own, but RDNA 3's groups both read all of k.
            let cell = 16 / operand.bytes();
            let depth = if matches!(chip.matrix, MatrixUnit::Rdna3) { 16 } else { chip.wave / 16 * cell };
            Some(Atom { size: [16, 16, depth], operand, cell, pad_bytes: 0 })
        }
        _ => None,
    }
}

/// The type in which a matrix unit multiplies this one, if it can. Widening an 8-bit float is exact.
const fn matrix_operand(input: Type, unit: MatrixUnit) -> Option<Type> {
    use MatrixUnit::{Cdna1, Cdna2, Cdna3, Cdna4, Rdna4};
    match (input, unit) {
        (_, MatrixUnit::None) => None,
        (Type::F16 | Type::Bf16 | Type::I8, _)
        | (Type::F32 | Type::C32, Cdna1 | Cdna2 | Cdna3 | Cdna4)
        | (Type::F64 | Type::C64, Cdna2 | Cdna3 | Cdna4)
        | (Type::F8E4M3Fnuz | Type::F8E5M2Fnuz, Cdna3)
        | (Type::F8E4M3 | Type::F8E5M2, Cdna4 | Rdna4) => Some(input),
        // This unit flushes subnormal inputs, and the smallest values with 5 exponent bits are subnormal as f16.
        (Type::F8E5M2 | Type::F8E5M2Fnuz, Cdna2) => Some(Type::Bf16),
        _ if input.is_f8() => Some(Type::F16),
        _ => None,
    }
}
