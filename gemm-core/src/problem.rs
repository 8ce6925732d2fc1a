//! A GEMM as selection sees it: everything but the data.

use crate::named::named_enum;
use crate::{Limits, Type};

named_enum! {
    /// What is done to a stored column-major matrix before it is multiplied.
    pub enum Op {
        /// Nothing.
        N = "N",
        /// It is transposed.
        T = "T",
        /// It is transposed and conjugated.
        C = "C",
        /// It is conjugated. BLAS has no letter for this, but the adjoint of a row-major matrix needs it.
        R = "R",
    }
}

impl Op {
    /// The operation with these two parts.
    pub const fn new(transposed: bool, conjugated: bool) -> Self {
        match (transposed, conjugated) {
            (false, false) => Self::N,
            (true, false) => Self::T,
            (true, true) => Self::C,
            (false, true) => Self::R,
        }
    }

    /// Whether rows and columns change places.
    pub const fn transposes(self) -> bool {
        matches!(self, Self::T | Self::C)
    }

    /// Whether imaginary parts change sign.
    pub const fn conjugates(self) -> bool {
        matches!(self, Self::C | Self::R)
    }
}

named_enum! {
    /// The function applied last to each element of D. All of them pass NaN on.
    // Stored kernels read these numbers as an argument: add new functions at the end.
    pub enum Activation {
        /// The identity.
        None = "none",
        /// `max(x, 0)`.
        Relu = "relu",
        /// GELU in its tanh form, as in hipBLASLt and cuBLASLt: `x / (1 + exp(-sqrt(8/π) (x + 0.044715 x³)))`.
        Gelu = "gelu",
        /// `x / (1 + exp(-x))`.
        Silu = "silu",
    }
}

impl Activation {
    /// Whether the function has a meaning for this output type.
    pub const fn applies_to(self, output: Type) -> bool {
        match self {
            Self::None => true,
            Self::Relu => !output.is_complex(),
            Self::Gelu | Self::Silu => !output.is_complex() && !output.is(Type::I32),
        }
    }
}

named_enum! {
    /// How the matrices of a batch are found.
    pub enum Batching {
        /// Every operand's matrices lie a fixed number of elements apart.
        Strided = "strided",
        /// At least one operand is an array of pointers.
        Pointers = "pointers",
    }
}

named_enum! {
    /// As much of alpha or beta as can affect the choice of kernel.
    pub enum Factor {
        /// Exactly 0.
        Zero = "0",
        /// Exactly 1.
        One = "1",
        /// Exactly -1.
        MinusOne = "-1",
        /// Any other value, or one not known yet.
        Other = "other",
    }
}

impl Type {
    /// Whether a kernel of this type can have a [`Precision`] other than full.
    pub const fn has_precisions(self) -> bool {
        matches!(self, Self::F32 | Self::C32)
    }
}

named_enum! {
    /// How much accuracy a product of `f32`, or of its complex form, may give up for speed. From most to least exact.
    ///
    /// It is a permission: any more exact kernel may serve, so every device and type accepts every precision.
    #[derive(Default)]
    pub enum Precision {
        /// The accuracy of the type's own arithmetic.
        #[default]
        Full = "full",
        /// Each input may be split into two `bf16`, and the product of the low parts dropped: about 16 bits.
        Bf16x3 = "bf16x3",
        /// Each input may be rounded to 11 significant bits.
        Tf32 = "tf32",
    }
}

impl Precision {
    /// Whether a kernel of precision `kernel` is exact enough.
    #[inline(always)]
    pub const fn allows(self, kernel: Self) -> bool {
        kernel as u8 <= self as u8
    }
}

/// `D = activation(alpha * op(A) op(B) + beta * C + bias)` in column-major terms, where `op(A)` is m × k and
/// `op(B)` is k × n. Leading dimensions and strides count elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Problem {
    /// The type of A and B.
    pub input: Type,
    /// The type of C, D and the bias.
    pub output: Type,
    /// What is done to A.
    pub op_a: Op,
    /// What is done to B.
    pub op_b: Op,
    /// Rows of D.
    pub m: u64,
    /// Columns of D.
    pub n: u64,
    /// The length of each sum.
    pub k: u64,
    /// The number of products.
    pub batch: u64,
    /// How the matrices of the batch are found.
    pub batching: Batching,
    /// The distance between stored columns of A.
    pub lda: u64,
    /// The distance between stored columns of B.
    pub ldb: u64,
    /// The distance between columns of C.
    pub ldc: u64,
    /// The distance between columns of D.
    pub ldd: u64,
    /// The distance between matrices of A. With 0 the whole batch shares one.
    pub stride_a: u64,
    /// The distance between matrices of B. With 0 the whole batch shares one.
    pub stride_b: u64,
    /// The distance between matrices of C. With 0 the whole batch shares one.
    pub stride_c: u64,
    /// The distance between matrices of D.
    pub stride_d: u64,
    /// Whether every stored column of A starts on a multiple of [`Problem::ALIGNMENT`].
    pub aligned_a: bool,
    /// The same for B.
    pub aligned_b: bool,
    /// The same for D, and for C if it is read.
    pub aligned_d: bool,
    /// The factor of the product.
    pub alpha: Factor,
    /// The factor of C.
    pub beta: Factor,
    /// Whether C and D are the same memory.
    pub c_is_d: bool,
    /// Whether a bias is added.
    pub bias: bool,
    /// Whether A or B has scale factors.
    pub scaled: bool,
    /// The function applied last.
    pub activation: Activation,
    /// The least exact arithmetic that a kernel may use.
    pub precision: Precision,
    /// The bytes of scratch memory that a kernel may use.
    pub workspace: u64,
    /// The work-group size and local memory that a kernel may use.
    pub limits: Limits,
}

impl Problem {
    /// The bytes in the widest load or store that any kernel makes.
    pub const ALIGNMENT: u64 = 16;

    /// The most scratch memory that the library allocates for one stream, in bytes.
    pub const DEFAULT_WORKSPACE: u64 = 1 << 30;

    /// `D = op(A) op(B)` on tightly packed matrices in buffers of their own, with the default workspace.
    pub const fn tight(input: Type, output: Type, [op_a, op_b]: [Op; 2], [m, n, k]: [u64; 3], batch: u64) -> Self {
        let lda = if op_a.transposes() { k } else { m };
        let ldb = if op_b.transposes() { n } else { k };
        Self {
            input,
            output,
            op_a,
            op_b,
            m,
            n,
            k,
            batch,
            batching: Batching::Strided,
            lda,
            ldb,
            ldc: m,
            ldd: m,
            stride_a: m.saturating_mul(k),
            stride_b: k.saturating_mul(n),
            stride_c: m.saturating_mul(n),
            stride_d: m.saturating_mul(n),
            aligned_a: Self::is_aligned(lda, input),
            aligned_b: Self::is_aligned(ldb, input),
            aligned_d: Self::is_aligned(m, output),
            alpha: Factor::One,
            beta: Factor::Zero,
            c_is_d: true,
            bias: false,
            scaled: false,
            activation: Activation::None,
            precision: Precision::Full,
            workspace: Self::DEFAULT_WORKSPACE,
            limits: Limits::NONE,
        }
    }

    /// Whether a step of this many elements keeps an address aligned.
    pub const fn is_aligned(elements: u64, of: Type) -> bool {
        elements.wrapping_mul(of.bytes() as u64).is_multiple_of(Self::ALIGNMENT)
    }

    /// Whether the stored columns of A (side 0) or B (side 1) run along k.
    #[inline(always)]
    pub const fn along_k(&self, side: usize) -> bool {
        if side == 0 { self.op_a.transposes() } else { !self.op_b.transposes() }
    }

    /// The rows and columns of A as it is stored.
    pub const fn stored_a(&self) -> [u64; 2] {
        if self.op_a.transposes() { [self.k, self.m] } else { [self.m, self.k] }
    }

    /// The rows and columns of B as it is stored.
    pub const fn stored_b(&self) -> [u64; 2] {
        if self.op_b.transposes() { [self.n, self.k] } else { [self.k, self.n] }
    }
}
