//! Kernels that a user's Tensile built.

use static_gemm_core::kernel::KernelRefusal;
use static_gemm_core::kernel::foreign::{Schedule, Slot};
use static_gemm_core::table::Logic;
use static_gemm_core::{KernelConfig, Op, Problem, Type};

use super::{Kernel, Resources};
use crate::Error;
use crate::call::Call;
use crate::gpu::{GpuStream, launch};

/// Where a kernel and the conditions under which it is selected come from.
#[derive(Clone, Copy)]
pub(crate) enum Origin {
    /// Both are ours.
    Ours,
    /// It is ours, but stands for a solution of Tensile's, whose conditions know nothing of our limits.
    Carried,
    /// Both are Tensile's.
    Tensile(&'static TensileKernel),
}

/// One solution of Tensile's logic, with its kernel.
pub struct TensileKernel {
    /// The code object, which may hold other kernels too.
    pub object: &'static [u8],
    /// From the object's metadata.
    pub resources: Resources,
    /// The tables that hold the solution.
    pub logic: &'static Logic<'static>,
    /// Its id there.
    pub solution: u32,
    /// What it does to A and B.
    pub ops: [Op; 2],
    /// The type of C and D.
    pub output: Type,
    /// How its blocks share the work.
    pub schedule: Schedule,
    /// Its arguments.
    pub slots: &'static [Slot],
    /// Their size.
    pub argument_bytes: u32,
    /// Always [`TENSILE_CODE`].
    pub code: &'static TensileCode,
}

/// The functions that only Tensile's kernels need. They are reached through those, so no other program holds them.
pub struct TensileCode {
    pub(crate) accepts: fn(&TensileKernel, &KernelConfig, &Problem, u32) -> Result<(), KernelRefusal>,
    pub(crate) run: fn(&GpuStream, &'static Kernel, &TensileKernel, &Call) -> Result<(), Error>,
}

/// The one value of its type.
pub static TENSILE_CODE: TensileCode = TensileCode { accepts: TensileKernel::accepts, run: launch::tensile::run };

impl TensileKernel {
    /// The most blocks along y or z.
    pub(crate) const MAX_BLOCKS: u64 = 0xffff;

    fn accepts(&self, config: &KernelConfig, problem: &Problem, split_k: u32) -> Result<(), KernelRefusal> {
        let Problem { m, n, k, lda, ldb, ldc, ldd, batch, .. } = *problem;
        let ops = [problem.op_a, problem.op_b]
            .map(|op| Op::new(op.transposes(), op.conjugates() && problem.input.is_complex()));
        let strides = [problem.stride_a, problem.stride_b, problem.stride_c, problem.stride_d];
        let [tiles_m, tiles_n] = config.tiles(problem);
        let band = u64::from(self.schedule.mapping.unsigned_abs()).max(1);
        let fits = [m, n, k, lda, ldb, ldc, ldd].iter().all(|&size| size < 1 << 31)
            && (batch == 1 || strides.iter().all(|&stride| stride < 1 << 32))
            && tiles_n <= Self::MAX_BLOCKS
            && tiles_m * u64::from(self.schedule.threads).max(band * band) < 1 << 31;
        let refusals = [
            ([problem.input, problem.output] != [config.input, self.output], KernelRefusal::Type),
            (ops != self.ops, KernelRefusal::Layout),
            (split_k != 1, KernelRefusal::Split),
            (!fits, KernelRefusal::TooLarge),
            (!self.logic.solution_accepts(self.solution, problem), KernelRefusal::Solution),
        ];
        refusals.into_iter().find(|(refuses, _)| *refuses).map_or(Ok(()), |(_, refusal)| Err(refusal))
    }
}
