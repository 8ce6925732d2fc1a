//! Whether a kernel can compute a problem.

use core::fmt;

use super::{Family, KernelConfig, Layout, Split, Workspace, cpu, hopper};
use crate::{Precision, Problem};

/// Why one of our kernels cannot compute a problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum KernelRefusal {
    /// It is compiled for another input type.
    Type,
    /// It is compiled for other transpositions.
    Layout,
    /// It cannot split k this many ways.
    Split,
    /// It needs this many bytes of workspace, and the problem has fewer.
    Workspace(u64),
    /// It takes no arrays of pointers.
    PointerBatch,
    /// It needs k to be at least this.
    ShortK(u64),
    /// A size, a stride or the number of tiles is past its limit.
    TooLarge,
    /// Tensile built it, and one of its solution's conditions does not hold.
    Solution,
    /// It needs this many work-items in a group, and the device allows fewer.
    WorkGroup(u32),
    /// It needs this many bytes of local memory, and the device has fewer.
    LocalMemory(u32),
    /// It has this precision, and the problem asks for a more exact one.
    Precision(Precision),
}

impl KernelRefusal {
    /// How it displays, for const code: text, perhaps a number, and more text.
    pub const fn words(self) -> (&'static str, Option<u64>, &'static str) {
        match self {
            Self::Type => ("it takes another input type", None, ""),
            Self::Layout => ("it takes other transpositions", None, ""),
            Self::Split => ("it cannot split k that many ways", None, ""),
            Self::Workspace(bytes) => ("it needs ", Some(bytes), " bytes of workspace"),
            Self::PointerBatch => ("it takes no arrays of pointers", None, ""),
            Self::ShortK(least) => ("it needs k of at least ", Some(least), ""),
            Self::TooLarge => ("a size, a stride or the number of tiles is past its limit", None, ""),
            Self::Solution => ("a condition of its Tensile solution does not hold", None, ""),
            Self::WorkGroup(size) => ("it needs a work-group size of ", Some(size as u64), ""),
            Self::LocalMemory(bytes) => ("it needs ", Some(bytes as u64), " bytes of local memory"),
            Self::Precision(Precision::Tf32) => ("it needs the precision tf32", None, ""),
            Self::Precision(_) => ("it needs the precision bf16x3 or tf32", None, ""),
        }
    }
}

impl fmt::Display for KernelRefusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.words() {
            (before, Some(number), after) => write!(f, "{before}{number}{after}"),
            (all, None, _) => f.write_str(all),
        }
    }
}

/// GPU kernels count units of work, and pieces of a copy, in 31 bits.
const MAX_COUNT: u64 = (1 << 31) - (1 << 24);

impl KernelConfig {
    /// Whether this kernel can compute `problem` with k cut into `split_k` parts.
    pub const fn accepts(&self, problem: &Problem, split_k: u32) -> Result<(), KernelRefusal> {
        if let Err(refusal) = self.serves(problem) {
            return Err(refusal);
        }
        if split_k == 0 || split_k > 1 && self.family.is_cpu() {
            return Err(KernelRefusal::Split);
        }
        if self.family.is_cpu() {
            return Ok(());
        }
        let split = self.split(problem, split_k);
        self.fits(problem, self.all_tiles(problem), &split, &self.workspace_layout(problem, &split))
    }

    /// The conditions that do not depend on how k is cut.
    #[inline(always)]
    pub(super) const fn serves(&self, problem: &Problem) -> Result<(), KernelRefusal> {
        if !self.input.is(problem.input) {
            return Err(KernelRefusal::Type);
        }
        if !self.layout.is(Layout::Any) && !self.layout.is(Layout::of(problem.op_a, problem.op_b)) {
            return Err(KernelRefusal::Layout);
        }
        match self.family {
            // No other family has steps that are less exact.
            Family::Hopper if !problem.precision.allows(self.precision()) => {
                Err(KernelRefusal::Precision(self.precision()))
            }
            Family::Hopper => hopper::accepts(self, problem),
            family if family.is_cpu() => cpu::accepts(self, problem),
            _ => Ok(()),
        }
    }

    /// A GPU kernel's conditions that do.
    pub(super) const fn fits(
        &self,
        problem: &Problem,
        tiles: u64,
        split: &Split,
        workspace: &Workspace,
    ) -> Result<(), KernelRefusal> {
        // The reduce kernel would run even when the exact kernel takes over.
        if self.emulates() && workspace.sums_bytes > 0 {
            Err(KernelRefusal::Split)
        } else if workspace.bytes > problem.workspace {
            Err(KernelRefusal::Workspace(workspace.bytes))
        } else if tiles.saturating_mul(split.parts) > MAX_COUNT || workspace.bytes / 4 > MAX_COUNT {
            Err(KernelRefusal::TooLarge)
        } else if cfg!(feature = "opencl") {
            problem.limits.admit(self, workspace.sums_bytes > 0)
        } else {
            Ok(())
        }
    }
}
