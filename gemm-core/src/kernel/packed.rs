//! The copies that feed the Hopper kernel where TMA cannot load an operand as it lies.

use super::KernelConfig;
use crate::{Problem, Type};

/// An operand's copy in the workspace: for each matrix, for each plane, lines that start on 128 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PackedOperand {
    /// The elements in a line.
    pub length: u64,
    /// The lines of a matrix.
    pub lines: u64,
    /// Bytes between lines.
    pub line_bytes: u64,
    /// The matrices: 1 if the batch shares one.
    pub matrices: u64,
    /// The size of all planes together.
    pub bytes: u64,
}

impl KernelConfig {
    /// Whether A (side 0) or B (side 1) must be transposed before a Hopper kernel can multiply it.
    #[inline(always)]
    pub const fn transposes_first(&self, problem: &Problem, side: usize) -> bool {
        self.needs_lines_along_k() && !problem.along_k(side)
    }

    /// The copy that a Hopper kernel needs of A (side 0) or B (side 1), if it cannot load the original.
    #[inline(always)]
    pub const fn packed(&self, problem: &Problem, side: usize) -> Option<PackedOperand> {
        let ([mut length, mut lines], aligned, stride) = match side {
            0 => (problem.stored_a(), problem.aligned_a, problem.stride_a),
            _ => (problem.stored_b(), problem.aligned_b, problem.stride_b),
        };
        if self.transposes_first(problem, side) {
            (length, lines) = (lines, length);
        } else if aligned && !self.emulates() {
            return None;
        }
        // Along m and k, eight real parts alternate with eight imaginary ones.
        if self.input.is(Type::C32) && self.emulates() {
            let b_transposed = problem.op_b.transposes();
            if side == 0 || !b_transposed {
                length = length.div_ceil(8).saturating_mul(16);
            }
            if side == 0 || b_transposed {
                lines = lines.div_ceil(8).saturating_mul(16);
            }
        }
        let (element_bytes, planes) =
            if self.emulates() { (2, self.planes() as u64) } else { (self.input.bytes() as u64, 1) };
        let line_bytes = length.saturating_mul(element_bytes).div_ceil(128).saturating_mul(128);
        let matrices = if stride == 0 { 1 } else { problem.batch };
        let bytes = line_bytes.saturating_mul(lines).saturating_mul(matrices).saturating_mul(planes);
        Some(PackedOperand { length, lines, line_bytes, matrices, bytes })
    }
}
