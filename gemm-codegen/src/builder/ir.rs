//! What a builder records and the printer reads.

/// The type of one lane of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scalar {
    Bool,
    U8,
    U16,
    I16,
    U32,
    I32,
    U64,
    F16,
    Bf16,
    F32,
    F64,
    /// The address of a byte in device memory.
    Pointer,
}

/// A scalar, or a short vector of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ty {
    pub scalar: Scalar,
    pub lanes: u32,
}

impl Scalar {
    pub fn times(self, lanes: u32) -> Ty {
        Ty { scalar: self, lanes }
    }
}

impl From<Scalar> for Ty {
    fn from(scalar: Scalar) -> Self {
        scalar.times(1)
    }
}

/// Where a value comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Local(u32),
    /// The bits of a constant.
    Constant(u64),
    /// An index into the kernel's arguments.
    Argument(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Term {
    pub source: Source,
    pub ty: Ty,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    And,
    Or,
    Xor,
    Shl,
    Shr,
    Less,
    AtMost,
    Equal,
    Unequal,
}

/// A kind of memory. Addresses in shared and private memory are byte offsets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    Global,
    Shared,
    /// A work-item's own. Only OpenCL has it.
    Private,
}

/// An address, and the alignment that it is known to have.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub space: Space,
    pub address: Term,
    pub align: u32,
}

#[derive(Clone, Debug)]
pub enum Expr {
    Copy(Term),
    Binary(Binary, Term, Term),
    Negate(Term),
    Select(Term, Term, Term),
    Convert(Term),
    Reinterpret(Term),
    Vector(Vec<Term>),
    Lane(Term, u32),
    Load(Place),
    Builtin(&'static str, Vec<Term>),
    /// The address of shared memory's first byte, as instructions see it.
    SharedBase,
    /// The address of a tensor map among the arguments.
    TensorMap(u32),
    /// In OpenCL, the start of the buffer that an argument's array of offsets leads into.
    PointedTo(u32),
}

/// Inline assembly. Operands are numbered in the order of these fields.
#[derive(Clone, Debug)]
pub struct Assembly {
    pub text: String,
    pub outputs: Vec<Term>,
    pub updated: Vec<Term>,
    pub inputs: Vec<Term>,
    /// Whether it must keep its place among memory accesses and other such assembly.
    pub ordered: bool,
}

/// Blocks are flat: `If` and `Loop` open one, and `End` closes it.
#[derive(Clone, Debug)]
pub enum Statement {
    Declare(Term),
    Define(Term, Expr),
    Assign(Term, Term),
    Store(Place, Term),
    Assembly(Assembly),
    Barrier,
    If(Term),
    ElseIf(Term),
    Else,
    Loop,
    BreakUnless(Term),
    End,
    Return,
}

/// A whole kernel.
#[derive(Clone, Debug, Default)]
pub struct Program {
    pub tensor_maps: u32,
    pub arguments: Vec<Scalar>,
    /// The blocks that should fit one compute unit together, which caps the registers.
    pub resident_blocks: u32,
    pub private_bytes: u32,
    /// Whether threads share nothing, so that OpenCL may group them as the device allows.
    pub ungrouped: bool,
    pub statements: Vec<Statement>,
}
