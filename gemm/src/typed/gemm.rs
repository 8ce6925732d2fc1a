//! The GEMM of typed views.

use std::fmt;
use std::marker::PhantomData;

use static_gemm_core::{Activation, Hardware, Op, Precision, Problem};

use super::{DYN, Operand, OperandMut, Order, SMat, Vector};
use crate::library::narrow::{Narrowed, Pick, Wanted};
use crate::{
    Choice, ENABLED_TARGETS, Element, Error, Gemm, Input, InvalidGemm, Library, Output, Plan, SpanMut, Stream, plan,
};

/// What is known of an [`SGemm`] besides its types and sizes. [`config!`](crate::config) implements it.
pub trait Declared {
    /// The order of C and D.
    type Order: Order;

    /// Whether the A and the B of [`Gemm::problem`] are transposed.
    #[doc(hidden)]
    const TRANSPOSES: [bool; 2];

    /// The number of products, or [`DYN`].
    #[doc(hidden)]
    const BATCH: usize;

    /// What it selects from.
    #[doc(hidden)]
    const NARROWED: Narrowed;

    /// Whether that is from a library of the user's.
    #[doc(hidden)]
    const OWN_LIBRARY: bool = false;

    /// When the built-in library selects instead.
    #[doc(hidden)]
    const BUILTIN: Builtin = Builtin::Never;
}

/// See [`Declared::BUILTIN`].
pub enum Builtin {
    Never,
    /// For a batch, or a precision other than full.
    IfUnusual,
    Always,
}

/// The [`Declared`] of a GEMM that has only its operands to go by: their types, dimensions and orders.
pub struct Inferred<I, O, const M: usize, const N: usize, const K: usize, Orders>(PhantomData<(I, O, Orders)>);

/// With more targets than this, shortlisting would trip `long_running_const_eval`, which only the caller's crate could
/// allow. `config!` expands there, so it has no such limit.
const MOST_SHORTLISTED: usize = 3;

/// Room for the picks of a target's own table, and of one for a device.
const ROOM: usize = ENABLED_TARGETS.len() * 2 * Wanted::PICKS_PER_TABLE;

impl<I: Input, O: Output<I>, const M: usize, const N: usize, const K: usize, A: Order, B: Order, D: Order>
    Inferred<I, O, M, N, K, (A, B, D)>
{
    const WANTED: Wanted = {
        let [a, b] = <Self as Declared>::TRANSPOSES;
        let size = if D::ROW_MAJOR { [N as u64, M as u64, K as u64] } else { [M as u64, N as u64, K as u64] };
        let problem = Problem::tight(I::TYPE, O::TYPE, [Op::new(a, false), Op::new(b, false)], size, 1);
        Wanted { library: Library::builtin(), problem, constant: true, pinned: None, required: &[] }
    };
    const SHORTLISTS: bool = ENABLED_TARGETS.len() <= MOST_SHORTLISTED
        && M != DYN
        && N != DYN
        && K != DYN
        && ROOM.checked_sub(Self::WANTED.room()[0]).is_some();

    const PICKS: [Option<Pick>; ROOM] = match Self::SHORTLISTS {
        true => match Self::WANTED.check_any_target() {
            Some(message) => panic!("{}", message.as_str()),
            None => Self::WANTED.picks(),
        },
        false => [None; ROOM],
    };
}

impl<I: Input, O: Output<I>, const M: usize, const N: usize, const K: usize, A: Order, B: Order, D: Order> Declared
    for Inferred<I, O, M, N, K, (A, B, D)>
{
    type Order = D;
    const TRANSPOSES: [bool; 2] =
        if D::ROW_MAJOR { [!B::ROW_MAJOR, !A::ROW_MAJOR] } else { [A::ROW_MAJOR, B::ROW_MAJOR] };
    const BATCH: usize = DYN;
    const NARROWED: Narrowed = Narrowed { picks: &Self::PICKS, searched: &[], solutions: &[] };
    const BUILTIN: Builtin = if Self::SHORTLISTS { Builtin::IfUnusual } else { Builtin::Always };
}

/// A [`Gemm`] of an `M` × `K` A and a `K` × `N` B, whose operands' types and dimensions are checked as it compiles.
///
/// With constant sizes, small ones run inline on the CPU and, if at most three targets are enabled, its kernels are
/// shortlisted at compile time.
///
/// ```
/// use static_gemm::{Device, Error, SGemm, SMat, SMatMut};
///
/// fn gram<const R: usize, const C: usize>(rows: &[[f64; C]; R]) -> Result<[[f64; C]; C], Error> {
///     let (x, mut d) = (SMat::from_rows(rows), [[0.0; C]; C]);
///     SGemm::new(x.t(), x, SMatMut::from_rows(&mut d)).run(Device::cpu())?;
///     Ok(d)
/// }
///
/// assert_eq!(gram(&[[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]])?, [[35.0, 44.0], [44.0, 56.0]]);
/// # Ok::<(), Error>(())
/// ```
#[must_use = "a GEMM does nothing until it is run"]
pub struct SGemm<'a, I, O, const M: usize, const N: usize, const K: usize, S> {
    gemm: Gemm<'a, I, O>,
    declared: PhantomData<fn() -> S>,
}

impl<'a, I: Input, O: Output<I>, const M: usize, const N: usize, const K: usize, A: Order, B: Order, D: Order>
    SGemm<'a, I, O, M, N, K, Inferred<I, O, M, N, K, (A, B, D)>>
{
    /// `D = A B`, with each operand in either order.
    #[inline(always)]
    pub fn new(a: SMat<'a, I, M, K, A>, b: impl Operand<'a, I, K, N, B>, d: impl OperandMut<'a, O, M, N, D>) -> Self {
        Self::declared(Gemm::new(a.untyped(), b.operand().untyped(), d.operand().untyped()))
    }

    /// See [`Gemm::bias_per_row`].
    #[inline(always)]
    pub fn bias_per_row(self, bias: impl Vector<'a, O, M>) -> Self {
        Self::declared(self.gemm.bias_per_row(bias))
    }

    /// See [`Gemm::bias_per_column`].
    #[inline(always)]
    pub fn bias_per_column(self, bias: impl Vector<'a, O, N>) -> Self {
        Self::declared(self.gemm.bias_per_column(bias))
    }

    /// See [`Gemm::activation`].
    #[inline(always)]
    pub fn activation(self, activation: Activation) -> Self {
        Self::declared(self.gemm.activation(activation))
    }

    /// See [`Gemm::precision`].
    #[inline(always)]
    pub fn precision(self, precision: Precision) -> Self {
        Self::declared(self.gemm.precision(precision))
    }
}

impl<'a, I: Input, O: Output<I>, const M: usize, const N: usize, const K: usize, S: Declared>
    SGemm<'a, I, O, M, N, K, S>
{
    /// Nothing unsafe rests on the GEMM being as declared.
    #[doc(hidden)]
    #[inline(always)]
    pub fn declared(gemm: Gemm<'a, I, O>) -> Self {
        Self { gemm, declared: PhantomData }
    }

    /// See [`Gemm::alpha`].
    #[inline(always)]
    pub fn alpha(self, alpha: I::Accumulator) -> Self {
        Self::declared(self.gemm.alpha(alpha))
    }

    /// See [`Gemm::beta`].
    #[inline(always)]
    pub fn beta(self, beta: I::Accumulator) -> Self {
        Self::declared(self.gemm.beta(beta))
    }

    /// See [`Gemm::c`].
    #[inline(always)]
    pub fn c(self, c: impl Operand<'a, O, M, N, S::Order>) -> Self {
        Self::declared(self.gemm.c(c.operand().untyped()))
    }

    /// See [`Gemm::workspace`].
    #[inline(always)]
    pub fn workspace<T: Element>(self, memory: impl Into<SpanMut<'a, T>>) -> Self {
        Self::declared(self.gemm.workspace(memory))
    }

    /// The same GEMM with its sizes left to run time, as [`Plan::run`] takes it.
    #[inline(always)]
    pub fn untyped(self) -> Gemm<'a, I, O> {
        self.gemm
    }

    /// See [`Gemm::run`].
    #[inline(always)]
    pub fn run(self, stream: impl AsRef<Stream>) -> Result<(), Error> {
        self.check_batch()?;
        let (gemm, stream) = (self.gemm, stream.as_ref());
        let by_model = const { !S::OWN_LIBRARY && !S::NARROWED.pins_cpu() };
        // Constant conditions compile one branch only.
        macro_rules! sized {
            ($rows:ident, $columns:ident) => {
                if const { matches!(S::TRANSPOSES, [false, false]) } {
                    gemm.run_sized::<$rows, $columns, K, false, false>(stream, by_model, Self::choose)
                } else if const { matches!(S::TRANSPOSES, [false, true]) } {
                    gemm.run_sized::<$rows, $columns, K, false, true>(stream, by_model, Self::choose)
                } else if const { matches!(S::TRANSPOSES, [true, false]) } {
                    gemm.run_sized::<$rows, $columns, K, true, false>(stream, by_model, Self::choose)
                } else {
                    gemm.run_sized::<$rows, $columns, K, true, true>(stream, by_model, Self::choose)
                }
            };
        }
        if const { M == DYN || N == DYN || K == DYN || S::NARROWED.pins_cpu() } {
            gemm.run_chosen(stream, by_model, Self::choose)
        } else if const { S::Order::ROW_MAJOR } {
            sized!(N, M)
        } else {
            sized!(M, N)
        }
    }

    /// See [`Gemm::plan`].
    pub fn plan(&self, stream: impl AsRef<Stream>) -> Result<Plan, Error> {
        let (stream, problem) = (stream.as_ref(), self.gemm.problem(stream.as_ref())?);
        self.check_batch()?;
        Ok(Plan::chosen(problem, Self::choose(&stream.hardware(), &problem)?))
    }

    #[inline(always)]
    fn check_batch(&self) -> Result<(), Error> {
        match self.gemm.operands.d.count() {
            count if S::BATCH == DYN || count == S::BATCH => Ok(()),
            count => Err(InvalidGemm::DeclaredBatch { declared: S::BATCH, count }.into()),
        }
    }

    #[inline(always)]
    fn choose(hardware: &Hardware<'_>, problem: &Problem) -> Result<Choice, Error> {
        // A condition that is a constant leaves the other branch, and so the library, out of the program.
        if const { !matches!(S::BUILTIN, Builtin::Never) }
            && (matches!(S::BUILTIN, Builtin::Always) || problem.batch != 1 || problem.precision != Precision::Full)
        {
            return plan::choose(None, hardware, problem);
        }
        const { &S::NARROWED }.select(&{ *hardware }, &{ *problem })
    }
}

impl<I, O, const M: usize, const N: usize, const K: usize, S> fmt::Debug for SGemm<'_, I, O, M, N, K, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.gemm.fmt(f)
    }
}
