//! One way of computing a shape, behind a closure: ours through the public API, or another library's.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use static_gemm::__private as raw;
use static_gemm::{
    Complex, Element, Error, Gemm, Input, Kernel, KernelConfig, Mat, MatMut, Output, Plan, Resources, Span, SpanMut,
    Stream, Target,
};
use static_gemm_check::with_types;
use static_gemm_logic::Manifest;

use super::stage::{Addresses, Layout, Stage};
use super::{Failure, Outcome};
use crate::shapes::Shape;

type Calls<'a> = Box<dyn Fn(&mut Stage<'_>, Range<usize>) -> Result<Duration, Failure> + 'a>;

pub struct Contender<'a> {
    name: String,
    split_k: u32,
    workspace: u64,
    pub(super) is_peer: bool,
    calls: Calls<'a>,
}

/// The set of operands for each call of a range. A small GEMM on the CPU would notice a division in each.
fn sets(layout: Layout, calls: Range<usize>) -> impl Iterator<Item = usize> {
    let mut next = calls.start % layout.sets;
    calls.map(move |_| {
        let following = if next + 1 < layout.sets { next + 1 } else { 0 };
        std::mem::replace(&mut next, following)
    })
}

impl<'a> Contender<'a> {
    /// Another library's call, which it queues on the worker's stream.
    pub fn peer(name: impl Into<String>, call: impl Fn(Addresses) -> Result<()> + 'a) -> Self {
        let calls: Calls<'a> = Box::new(move |stage, calls| {
            let addresses = stage.addresser()?;
            let (mut sets, start) = (sets(stage.layout, calls), Instant::now());
            sets.try_for_each(|set| call(addresses(set)))?;
            Ok(start.elapsed())
        });
        Self { name: name.into(), split_k: 1, workspace: 0, is_peer: true, calls }
    }

    /// Our GEMM, with this kernel and split or else with selection in every call.
    pub(super) fn ours(
        stream: &'a Stream,
        shape: &Shape,
        stage: &mut Stage<'_>,
        forced: Option<(&'static Kernel, u32)>,
    ) -> Result<Self, Error> {
        with_types!(shape.input, shape.output, |I, O| Self::typed::<I, O>(stream, shape.clone(), stage, forced))
            .ok_or(Error::Unsupported("no GEMM has that pair of input and output types"))?
    }

    fn typed<I: Input, O: Output<I>>(
        stream: &'a Stream,
        shape: Shape,
        stage: &mut Stage<'_>,
        forced: Option<(&'static Kernel, u32)>,
    ) -> Result<Self, Error> {
        let plan: Plan = {
            let mut operands = Operands::<I, O>::of(&shape, stage)?;
            let gemm = operands.gemm(0);
            forced.map_or_else(|| gemm.plan(stream), |(kernel, split_k)| gemm.plan_with(stream, kernel, split_k))?
        };
        let calls: Calls<'a> = Box::new(move |stage, calls| {
            let mut operands = Operands::<I, O>::of(&shape, stage)?;
            let (sets, start) = (sets(operands.layout, calls), Instant::now());
            for set in sets {
                let gemm = operands.gemm(set);
                if forced.is_some() { plan.run(gemm, stream) } else { gemm.run(stream) }?;
            }
            Ok(start.elapsed())
        });
        let (name, split_k, workspace) = (plan.kernel().name().to_owned(), plan.split_k(), plan.workspace_bytes());
        Ok(Self { name, split_k, workspace, is_peer: false, calls })
    }

    /// Queues calls, each on the next set of operands, and gives the host's time for the calls alone.
    pub(super) fn run(&self, stage: &mut Stage<'_>, calls: Range<usize>) -> Result<Duration, Failure> {
        (self.calls)(stage, calls)
    }

    pub(super) fn outcome(&self, us: Result<f64, Failure>) -> Outcome {
        Outcome {
            name: self.name.clone(),
            split_k: self.split_k,
            workspace: self.workspace,
            us,
            first_ms: None,
            unseen_us: None,
        }
    }
}

/// A stage with its types restored.
struct Operands<'a, I: Input, O> {
    shape: &'a Shape,
    layout: Layout,
    /// A and B of any set, but for the offset.
    inputs: [Mat<'a, I>; 2],
    bias: Span<'a, O>,
    outputs: SpanMut<'a, O>,
    factors: [I::Accumulator; 2],
}

impl<'a, I: Input, O: Output<I>> Operands<'a, I, O> {
    fn of(shape: &'a Shape, stage: &'a mut Stage<'_>) -> Result<Self, Error> {
        let (layout, pool) = (stage.layout, stage.inputs.cast::<I>()?);
        let inputs = [0, 1].map(|at| {
            let ([rows, columns], op) = (shape.stored()[at], shape.op[at]);
            let stored = Mat::col_major(pool, rows as usize, columns as usize).ld(shape.ld[at] as usize);
            let stored = stored.batch(shape.batch as usize, shape.stride[at] as usize);
            let view = if op.transposes() { stored.t() } else { stored };
            if op.conjugates() { view.conj() } else { view }
        });
        let (bias, outputs) = stage.outputs.reborrow().cast::<O>()?.split_at(layout.start[2])?;
        let bias = bias.slice(..if shape.bias { shape.size[0] as usize } else { 0 })?.into();
        let factors = [shape.alpha, shape.beta].map(|[re, im]| I::Accumulator::from_c64(Complex::new(re, im)));
        Ok(Self { shape, layout, inputs, bias, outputs, factors })
    }

    #[inline(always)]
    fn gemm(&mut self, set: usize) -> Gemm<'_, I, O> {
        let (shape, [a, b, d], [alpha, beta]) = (self.shape, self.layout.offsets(set), self.factors);
        let d = MatMut::col_major(&mut self.outputs, shape.size[0] as usize, shape.size[1] as usize)
            .ld(shape.ld[2] as usize)
            .offset(d - self.layout.start[2])
            .batch(shape.batch as usize, shape.stride[2] as usize);
        let gemm = Gemm::new(self.inputs[0].offset(a), self.inputs[1].offset(b), d);
        let gemm = gemm.alpha(alpha).beta(beta).activation(shape.activation).precision(shape.precision);
        if shape.bias { gemm.bias_per_row(self.bias) } else { gemm }
    }
}

/// Kernels by config: the embedded ones, and those that have been read from a folder.
#[derive(Default)]
pub struct Kernels(RefCell<BTreeMap<KernelConfig, &'static Kernel>>);

impl Kernels {
    pub fn find(&self, target: Target, config: &KernelConfig, folder: Option<&Path>) -> Result<&'static Kernel> {
        let with_helpers = |kernel: &'static Kernel| kernel.helpers().iter().copied().chain([kernel]);
        let mut embedded = super::own_kernels(target).flat_map(with_helpers);
        if let Some(kernel) = embedded.find(|kernel| kernel.config() == config).or(self.0.borrow().get(config).copied())
        {
            return Ok(kernel);
        }
        let (symbol, folder) = (config.to_string(), folder.with_context(|| format!("{config} is not embedded"))?);
        let helpers: Result<Vec<_>> = config.helpers().map(|helper| self.find(target, &helper, Some(folder))).collect();
        let mut object = None;
        if target != Target::Cpu {
            let entry = Manifest::read(folder, target)?.and_then(|mut manifest| manifest.kernels.remove(&symbol));
            let entry = entry.with_context(|| format!("{} has no {symbol}", folder.display()))?;
            let deflated = std::fs::read(entry.stored(folder, target, &symbol)?.path)?.leak();
            let resources =
                Resources { registers: entry.registers, shared_bytes: entry.shared_bytes, object_bytes: entry.bytes };
            object = Some(raw::Object { deflated, patch: entry.patch.leak(), resources });
        }
        // The runtime takes kernels to last as long as the program.
        let kernel = Box::leak(Box::new(raw::kernel(symbol.leak(), target, *config, helpers?.leak(), object)));
        self.0.borrow_mut().insert(*config, kernel);
        Ok(kernel)
    }
}
