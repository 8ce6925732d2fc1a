//! Makes a case's call through the typed public API.

use static_gemm::{
    Device, Element, Error, Gemm, Input, Kernel, Library, Mat, MatMut, Output, Plan, Pointers, PointersMut, Span,
    SpanMut, Stream,
};

use crate::placement::Placement;
use crate::trial::Memory;
use crate::{Along, AnyInput, Case, with_types};

/// A GEMM whose types are known only at run time.
pub trait Call {
    /// Plans it with this kernel and split of k, or with the library's choice.
    fn plan(&mut self, stream: &Stream, forced: Option<(&'static Kernel, u32)>) -> Result<Plan, Error>;

    /// Runs it with a plan, or with a fresh choice by the library.
    fn run(&mut self, plan: Option<&Plan>, stream: &Stream) -> Result<(), Error>;
}

enum Read<'a, T> {
    Strided(Span<'a, T>),
    Pointers(Pointers<'a, T>),
}

enum Written<'a, T> {
    Strided(SpanMut<'a, T>),
    Pointers(PointersMut<'a, T>),
}

impl<'a, T: Element> Read<'a, T> {
    fn new(device: &Device, (placement, bytes): (Placement, SpanMut<'a, i8>), batch: u64) -> Result<Self, Error> {
        let span = Span::from(bytes).cast::<T>()?;
        Ok(if placement.pointers {
            let slots = (0..batch as usize).rev().map(|slot| span.slice(slot * placement.stride..));
            Self::Pointers(Pointers::new(device, slots.collect::<Result<Vec<_>, _>>()?)?)
        } else {
            Self::Strided(span)
        })
    }

    fn span(&self) -> Span<'_, T> {
        match self {
            Self::Strided(span) => *span,
            Self::Pointers(pointers) => pointers.into(),
        }
    }
}

impl<'a, T: Element> Written<'a, T> {
    fn new(device: &Device, (placement, bytes): (Placement, SpanMut<'a, i8>)) -> Result<Self, Error> {
        let span = bytes.cast::<T>()?;
        Ok(if placement.pointers {
            let slots: Vec<_> = span.chunks(placement.stride).take(placement.slots).collect();
            Self::Pointers(PointersMut::new(device, slots.into_iter().rev())?)
        } else {
            Self::Strided(span)
        })
    }

    fn span(&mut self) -> SpanMut<'_, T> {
        match self {
            Self::Strided(span) => span.reborrow(),
            Self::Pointers(pointers) => pointers.into(),
        }
    }
}

struct Typed<'a, I: Input, O> {
    case: Case,
    library: &'a Library,
    factors: [I::Accumulator; 2],
    a: Read<'a, I>,
    b: Read<'a, I>,
    c: Option<Read<'a, O>>,
    d: Written<'a, O>,
    bias: Option<Span<'a, O>>,
    scales: [Option<Span<'a, f32>>; 2],
    workspace: Option<SpanMut<'a, i8>>,
}

/// An operand's view as it is multiplied, from its span and the view's type.
macro_rules! view {
    ($view:ident, $span:expr, $case:expr, $operand:literal, $transposed:expr) => {{
        let ([rows, columns], [ld, stride]) = ($case.stored($operand), $case.distances($operand));
        let view =
            $view::col_major($span, rows as usize, columns as usize).ld(ld as usize).offset($case.offsets[$operand]);
        let view = view.batch($case.problem.batch as usize, if $case.pointers[$operand] { 0 } else { stride as usize });
        if $transposed != $case.row_major { view.t() } else { view }
    }};
}

impl<I: AnyInput, O: Output<I>> Typed<'_, I, O> {
    fn gemm(&mut self) -> Gemm<'_, I, O> {
        let (case, [op_a, op_b]) = (&self.case, [self.case.problem.op_a, self.case.problem.op_b]);
        let a = view!(Mat, self.a.span(), case, 0, op_a.transposes());
        let b = view!(Mat, self.b.span(), case, 1, op_b.transposes());
        let [a, b] = [(a, op_a), (b, op_b)].map(|(view, op)| if op.conjugates() { view.conj() } else { view });
        let (mut factors, mut scales) = ([a, b], self.scales);
        if case.row_major {
            factors.reverse();
            scales.reverse();
        }
        let mut gemm = Gemm::new(factors[0], factors[1], view!(MatMut, self.d.span(), case, 3, false));
        gemm = gemm.alpha(self.factors[0]).beta(self.factors[1]).activation(case.problem.activation);
        if let Some(c) = &self.c {
            gemm = gemm.c(view!(Mat, c.span(), case, 2, false));
        }
        if let Some(bias) = self.bias {
            let per_row = (case.bias == Some(Along::Rows)) != case.row_major;
            gemm = if per_row { gemm.bias_per_row(bias) } else { gemm.bias_per_column(bias) };
        }
        if let Some(workspace) = &mut self.workspace {
            gemm = gemm.workspace(workspace);
        }
        I::add_scales(gemm, scales).precision(case.problem.precision).library(self.library)
    }
}

impl<I: AnyInput, O: Output<I>> Call for Typed<'_, I, O> {
    fn plan(&mut self, stream: &Stream, forced: Option<(&'static Kernel, u32)>) -> Result<Plan, Error> {
        match forced {
            Some((kernel, split_k)) => self.gemm().plan_with(stream, kernel, split_k),
            None => self.gemm().plan(stream),
        }
    }

    fn run(&mut self, plan: Option<&Plan>, stream: &Stream) -> Result<(), Error> {
        match plan {
            Some(plan) => plan.run(self.gemm(), stream),
            None => self.gemm().run(stream),
        }
    }
}

type Placed<'a> = Option<(Placement, SpanMut<'a, i8>)>;

fn vector<T: Element>(placed: Placed<'_>) -> Result<Option<Span<'_, T>>, Error> {
    placed.map(|(at, bytes)| Span::from(bytes).cast::<T>()?.slice(at.offset..at.offset + at.run)).transpose()
}

fn typed<'a, I: AnyInput, O: Output<I>>(
    (device, case, library): (&Device, Case, &'a Library),
    [a, b, c, d, bias, scale_a, scale_b, workspace]: [Placed<'a>; 8],
) -> Result<Box<dyn Call + 'a>, Error> {
    let ([a, b, d], batch) = ([a, b, d].map(|placed| placed.expect("every case has it")), case.problem.batch);
    Ok(Box::new(Typed::<I, O> {
        case,
        library,
        factors: [case.alpha, case.beta].map(I::Accumulator::from_c64),
        a: Read::new(device, a, batch)?,
        b: Read::new(device, b, batch)?,
        c: c.map(|c| Read::new(device, c, batch)).transpose()?,
        d: Written::new(device, d)?,
        bias: vector(bias)?,
        scales: [vector(scale_a)?, vector(scale_b)?],
        workspace: workspace.map(|(at, bytes)| bytes.slice(..at.run)).transpose()?,
    }))
}

pub(crate) fn typed_call<'a>(
    device: &Device,
    case: Case,
    library: &'a Library,
    placements: &[Option<Placement>; 8],
    memory: &'a mut Memory,
) -> Result<Box<dyn Call + 'a>, Error> {
    let mut placed = [const { None }; 8];
    for ((placed, placement), buffer) in placed.iter_mut().zip(placements).zip(&mut memory.0) {
        if let (Some(placement), Some(buffer)) = (placement, buffer) {
            *placed = Some((*placement, buffer.slice_mut(placement.bytes(placement.guard..placement.len()))?));
        }
    }
    let call =
        with_types!(case.problem.input, case.problem.output, |I, O| typed::<I, O>((device, case, library), placed));
    call.ok_or(Error::Unsupported("no GEMM has that pair of input and output types"))?
}
