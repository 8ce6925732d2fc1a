//! The arguments of the kernels that write D.

use static_gemm_core::kernel::Split;
use static_gemm_core::kernel::args::{Factor, GemmArgs, Matrices, flag};
use static_gemm_core::{Activation, KernelConfig, Type};

use super::Run;
use crate::call::{Broadcast, Call, Operand, Scalar};

pub(super) fn bits_if(condition: bool, bits: u32) -> u64 {
    if condition { bits.into() } else { 0 }
}

fn factor(Scalar([low, high]): Scalar) -> Factor {
    Factor { low, high }
}

fn matrices(operand: &Operand, ty: Type, ld: u64, stride: u64) -> Matrices {
    // A step that is never taken may be anything, so these may wrap.
    let [column_bytes, stride_bytes] = [ld, stride].map(|elements| elements.wrapping_mul(ty.bytes().into()));
    if operand.indirect {
        Matrices { base: operand.base, column_bytes, batch_bytes: operand.offset }
    } else {
        Matrices { base: operand.base.wrapping_add(operand.offset), column_bytes, batch_bytes: stride_bytes }
    }
}

/// For a kernel that does the whole call.
pub(super) fn whole(call: &Call, config: &KernelConfig, split: &Split) -> GemmArgs {
    let problem = &call.problem;
    let multiplies = problem.k > 0;
    let [scale_a, scale_b] = [call.scale_a, call.scale_b].map(|scale| scale.filter(|_| multiplies));
    let mut flags = bits_if(problem.aligned_d, flag::ALIGNED << 2)
        | bits_if(call.d.indirect, flag::INDIRECT << 2)
        | bits_if(call.c.indirect, flag::INDIRECT << 3)
        | bits_if(problem.beta != static_gemm_core::Factor::Zero, flag::READ_C)
        | call.bias.map_or(0, |bias| if bias.per_row { flag::BIAS_ROWS } else { flag::BIAS_COLUMNS }.into());
    let sides =
        [(problem.op_a, problem.aligned_a, call.a, scale_a), (problem.op_b, problem.aligned_b, call.b, scale_b)];
    for (side, (op, aligned, operand, scale)) in sides.into_iter().enumerate() {
        flags |= (bits_if(op.transposes(), flag::TRANSPOSED)
            | bits_if(op.conjugates(), flag::CONJUGATED)
            | bits_if(aligned, flag::ALIGNED)
            | bits_if(operand.indirect && multiplies, flag::INDIRECT)
            | bits_if(scale.is_some(), flag::SCALED)
            | bits_if(scale.is_some_and(|scale| scale.per_row || scale.per_column), flag::SCALED_EACH))
            << side;
    }
    let address = |values: Option<Broadcast>| values.map_or(0, |values| values.base + values.offset);
    GemmArgs {
        flags,
        output: problem.output as u64,
        order: config.order(problem, split),
        m: problem.m,
        n: problem.n,
        k: problem.k,
        part_k: split.part_k,
        a: matrices(&call.a, problem.input, problem.lda, problem.stride_a),
        b: matrices(&call.b, problem.input, problem.ldb, problem.stride_b),
        c: matrices(&call.c, problem.output, problem.ldc, problem.stride_c),
        d: matrices(&call.d, problem.output, problem.ldd, problem.stride_d),
        // An empty product is 0 even if alpha is not finite.
        alpha: factor(if multiplies { call.alpha } else { Scalar::default() }),
        beta: factor(call.beta),
        activation: problem.activation as u64,
        bias: address(call.bias),
        scale_a: address(scale_a),
        scale_b: address(scale_b),
        ..GemmArgs::default()
    }
}

/// For a kernel that leaves the bare sums of each part of k in the workspace.
pub(super) fn to_partial_sums(whole: &GemmArgs, run: &Run) -> GemmArgs {
    let (problem, column_bytes) = (&run.call.problem, run.layout.sums_column_bytes);
    let epilogue = flag::TERMS | (flag::INDIRECT << 2);
    GemmArgs {
        flags: (whole.flags & !u64::from(epilogue)) | u64::from(flag::ALIGNED << 2),
        output: problem.input.accumulator() as u64,
        d: Matrices { base: run.workspace, column_bytes, batch_bytes: column_bytes * problem.n },
        part_bytes: column_bytes * problem.n * problem.batch,
        alpha: factor(Scalar::one(problem.input.accumulator())),
        activation: Activation::None as u64,
        ..*whole
    }
}

/// For the kernel that adds those sums up.
pub(super) fn from_partial_sums(whole: &GemmArgs, partial: &GemmArgs, run: &Run) -> GemmArgs {
    let (problem, reduce) = (&run.call.problem, run.kernel.config().reduce_helper());
    let order = reduce.order(problem, &reduce.split(problem, 1));
    GemmArgs { order, k: run.split.parts, a: partial.d, part_bytes: partial.part_bytes, ..*whole }
}
