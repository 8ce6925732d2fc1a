//! Staged values and their operators.

use std::ops;

use super::Builder;
use super::ir::{Binary, Expr, Scalar, Source, Statement, Term, Ty};

/// A value that the GPU will compute.
#[derive(Clone, Copy)]
pub struct Val<'k> {
    pub k: &'k Builder,
    pub(super) term: Term,
}

/// A variable, for what changes from one pass of a loop to the next.
#[derive(Clone, Copy)]
pub struct Var<'k>(pub(super) Val<'k>);

impl<'k> Var<'k> {
    pub fn get(self) -> Val<'k> {
        self.0.k.define(self.0.term.ty, Expr::Copy(self.0.term))
    }

    pub fn set(self, value: impl Operand<'k>) {
        self.0.k.push(Statement::Assign(self.0.term, self.0.same(value)));
    }
}

/// The right side of an operator: a value, or a literal that takes the left side's type.
pub trait Operand<'k>: Copy {
    fn beside(self, left: Val<'k>) -> Val<'k>;
}

impl<'k> Operand<'k> for Val<'k> {
    fn beside(self, _: Val<'k>) -> Val<'k> {
        self
    }
}

impl<'k> Operand<'k> for u32 {
    fn beside(self, left: Val<'k>) -> Val<'k> {
        match left.scalar() {
            Scalar::F32 | Scalar::F64 => f64::from(self).beside(left),
            Scalar::Pointer => left.k.u32(self),
            scalar => left.k.constant(scalar, self.into()),
        }
    }
}

impl<'k> Operand<'k> for f64 {
    fn beside(self, left: Val<'k>) -> Val<'k> {
        match left.scalar() {
            Scalar::F32 => left.k.constant(Scalar::F32, (self as f32).to_bits().into()),
            Scalar::F64 => left.k.constant(Scalar::F64, self.to_bits()),
            other => panic!("a float literal beside {other:?}"),
        }
    }
}

impl<'k> Val<'k> {
    pub fn scalar(self) -> Scalar {
        self.term.ty.scalar
    }

    pub fn ty(self) -> Ty {
        self.term.ty
    }

    /// The bits of a constant.
    pub fn known(self) -> Option<u64> {
        if let Source::Constant(bits) = self.term.source { Some(bits) } else { None }
    }

    /// Whether both are the very same staged value.
    pub fn is(self, other: Self) -> bool {
        self.term == other.term
    }

    /// A literal as a value of this one's type.
    pub fn like(self, literal: impl Operand<'k>) -> Self {
        literal.beside(self)
    }

    #[track_caller]
    fn same(self, other: impl Operand<'k>) -> Term {
        let other = other.beside(self).term;
        assert_eq!(self.term.ty, other.ty, "the operands' types differ");
        other
    }

    #[track_caller]
    fn binary(self, op: Binary, right: impl Operand<'k>) -> Self {
        let counts = self.scalar() == Scalar::Pointer || matches!(op, Binary::Shl | Binary::Shr);
        let right = if counts { right.beside(self).term } else { self.same(right) };
        let compares = matches!(op, Binary::Less | Binary::AtMost | Binary::Equal | Binary::Unequal);
        self.k.define(if compares { Scalar::Bool.into() } else { self.term.ty }, Expr::Binary(op, self.term, right))
    }

    #[track_caller]
    pub fn below(self, right: impl Operand<'k>) -> Self {
        self.binary(Binary::Less, right)
    }

    #[track_caller]
    pub fn at_most(self, right: impl Operand<'k>) -> Self {
        self.binary(Binary::AtMost, right)
    }

    #[track_caller]
    pub fn above(self, right: impl Operand<'k>) -> Self {
        right.beside(self).below(self)
    }

    #[track_caller]
    pub fn at_least(self, right: impl Operand<'k>) -> Self {
        right.beside(self).at_most(self)
    }

    #[track_caller]
    pub fn equals(self, right: impl Operand<'k>) -> Self {
        self.binary(Binary::Equal, right)
    }

    #[track_caller]
    pub fn differs(self, right: impl Operand<'k>) -> Self {
        self.binary(Binary::Unequal, right)
    }

    /// Whether any of these bits is set.
    pub fn has(self, bits: u32) -> Self {
        (self & bits).differs(0)
    }

    /// On a condition: one value if it holds, and the other if not. Both are computed.
    #[track_caller]
    pub fn pick(self, then: Self, otherwise: impl Operand<'k>) -> Self {
        self.k.define(then.term.ty, Expr::Select(self.term, then.term, then.same(otherwise)))
    }

    #[track_caller]
    pub fn min(self, right: impl Operand<'k>) -> Self {
        self.below(right).pick(self, right)
    }

    /// A float with its sign bit flipped where the condition holds, which takes one integer instruction.
    pub fn negate_if(self, condition: Self) -> Self {
        let mut words = self.bits_as(Scalar::U32.times(if self.scalar() == Scalar::F64 { 2 } else { 1 })).lanes();
        let top = words.last_mut().expect("a float has a word");
        *top = *top ^ (condition.narrow() << 31);
        self.k.vector(&words).bits_as(self.scalar())
    }

    /// The difference, or 0 where it would be negative.
    #[track_caller]
    pub fn saturating_sub(self, right: impl Operand<'k>) -> Self {
        self - self.min(right)
    }

    /// The same number in another type.
    pub fn to(self, scalar: Scalar) -> Self {
        self.k.define(scalar, Expr::Convert(self.term))
    }

    pub fn wide(self) -> Self {
        self.to(Scalar::U64)
    }

    pub fn narrow(self) -> Self {
        self.to(Scalar::U32)
    }

    /// The same bits in another type.
    pub fn bits_as(self, ty: impl Into<Ty>) -> Self {
        self.k.define(ty, Expr::Reinterpret(self.term))
    }

    /// What an entry of this argument's array of matrices stands for: an address or, in OpenCL, an offset.
    pub fn pointed_to(self, entry: Self) -> Self {
        match self.term.source {
            Source::Argument(index) if self.k.is_opencl() => {
                self.k.define(Scalar::Pointer, Expr::PointedTo(index)) + entry
            }
            _ => entry.to(Scalar::Pointer),
        }
    }

    /// A scalar in every lane of a vector like `other`. Anything else is unchanged.
    pub fn spread_like(self, other: Self) -> Self {
        match self.term.ty.lanes {
            1 => self.k.vector(&vec![self; other.term.ty.lanes as usize]),
            _ => self,
        }
    }

    /// The lanes of a vector, or the scalar itself.
    pub fn lanes(self) -> Vec<Self> {
        match self.term.ty.lanes {
            1 => vec![self],
            lanes => (0..lanes).map(|lane| self.k.define(self.scalar(), Expr::Lane(self.term, lane))).collect(),
        }
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $op:ident,)*) => {$(
        impl<'k, R: Operand<'k>> ops::$trait<R> for Val<'k> {
            type Output = Self;

            #[track_caller]
            fn $method(self, right: R) -> Self {
                self.binary(Binary::$op, right)
            }
        }
    )*};
}

operators! {
    Add add Add,
    Sub sub Sub,
    Mul mul Mul,
    Div div Div,
    Rem rem Rem,
    BitAnd bitand And,
    BitOr bitor Or,
    BitXor bitxor Xor,
    Shl shl Shl,
    Shr shr Shr,
}

impl ops::Neg for Val<'_> {
    type Output = Self;

    fn neg(self) -> Self {
        self.k.define(self.term.ty, Expr::Negate(self.term))
    }
}

impl ops::Not for Val<'_> {
    type Output = Self;

    fn not(self) -> Self {
        self.known().map_or_else(|| self.equals(self.k.bool(false)), |holds| self.k.bool(holds == 0))
    }
}
