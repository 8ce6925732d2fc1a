//! Whether a kernel can compute a problem.

use core::fmt;

use super::{Family, KernelConfig, Layout};
use crate::Problem;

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
}

impl fmt::Display for KernelRefusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Type => f.write_str("it takes another input type"),
            Self::Layout => f.write_str("it takes other transpositions"),
            Self::Split => f.write_str("it cannot split k that many ways"),
            Self::Workspace(bytes) => write!(f, "it needs {bytes} bytes of workspace"),
        }
    }
}

impl KernelConfig {
    /// Whether this kernel can compute `problem` with k cut into `split_k` parts.
    pub const fn accepts(&self, problem: &Problem, split_k: u32) -> Result<(), KernelRefusal> {
        if !self.input.is(problem.input) {
            return Err(KernelRefusal::Type);
        }
        if !self.layout.is(Layout::Any) && !self.layout.is(Layout::of(problem.op_a, problem.op_b)) {
            return Err(KernelRefusal::Layout);
        }
        if split_k == 0 || split_k > 1 && !matches!(self.family, Family::Tiled | Family::Hopper) {
            return Err(KernelRefusal::Split);
        }
        let needed = self.workspace(problem, split_k);
        if needed > problem.workspace { Err(KernelRefusal::Workspace(needed)) } else { Ok(()) }
    }

    /// The bytes of scratch memory that such a run needs.
    pub const fn workspace(&self, problem: &Problem, split_k: u32) -> u64 {
        let sums = problem.m.saturating_mul(problem.n).saturating_mul(problem.batch);
        if split_k > 1 { sums.saturating_mul(split_k as u64 * self.input.accumulator().bytes() as u64) } else { 0 }
    }
}
