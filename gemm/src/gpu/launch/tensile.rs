//! Launches a kernel that Tensile built, with the arguments that its own metadata lists.

use static_gemm_core::kernel::foreign::{Argument, Matrix, Schedule};
use static_gemm_core::{Batching, Factor, Problem};

use crate::call::{Call, Operand};
use crate::gpu::GpuStream;
use crate::library::TensileKernel;
use crate::{Error, Kernel};

/// One matrix of a call. Its stored size is in elements.
#[derive(Clone, Copy)]
struct Stored {
    operand: Operand,
    element_bytes: u64,
    size: [u64; 2],
    leading: u64,
    stride: u64,
}

impl Stored {
    fn of(call: &Call, matrix: Matrix) -> Self {
        let problem @ &Problem { input, output, m, n, .. } = &call.problem;
        let (operand, of_type, size, leading, stride) = match matrix {
            // A kernel follows its arrays of pointers even where it will not read what they point to.
            Matrix::A if problem.k > 0 => (call.a, input, problem.stored_a(), problem.lda, problem.stride_a),
            Matrix::B if problem.k > 0 => (call.b, input, problem.stored_b(), problem.ldb, problem.stride_b),
            Matrix::A | Matrix::B => (Operand { offset: 0, ..call.d }, input, [0, 0], 1, 0),
            Matrix::C if problem.beta != Factor::Zero => (call.c, output, [m, n], problem.ldc, problem.stride_c),
            Matrix::C | Matrix::D => (call.d, output, [m, n], problem.ldd, problem.stride_d),
        };
        Self { operand, element_bytes: of_type.bytes().into(), size, leading, stride }
    }

    fn extent(&self) -> u64 {
        let [rows, columns] = self.size;
        columns.saturating_sub(1) * self.leading + rows
    }

    /// The address of a matrix of the batch, or of its place in the array.
    fn address(&self, index: u64) -> u64 {
        let Operand { base, offset, indirect } = self.operand;
        base + if indirect { 8 * index } else { offset + index * self.stride * self.element_bytes }
    }

    fn offset(&self) -> u64 {
        if self.operand.indirect { self.operand.offset / self.element_bytes } else { 0 }
    }
}

pub fn run(queue: &GpuStream, kernel: &'static Kernel, tensile: &TensileKernel, call: &Call) -> Result<(), Error> {
    let (problem, schedule, config) = (&call.problem, &tensile.schedule, kernel.config());
    let matrices = [Matrix::A, Matrix::B, Matrix::C, Matrix::D].map(|matrix| Stored::of(call, matrix));
    if matrices
        .iter()
        .any(|matrix| matrix.operand.indirect != (problem.batching == Batching::Pointers) || matrix.offset() >= 1 << 32)
    {
        return Err(Error::Unsupported(
            "Tensile's kernels take arrays of pointers for all of A, B, C and D or for none, with offsets below 2^32",
        ));
    }
    let function = queue.function(kernel)?;
    let tiles = config.tiles(problem);
    let [whole_bands, last_band] = schedule.bands(tiles);
    for first in (0..problem.batch).step_by(TensileKernel::MAX_BLOCKS as usize) {
        let batch = (problem.batch - first).min(TensileKernel::MAX_BLOCKS);
        let mut bytes = [0; Schedule::MAX_ARGUMENT_BYTES];
        for slot in tensile.slots {
            let factor = |[low, high]: [u64; 2]| u128::from(high) << 64 | u128::from(low);
            let value = match slot.argument {
                Argument::Alpha => factor(call.alpha.0),
                Argument::Beta => factor(call.beta.0),
                Argument::Extent(Matrix::C) => (matrices[2].extent() + (batch - 1) * matrices[2].stride).into(),
                Argument::Extent(matrix) => matrices[matrix as usize].extent().into(),
                Argument::Address(matrix) => matrices[matrix as usize].address(first).into(),
                Argument::Offset(matrix) => matrices[matrix as usize].offset().into(),
                Argument::Leading(matrix) => matrices[matrix as usize].leading.into(),
                Argument::Stride(matrix) => matrices[matrix as usize].stride.into(),
                Argument::M => problem.m.into(),
                Argument::N => problem.n.into(),
                Argument::Batch => batch.into(),
                Argument::K => problem.k.into(),
                Argument::Stagger => schedule.stagger_mask(problem.k / config.step_k()).into(),
                Argument::TilesM => tiles[0].into(),
                Argument::TilesN => tiles[1].into(),
                Argument::WholeBands => whole_bands.into(),
                Argument::LastBand => last_band.into(),
                Argument::LastBandMagic => ((1 << 31) / last_band + 1).into(),
                Argument::Padding => 0,
            };
            bytes[slot.offset.into()..][..slot.bytes.into()].copy_from_slice(&value.to_le_bytes()[..slot.bytes.into()]);
        }
        let grid = [tiles[0], tiles[1], batch].map(|blocks| blocks as u32);
        // SAFETY: the solution accepts the call, and these are the grid and the arguments that Tensile would give it.
        unsafe { queue.launch_packed(function, grid, schedule.threads, 0, &bytes[..tensile.argument_bytes as usize]) }?;
    }
    Ok(())
}
