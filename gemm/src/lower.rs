//! Checks a GEMM's description, and turns it into the column-major [`Call`] that back ends take.
//!
//! For the CPU's short ways all of this is inlined into the caller, where the options that it does not use fold away.
//! One closure that stayed out of line would force everything into memory, so there are none.

use std::hint::select_unpredictable;

use static_gemm_core::{Activation, Batching, Factor, Op, Precision, Problem, Type};

use crate::call::{Broadcast, Call, Operand, Scalar};
use crate::region::Region;
use crate::view::Shape;
use crate::{Complex, DeviceId, Element, Error, InvalidGemm, Role, Stream};

/// A workspace starts at a multiple of this many bytes.
const WORKSPACE_ALIGNMENT: u64 = 256;

/// What the checks fail with: an [`Error`], or a [`Declined`].
pub(crate) trait Fault: From<InvalidGemm> + From<Error> {}

impl<F: From<InvalidGemm> + From<Error>> Fault for F {}

/// A fault with no cause, for a short way that leaves it to the general one to check again and say why.
#[cfg_attr(not(feature = "cpu"), allow(dead_code))]
pub(crate) struct Declined;

macro_rules! declined {
    ($($cause:ty),*) => {$(
        impl From<$cause> for Declined {
            /// The checks' causes own nothing, and a call to drop one would have it built.
            #[inline(always)]
            fn from(cause: $cause) -> Self {
                std::mem::forget(cause);
                Self
            }
        }
    )*};
}

declined!(InvalidGemm, Error);

/// A view with its type erased.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub region: Region<'a>,
    pub shape: Shape,
}

/// Alpha or beta, with what selection knows of it.
#[derive(Clone, Copy)]
pub(crate) struct Factored(Scalar, Factor);

impl Factored {
    const ZERO: Self = Self(Scalar([0; 2]), Factor::Zero);

    #[inline(always)]
    pub fn new<T: Element>(value: T) -> Self {
        // With no branch, a caller that asks only whether it is 0 or 1 works out no more.
        let (Complex { re, im }, mut factor) = (value.to_c64(), Factor::Other);
        for (number, name) in [(-1.0, Factor::MinusOne), (1.0, Factor::One), (0.0, Factor::Zero)] {
            factor = select_unpredictable((re == number) & (im == 0.0), name, factor);
        }
        Self(Scalar::new(select_unpredictable(factor == Factor::Zero, T::default(), value)), factor)
    }
}

/// All that the caller said, with its types erased.
#[derive(Clone, Copy)]
pub(crate) struct Operands<'a> {
    pub input: Type,
    pub output: Type,
    pub a: View<'a>,
    pub b: View<'a>,
    pub c: Option<View<'a>>,
    pub d: View<'a>,
    pub alpha: Factored,
    pub beta: Option<Factored>,
    /// With the axis of D that it runs along.
    pub bias: Option<(Region<'a>, usize)>,
    pub scales: [Option<Region<'a>>; 2],
    pub activation: Activation,
    pub precision: Precision,
    /// With its size in bytes.
    pub workspace: Option<(Region<'a>, u64)>,
}

/// A view that fits its memory, as the column-major matrices that are stored there.
#[derive(Clone, Copy)]
struct Stored {
    operand: Operand,
    ld: u64,
    stride: u64,
    aligned: bool,
}

#[inline(always)]
fn check_device<F: Fault>(region: &Region<'_>, role: Role, device: DeviceId) -> Result<(), F> {
    if region.device == device {
        Ok(())
    } else {
        Err(Error::WrongDevice { what: role.name(), found: region.device, expected: device }.into())
    }
}

impl Shape {
    #[inline(always)]
    fn size(&self) -> [usize; 2] {
        [self.rows, self.columns]
    }

    /// The length of a stored run of adjacent elements, and the number of runs.
    #[inline(always)]
    fn runs(&self) -> [usize; 2] {
        if self.row_major { [self.columns, self.rows] } else { [self.rows, self.columns] }
    }

    /// The elements that one matrix spans, and those up to the end of the last of `count`. Neither may be empty.
    #[inline(always)]
    fn reach(&self, count: usize, stride: usize) -> Option<(usize, usize)> {
        let [run, runs] = self.runs();
        let extent = (runs - 1).checked_mul(self.ld)?.checked_add(run)?;
        Some((extent, (count - 1).checked_mul(stride)?.checked_add(extent)?.checked_add(self.offset)?))
    }
}

impl View<'_> {
    #[inline(always)]
    pub fn count(&self) -> usize {
        if let Some((count, _)) = self.shape.batch { count } else { self.region.pointer_count().unwrap_or(1) }
    }

    #[inline(always)]
    fn check<F: Fault>(&self, role: Role, of: Type, batch: usize, device: DeviceId) -> Result<Stored, F> {
        check_device::<F>(&self.region, role, device)?;
        let (Shape { ld, offset, .. }, [run, runs]) = (self.shape, self.shape.runs());
        let (count, stride) = (self.count(), self.shape.batch.unwrap_or((1, 0)).1);
        if self.shape.foreign && self.shape.moved {
            return Err(InvalidGemm::Moved { role }.into());
        }
        let pointers = self.region.pointer_count();
        if let Some(pointers) = pointers
            && (count > pointers || stride != 0)
        {
            return Err(InvalidGemm::PointerBatch { role, pointers }.into());
        }
        if count != batch {
            return Err(InvalidGemm::BatchCount { role, count, expected: batch }.into());
        }
        if ld < run {
            return Err(InvalidGemm::LeadingDimension { role, ld, least: run }.into());
        }
        if run != 0 && runs != 0 && count != 0 {
            let Some((extent, needed)) = self.shape.reach(count, stride) else {
                return Err(InvalidGemm::Overflow { role }.into());
            };
            if needed > self.region.len {
                return Err(InvalidGemm::TooShort { role, needed, len: self.region.len }.into());
            }
            // Matrices are apart if they follow each other, or lie side by side within the leading dimension.
            let follow = count == 1 || pointers.is_some() || stride >= extent;
            if role == Role::D && !follow && !(stride >= run && (count - 1) * stride + run <= ld) {
                return Err(InvalidGemm::Overlap { stride, apart: extent }.into());
            }
        }
        let (bytes, ld) = (u64::from(of.bytes()), ld as u64);
        let stride = if count > 1 || pointers.is_some() { stride as u64 } else { ld.wrapping_mul(runs as u64) };
        let mut operand = self.region.operand();
        operand.offset = operand.offset.wrapping_add((offset as u64).wrapping_mul(bytes));
        let aligned = (self.region.address_bits() | (offset as u64 | ld | stride).wrapping_mul(bytes))
            .is_multiple_of(Problem::ALIGNMENT);
        Ok(Stored { operand, ld, stride, aligned })
    }

    /// This C as it would be described in D's order. Only a vector can be described in both.
    #[inline(always)]
    fn in_order<F: Fault>(mut self, row_major: bool) -> Result<Self, F> {
        let [run, runs] = self.shape.runs();
        if self.shape.row_major != row_major && (runs <= 1 || run == 0 || run == 1 && self.shape.ld == 1) {
            self.shape = Shape { row_major, ld: runs, ..self.shape };
        }
        if self.shape.row_major == row_major { Ok(self) } else { Err(InvalidGemm::OrderOfC.into()) }
    }
}

/// A bias or a scale that runs along `axis` of a D of this size, or is one value.
#[inline(always)]
fn spread<F: Fault>(
    region: Option<Region<'_>>,
    role: Role,
    axis: usize,
    d: &Shape,
    device: DeviceId,
) -> Result<Option<Broadcast>, F> {
    let Some(region) = region else { return Ok(None) };
    check_device::<F>(&region, role, device)?;
    let (len, expected) = (region.len, d.size()[axis]);
    if region.pointer_count().is_some() {
        return Err(InvalidGemm::Pointers { role }.into());
    }
    let single = len == 1 && role != Role::Bias;
    if len != expected && !single {
        return Err(InvalidGemm::Length { role, len, expected }.into());
    }
    let down = (axis == 0) != d.row_major;
    Ok(Some(Broadcast {
        base: region.base,
        offset: region.offset,
        per_row: down && !single,
        per_column: !down && !single,
    }))
}

impl Operands<'_> {
    /// For callers that are in no hurry, and so need no copy of their own.
    #[inline(never)]
    pub fn lower_apart(&self, stream: &Stream) -> Result<Call, Error> {
        self.lower(stream)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn lower<F: Fault>(&self, stream: &Stream) -> Result<Call, F> {
        let Self { input, output, activation, .. } = *self;
        let (device, batch, row_major) = (stream.device_id(), self.d.count(), self.d.shape.row_major);
        let ([m, k], [rows_b, n]) = (self.a.shape.size(), self.b.shape.size());
        if rows_b != k || self.d.shape.rows != m || self.d.shape.columns != n {
            return Err(InvalidGemm::Shapes { a: [m, k], b: [rows_b, n], d: self.d.shape.size() }.into());
        }
        if !activation.applies_to(output) {
            return Err(InvalidGemm::Activation { activation, output }.into());
        }
        let a = self.a.check::<F>(Role::A, input, batch, device)?;
        let b = self.b.check::<F>(Role::B, input, batch, device)?;
        let d = self.d.check::<F>(Role::D, output, batch, device)?;
        let (Factored(alpha, alpha_is), Factored(beta, beta_is)) = (self.alpha, self.beta.unwrap_or(Factored::ZERO));
        let own_c = self.check_c::<F>(batch, device)?;
        let own_c = if beta_is == Factor::Zero { None } else { own_c };
        let c = own_c.unwrap_or(d);

        let (bias, axis) = if let Some((region, axis)) = self.bias { (Some(region), axis) } else { (None, 0) };
        let bias = spread::<F>(bias, Role::Bias, axis, &self.d.shape, device)?;
        let scale_a = spread::<F>(self.scales[0], Role::ScaleA, 0, &self.d.shape, device)?;
        let scale_b = spread::<F>(self.scales[1], Role::ScaleB, 1, &self.d.shape, device)?;
        let (workspace, workspace_bytes) = self.check_workspace::<F>(stream)?;

        // A row-major D is the column-major transpose, which is B's transpose times A's.
        let op_a = Op::new(self.a.shape.row_major != row_major, self.a.shape.conjugated && input.is_complex());
        let op_b = Op::new(self.b.shape.row_major != row_major, self.b.shape.conjugated && input.is_complex());
        let (left, right) = ((a, op_a, m, scale_a), (b, op_b, n, scale_b));
        let ((a, op_a, m, scale_a), (b, op_b, n, scale_b)) = if row_major { (right, left) } else { (left, right) };
        let indirect = a.operand.indirect | b.operand.indirect | c.operand.indirect | d.operand.indirect;
        let problem = Problem {
            input,
            output,
            op_a,
            op_b,
            m: m as u64,
            n: n as u64,
            k: if alpha_is == Factor::Zero { 0 } else { k as u64 },
            batch: batch as u64,
            batching: if indirect { Batching::Pointers } else { Batching::Strided },
            lda: a.ld,
            ldb: b.ld,
            ldc: c.ld,
            ldd: d.ld,
            stride_a: a.stride,
            stride_b: b.stride,
            stride_c: c.stride,
            stride_d: d.stride,
            aligned_a: a.aligned,
            aligned_b: b.aligned,
            aligned_d: c.aligned & d.aligned,
            alpha: alpha_is,
            beta: beta_is,
            c_is_d: own_c.is_none(),
            bias: bias.is_some(),
            scaled: scale_a.is_some() | scale_b.is_some(),
            activation,
            precision: self.precision,
            workspace: workspace_bytes,
            limits: stream.limits(),
        };
        let [a, b, c, d] = [a.operand, b.operand, c.operand, d.operand];
        Ok(Call { problem, a, b, c, d, alpha, beta, bias, scale_a, scale_b, workspace })
    }

    #[inline(always)]
    fn check_c<F: Fault>(&self, batch: usize, device: DeviceId) -> Result<Option<Stored>, F> {
        let Some(c) = self.c else { return Ok(None) };
        if c.shape.size() != self.d.shape.size() {
            return Err(InvalidGemm::ShapeOfC { c: c.shape.size(), d: self.d.shape.size() }.into());
        }
        if c.shape.conjugated && self.output.is_complex() {
            return Err(InvalidGemm::OrderOfC.into());
        }
        if self.beta.is_none() {
            return Err(InvalidGemm::NoBeta.into());
        }
        Ok(Some(c.in_order::<F>(self.d.shape.row_major)?.check::<F>(Role::C, self.output, batch, device)?))
    }

    /// The address of the caller's workspace, if any, and the bytes that a kernel may use.
    #[inline(always)]
    fn check_workspace<F: Fault>(&self, stream: &Stream) -> Result<(Option<u64>, u64), F> {
        let Some((region, bytes)) = &self.workspace else { return Ok((None, stream.workspace_cap())) };
        if *bytes == 0 {
            return Ok((None, 0));
        }
        check_device::<F>(region, Role::Workspace, stream.device_id())?;
        let start = region.address()?;
        let aligned = start.next_multiple_of(WORKSPACE_ALIGNMENT);
        Ok((Some(aligned), bytes.saturating_sub(aligned - start)))
    }
}
