//! The description of one GEMM.

use std::fmt;
use std::marker::PhantomData;

use static_gemm_core::{Activation, Hardware, Precision, Problem};

use crate::lower::{Factored, Operands, View};
use crate::{
    Choice, Element, Error, Float8, Input, Kernel, Library, Mat, MatMut, Output, Plan, Span, SpanMut, Stream, plan,
};
#[cfg(feature = "cpu")]
use crate::{call::Call, lower::Declined};

/// `D = activation(alpha * A B + beta * C + bias)`, where A and B hold `I`, and C, D and the bias hold `O`.
///
/// Alpha starts as 1 and beta as 0, and C is D itself until [`Gemm::c`] gives another. As in BLAS, C is not read when
/// beta is 0, nor A and B when alpha is 0. A GEMM that is refused leaves D untouched.
///
/// ```
/// use static_gemm::{Activation, Device, Gemm, Mat, MatMut};
///
/// let (inputs, weights, bias) = ([1.0f32, 2.0, 3.0, 4.0], [1.0, 1.0, 1.0, -1.0], [10.0, 0.0]);
/// let mut outputs = [0.0f32; 4];
/// let (x, w) = (Mat::row_major(&inputs, 2, 2), Mat::row_major(&weights, 2, 2));
/// Gemm::new(x, w.t(), MatMut::row_major(&mut outputs, 2, 2))
///     .bias_per_column(&bias)
///     .activation(Activation::Relu)
///     .run(Device::cpu())?;
/// assert_eq!(outputs, [13.0, 0.0, 17.0, 0.0]);
/// # Ok::<(), static_gemm::Error>(())
/// ```
///
/// D is borrowed exclusively, so it cannot overlap an input:
///
/// ```compile_fail,E0502
/// use static_gemm::{Device, Gemm, Mat, MatMut};
///
/// let mut x = [1.0f32; 4];
/// let a = Mat::col_major(&x, 2, 2);
/// Gemm::new(a, a, MatMut::col_major(&mut x, 2, 2)).run(Device::cpu());
/// ```
#[must_use = "a GEMM does nothing until it is run"]
pub struct Gemm<'a, I, O> {
    pub(crate) operands: Operands<'a>,
    library: Option<&'a Library>,
    types: PhantomData<(&'a [I], &'a mut [O])>,
}

impl<'a, I: Input, O: Output<I>> Gemm<'a, I, O> {
    /// `D = A B`, for an m × k A, a k × n B and an m × n D, each in either order.
    #[inline(always)]
    pub fn new(a: Mat<'a, I>, b: Mat<'a, I>, d: MatMut<'a, O>) -> Self {
        let operands = Operands {
            input: I::TYPE,
            output: O::TYPE,
            a: View { region: a.span.region, shape: a.shape },
            b: View { region: b.span.region, shape: b.shape },
            d: View { region: d.span.region, shape: d.shape },
            c: None,
            alpha: Factored::new(I::Accumulator::from_c64(1.0.into())),
            beta: None,
            bias: None,
            scales: [None; 2],
            activation: Activation::None,
            precision: Precision::Full,
            workspace: None,
        };
        Self { operands, library: None, types: PhantomData }
    }

    /// Sets the factor of the product.
    #[inline(always)]
    pub fn alpha(mut self, alpha: I::Accumulator) -> Self {
        self.operands.alpha = Factored::new(alpha);
        self
    }

    /// Sets the factor of C.
    #[inline(always)]
    pub fn beta(mut self, beta: I::Accumulator) -> Self {
        self.operands.beta = Some(Factored::new(beta));
        self
    }

    /// Reads C from here, and not from D. It must be stored in the same order as D, and needs a [`Gemm::beta`].
    #[inline(always)]
    pub fn c(mut self, c: Mat<'a, O>) -> Self {
        self.operands.c = Some(View { region: c.span.region, shape: c.shape });
        self
    }

    /// Adds `bias[i]` to all of row i, in every matrix of the batch. It replaces any other bias.
    #[inline(always)]
    pub fn bias_per_row(mut self, bias: impl Into<Span<'a, O>>) -> Self {
        self.operands.bias = Some((bias.into().region, 0));
        self
    }

    /// Adds `bias[j]` to all of column j, in every matrix of the batch. It replaces any other bias.
    #[inline(always)]
    pub fn bias_per_column(mut self, bias: impl Into<Span<'a, O>>) -> Self {
        self.operands.bias = Some((bias.into().region, 1));
        self
    }

    /// Sets the function that is applied last.
    #[inline(always)]
    pub fn activation(mut self, activation: Activation) -> Self {
        self.operands.activation = activation;
        self
    }

    /// Allows a faster kernel that is less exact, down to this precision. Where the device has none for the type, or
    /// an exact one is faster, nothing changes.
    #[inline(always)]
    pub fn precision(mut self, precision: Precision) -> Self {
        self.operands.precision = precision;
        self
    }

    /// Multiplies A by one factor, or each of its m rows by its own.
    #[inline(always)]
    pub fn scale_a(mut self, factors: impl Into<Span<'a, f32>>) -> Self
    where
        I: Float8,
    {
        self.operands.scales[0] = Some(factors.into().region);
        self
    }

    /// Multiplies B by one factor, or each of its n columns by its own.
    #[inline(always)]
    pub fn scale_b(mut self, factors: impl Into<Span<'a, f32>>) -> Self
    where
        I: Float8,
    {
        self.operands.scales[1] = Some(factors.into().region);
        self
    }

    /// Gives the scratch memory to use in place of the stream's. Only a kernel that fits in it is chosen, so with an
    /// empty span one runs that needs none. Bytes before its first multiple of 256 are not used.
    #[inline(always)]
    pub fn workspace<T: Element>(mut self, memory: impl Into<SpanMut<'a, T>>) -> Self {
        let memory = memory.into();
        self.operands.workspace = Some((memory.region, (memory.len() as u64).saturating_mul(size_of::<T>() as u64)));
        self
    }

    /// Chooses the kernel from this library, and not from the built-in one.
    #[inline(always)]
    pub fn library(mut self, library: &'a Library) -> Self {
        self.library = Some(library);
        self
    }

    /// Chooses a kernel and runs it on a [`Stream`], or on a [`Device`](crate::Device)'s default one.
    ///
    /// On the CPU the result is there when this returns. On a GPU the work is queued, and reading D waits for it.
    #[inline(always)]
    pub fn run(self, stream: impl AsRef<Stream>) -> Result<(), Error> {
        let stream = stream.as_ref();
        if let Some(ran) = self.run_if_compact(stream) {
            return ran;
        }
        run_in_general(&{ self.operands }, self.library, stream)
    }

    /// The first part of [`Gemm::run`], which is inlined. If it gives nothing, it has done nothing.
    #[doc(hidden)]
    #[inline(always)]
    pub fn run_if_compact(&self, stream: &Stream) -> Option<Result<(), Error>> {
        if self.library.is_none() { self.run_short(stream, |_| true) } else { None }
    }

    /// Runs a compact GEMM on the CPU if its problem is admitted, just as the cost model's choice would. Anything else,
    /// a fault in the description included, is left to the general way.
    #[inline(always)]
    #[cfg_attr(not(feature = "cpu"), expect(unused_variables))]
    pub(crate) fn run_short(
        &self,
        stream: &Stream,
        admits: impl FnOnce(&Problem) -> bool,
    ) -> Option<Result<(), Error>> {
        #[cfg(feature = "cpu")]
        {
            // Knowing that the sizes are small and not 0 lets the compiler drop most of the checks' arithmetic.
            const MOST: usize = Problem::COMPACT as usize;
            let (d, k) = (&self.operands.d.shape, self.operands.a.shape.columns);
            if matches!((d.rows, d.columns, k), (1..=MOST, 1..=MOST, 1..=MOST))
                && !crate::log::may_be_on()
                && let Some(call) = self.lowered_on_cpu(stream)
                && admits(&call.problem)
                // SAFETY: lowering found every view to be on the CPU and within its memory, which is still borrowed.
                && let Some(ran) = unsafe { crate::cpu::run_compact::<I>(&call, stream.hardware().compute_units as usize) }
            {
                return Some(ran);
            }
            std::hint::cold_path();
        }
        None
    }

    #[cfg(feature = "cpu")]
    #[inline(always)]
    fn lowered_on_cpu(&self, stream: &Stream) -> Option<Call> {
        if stream.device_id() == crate::DeviceId::Cpu { self.operands.lower::<Declined>(stream).ok() } else { None }
    }

    /// [`Gemm::run_chosen`], unless the CPU has a kernel for constant sizes and the column-major problem has these
    /// sizes and these transpositions of A and B.
    #[inline(always)]
    pub(crate) fn run_sized<const M: usize, const N: usize, const K: usize, const TA: bool, const TB: bool>(
        self,
        stream: &Stream,
        by_model: bool,
        choose: impl FnOnce(&Hardware<'_>, &Problem) -> Result<Choice, Error>,
    ) -> Result<(), Error> {
        #[cfg(feature = "cpu")]
        if const { I::TYPE.is(I::TYPE.accumulator()) }
            && let Some(call) = self.lowered_on_cpu(stream)
            // SAFETY: lowering found every view to be on the CPU and within its memory, which is still borrowed.
            && unsafe { crate::cpu::run_constant::<I, M, N, K, TA, TB>(&call) }
        {
            return Ok(());
        }
        self.run_chosen(stream, by_model, choose)
    }

    /// [`Gemm::run`] with another way of choosing, which must give a kernel that accepts the problem on that device. If
    /// that is `by_model` on the CPU, it need not be asked about compact problems.
    #[inline(always)]
    pub(crate) fn run_chosen(
        self,
        stream: &Stream,
        by_model: bool,
        choose: impl FnOnce(&Hardware<'_>, &Problem) -> Result<Choice, Error>,
    ) -> Result<(), Error> {
        if by_model && let Some(ran) = self.run_short(stream, |_| true) {
            return ran;
        }
        let operands = self.operands;
        plan::choose_and_submit(stream, choose, &operands.lower_apart(stream)?, &operands)
    }

    /// Chooses a kernel without running it.
    #[inline]
    pub fn plan(&self, stream: impl AsRef<Stream>) -> Result<Plan, Error> {
        let (stream, library) = (stream.as_ref(), self.library.unwrap_or(Library::builtin()));
        let problem = self.problem(stream)?;
        Ok(Plan::chosen(problem, library.select(&stream.hardware(), &problem)?))
    }

    /// A plan that runs this very kernel, with k cut into `split_k` parts, if it can.
    pub fn plan_with(&self, stream: impl AsRef<Stream>, kernel: &'static Kernel, split_k: u32) -> Result<Plan, Error> {
        Plan::forced(stream.as_ref(), self.problem(stream.as_ref())?, kernel, split_k)
    }

    /// Checks this GEMM, and gives it as selection sees it. That is column-major: if D is row-major, the problem is
    /// the transposed one, with A and B exchanged.
    pub fn problem(&self, stream: impl AsRef<Stream>) -> Result<Problem, Error> {
        Ok(self.operands.lower_apart(stream.as_ref())?.problem)
    }
}

#[inline(never)]
fn run_in_general(operands: &Operands<'_>, library: Option<&Library>, stream: &Stream) -> Result<(), Error> {
    plan::choose_and_submit(
        stream,
        #[inline(always)]
        |hardware, problem| plan::choose(library, hardware, problem),
        &operands.lower::<Error>(stream)?,
        operands,
    )
}

impl<I, O> fmt::Debug for Gemm<'_, I, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Operands { input, output, a, b, d, .. } = &self.operands;
        let mut fields = f.debug_struct("Gemm");
        fields.field("input", input).field("output", output);
        fields.field("a", &a.shape).field("b", &b.shape).field("d", &d.shape).finish_non_exhaustive()
    }
}
