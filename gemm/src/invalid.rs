//! What can be wrong with the description of a GEMM.

use std::fmt;

use static_gemm_core::kernel::KernelRefusal;
use static_gemm_core::{Activation, Target, Type};

use crate::Error;

/// One of the things that a GEMM is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The left factor.
    A,
    /// The right factor.
    B,
    /// The matrix that is added.
    C,
    /// The result.
    D,
    /// The vector that is added.
    Bias,
    /// The scale factors of A.
    ScaleA,
    /// The scale factors of B.
    ScaleB,
    /// The caller's scratch memory.
    Workspace,
}

impl Role {
    pub(crate) const fn name(self) -> &'static str {
        ["A", "B", "C", "D", "the bias", "A's scale", "B's scale", "the workspace"][self as usize]
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Why a GEMM was refused before anything was written. Sizes count elements, and shapes are rows and columns.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidGemm {
    /// A times B does not have the shape of D.
    #[error("A is {}x{}, B is {}x{} and D is {}x{}, but they must be m x k, k x n and m x n", a[0], a[1], b[0], b[1], d[0], d[1])]
    Shapes {
        /// A's shape, after any transposition.
        a: [usize; 2],
        /// B's shape, after any transposition.
        b: [usize; 2],
        /// D's shape.
        d: [usize; 2],
    },
    /// C does not have the shape of D.
    #[error("C is {}x{}, but it must be {}x{} like D", c[0], c[1], d[0], d[1])]
    ShapeOfC {
        /// C's shape.
        c: [usize; 2],
        /// D's shape.
        d: [usize; 2],
    },
    /// C is transposed or conjugated relative to D.
    #[error("C must be row-major if D is, column-major if D is, and not conjugated")]
    OrderOfC,
    /// C would be ignored.
    #[error("C is given but beta is not; set it with `beta`")]
    NoBeta,
    /// Stored columns, or rows, would overlap.
    #[error("the leading dimension of {role} is {ld}, but it must be at least {least}")]
    LeadingDimension {
        /// The operand at fault.
        role: Role,
        /// Its leading dimension.
        ld: usize,
        /// The length of a stored column, or row.
        least: usize,
    },
    /// A view reaches past its memory.
    #[error("the view of {role} spans {needed} elements, but its memory holds {len}")]
    TooShort {
        /// The operand at fault.
        role: Role,
        /// The elements up to the end of the view.
        needed: usize,
        /// The elements that its memory holds.
        len: usize,
    },
    /// A view reaches past any memory.
    #[error("the sizes, leading dimension, stride and offset of {role} overflow an address")]
    Overflow {
        /// The operand at fault.
        role: Role,
    },
    /// Another library's view has no leading dimension.
    #[error("a view with steps of {} and {} elements is neither row-major nor column-major; copy it first", steps[0], steps[1])]
    Steps {
        /// The distances between neighbours along its two axes.
        steps: [isize; 2],
    },
    /// Another library's view was changed to cover elements that it does not borrow.
    #[error("{role} is another library's view, so it takes no `ld`, `offset` or stride; slice it with that library")]
    Moved {
        /// The operand at fault.
        role: Role,
    },
    /// The operands' batches differ.
    #[error("{role} is a batch of {count} and D of {expected}; to share one matrix, use `.batch({expected}, 0)`")]
    BatchCount {
        /// The operand at fault.
        role: Role,
        /// The matrices that it has.
        count: usize,
        /// The matrices that D has.
        expected: usize,
    },
    /// A batch does not fit its array of pointers.
    #[error("{role} is an array of {pointers} pointers, so its batch must be at most that, with a stride of 0")]
    PointerBatch {
        /// The operand at fault.
        role: Role,
        /// The length of the array.
        pointers: usize,
    },
    /// Only matrices can be arrays of pointers.
    #[error("{role} cannot be an array of pointers, since the whole batch shares it")]
    Pointers {
        /// The operand at fault.
        role: Role,
    },
    /// The matrices of D are not apart.
    #[error("with a stride of {stride} the matrices of D may overlap; a stride of {apart} or more keeps them apart")]
    Overlap {
        /// D's batch stride.
        stride: usize,
        /// The least stride at which each follows the last.
        apart: usize,
    },
    /// A bias or a scale has the wrong length.
    #[error("{role} has {len} elements, but it must have {expected}{}", if *role == Role::Bias { "" } else { " or 1" })]
    Length {
        /// The operand at fault.
        role: Role,
        /// The elements that its memory holds.
        len: usize,
        /// The rows, or columns, that it serves.
        expected: usize,
    },
    /// The activation has no meaning for the type.
    #[error("{activation} cannot be applied to {output}")]
    Activation {
        /// The function that was asked for.
        activation: Activation,
        /// D's type.
        output: Type,
    },
    /// A plan was given a GEMM that it was not made for.
    #[error("the plan is for {planned}, and this GEMM is {given}; make a plan for each")]
    NotPlanned {
        /// The types, transpositions and sizes of the plan.
        planned: String,
        /// Those of the GEMM.
        given: String,
    },
    /// A view is not what its type was to say.
    #[error("the view is {found}, but here it must be {wanted}")]
    NotTyped {
        /// What the view is.
        found: String,
        /// What the type says.
        wanted: String,
    },
    /// A declared GEMM was given another number of matrices.
    #[error(
        "the GEMM is declared with a batch of {declared} and is given {count}; call `batch` on each operand, or declare `batch: _`"
    )]
    DeclaredBatch {
        /// The batch in the declaration.
        declared: usize,
        /// The batch of the operands.
        count: usize,
    },
    /// A kernel was given a device that cannot run it.
    #[error("the kernel {kernel} is for {target}, and the device is {device}")]
    OtherTarget {
        /// The kernel's name.
        kernel: &'static str,
        /// The kernel's target.
        target: Target,
        /// The device's target.
        device: Target,
    },
    /// A planned or forced kernel cannot compute the GEMM.
    #[error("the kernel {kernel} cannot compute this GEMM: {refusal}; `Gemm::plan` picks one that can")]
    Refused {
        /// The kernel's name.
        kernel: &'static str,
        /// Why it cannot.
        refusal: KernelRefusal,
    },
}

impl From<InvalidGemm> for Error {
    #[cold]
    #[inline(never)]
    fn from(invalid: InvalidGemm) -> Self {
        Self::Invalid(Box::new(invalid))
    }
}
