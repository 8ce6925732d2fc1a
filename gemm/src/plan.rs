//! A choice of kernel that is made once and run often.

use std::fmt;

use static_gemm_core::kernel::Step;
use static_gemm_core::{Hardware, Op, Problem, Target, Type};

use crate::call::Call;
use crate::gpu::GpuStream;
use crate::lower::Operands;
use crate::{Choice, Error, Gemm, Input, InvalidGemm, Kernel, Library, Output, Reason, Stream};

/// The kernel for one kind of GEMM. It holds no memory and borrows nothing, and displays what it runs and why.
///
/// ```
/// use static_gemm::{Device, Gemm};
///
/// let device = Device::cpu();
/// let (a, mut d) = (device.upload(&[1.0f64; 6])?, device.zeros::<f64>(4)?);
/// let plan = Gemm::new(a.col_major(2, 3), a.col_major(3, 2), d.col_major_mut(2, 2)).plan(&device)?;
/// println!("{plan}");
/// for _ in 0..10 {
///     plan.run(Gemm::new(a.col_major(2, 3), a.col_major(3, 2), d.col_major_mut(2, 2)).beta(1.0), &device)?;
/// }
/// assert_eq!(d.to_vec()?, [30.0; 4]);
/// # Ok::<(), static_gemm::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    problem: Problem,
    kernel: &'static Kernel,
    split_k: u32,
    reason: Option<Reason>,
    /// The kernel's step, if it is the CPU's short way for the problem.
    short_step: Option<Step>,
}

impl Plan {
    pub(crate) fn chosen(problem: Problem, Choice { kernel, split_k, reason }: Choice) -> Self {
        Self::new(problem, kernel, split_k, Some(reason))
    }

    fn new(problem: Problem, kernel: &'static Kernel, split_k: u32, reason: Option<Reason>) -> Self {
        let is_short = kernel.target() == Target::Cpu && kernel.config().is_short_way(&problem);
        Self { problem, kernel, split_k, reason, short_step: is_short.then_some(kernel.config().step) }
    }

    pub(crate) fn forced(
        stream: &Stream,
        problem: Problem,
        kernel: &'static Kernel,
        split_k: u32,
    ) -> Result<Self, Error> {
        let plan = Self::new(problem, kernel, split_k, None);
        plan.check_kernel(stream.hardware().target, &problem)?;
        Ok(plan)
    }

    /// Runs a GEMM with the planned types, transpositions and sizes, on any stream of a device with the planned
    /// target. All else may differ, as long as the kernel accepts it: a kernel that is less exact than full precision
    /// runs only a GEMM that allows that too.
    #[inline(always)]
    pub fn run<I: Input, O: Output<I>>(&self, gemm: Gemm<'_, I, O>, stream: impl AsRef<Stream>) -> Result<(), Error> {
        let stream = stream.as_ref();
        let ran = gemm.run_short(
            stream,
            #[inline(always)]
            |given| self.short_step == Some(given.compact_step()) && self.is_for(given),
        );
        if let Some(ran) = ran { ran } else { self.run_in_general(&{ gemm.operands }, stream) }
    }

    #[inline(always)]
    fn is_for(&self, given: &Problem) -> bool {
        let planned = &self.problem;
        let same_kind = planned.input == given.input
            && planned.output == given.output
            && planned.op_a == given.op_a
            && planned.op_b == given.op_b;
        // An alpha of 0 has made k 0.
        let same_k = planned.k == given.k || given.k == 0;
        same_kind && same_k && planned.m == given.m && planned.n == given.n && planned.batch == given.batch
    }

    #[inline(never)]
    fn run_in_general(&self, operands: &Operands<'_>, stream: &Stream) -> Result<(), Error> {
        let call = operands.lower::<Error>(stream)?;
        let given = &call.problem;
        if !self.is_for(given) {
            return Err(self.not_planned(given));
        }
        if call.is_empty() {
            return Ok(());
        }
        // A CPU kernel takes anything of its type and layout.
        let target = stream.hardware().target;
        if target != Target::Cpu || self.kernel.target() != Target::Cpu {
            self.check_kernel(target, given)?;
        }
        submit(stream, self.kernel, self.split_k, &call, operands)
    }

    fn check_kernel(&self, device: Target, problem: &Problem) -> Result<(), Error> {
        let (kernel, target) = (self.kernel.name(), self.kernel.target());
        if !device.runs(target) {
            return Err(InvalidGemm::OtherTarget { kernel, target, device }.into());
        }
        let accepted = self.kernel.accepts(problem, self.split_k);
        accepted.map_err(|refusal| InvalidGemm::Refused { kernel, refusal }.into())
    }

    #[cold]
    fn not_planned(&self, given: &Problem) -> Error {
        InvalidGemm::NotPlanned { planned: outline(&self.problem), given: outline(given) }.into()
    }

    /// The GEMM that it was made for, as [`Gemm::problem`] gives it.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The kernel that it runs.
    pub fn kernel(&self) -> &'static Kernel {
        self.kernel
    }

    /// The parts that k is cut into.
    pub fn split_k(&self) -> u32 {
        self.split_k
    }

    /// Why the kernel was chosen, or nothing if it was forced.
    pub fn reason(&self) -> Option<Reason> {
        self.reason
    }

    /// The scratch memory that the planned GEMM needs.
    pub fn workspace_bytes(&self) -> u64 {
        self.kernel.config().workspace(&self.problem, self.split_k)
    }
}

fn outline(Problem { input, output, op_a, op_b, m, n, k, batch, .. }: &Problem) -> String {
    let batch = if *batch == 1 { String::new() } else { format!(" in a batch of {batch}") };
    format!("{input} to {output} {op_a}{op_b} {m}x{n}x{k}{batch}")
}

impl fmt::Display for Plan {
    /// Such as `f32_blocked on cpu (cost model of measured logic, 2.1 us)`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} on {}", self.kernel.name(), self.kernel.target())?;
        if self.split_k > 1 {
            write!(f, " with k in {} parts", self.split_k)?;
        }
        match self.reason {
            Some(reason) => write!(f, " ({reason})"),
            None => f.write_str(" (forced)"),
        }
    }
}

/// The built-in library's choice for every compact problem on the CPU, by input type and by whether its step is `dot`.
static COMPACT: [[Option<Choice>; 2]; Type::ALL.len()] = {
    let (mut choices, mut at) = ([[None; 2]; Type::ALL.len()], 0);
    let cpu = Hardware { target: Target::Cpu, compute_units: 1, apu: false, name: "" };
    while at < 2 * choices.len() {
        let (input, ops) = (Type::ALL[at / 2], [Op::new(at % 2 == 1, false), Op::N]);
        let problem = Problem::tight(input, input.accumulator(), ops, [8, 1, 64], 1);
        if let Ok(choice) = Library::builtin().select(&cpu, &problem) {
            choices[at / 2][at % 2] = Some(choice);
        }
        at += 1;
    }
    choices
};

/// The kernel and split that a library, or else the built-in one, chooses. The reason may be another problem's.
#[inline(always)]
pub(crate) fn choose(library: Option<&Library>, hardware: &Hardware<'_>, problem: &Problem) -> Result<Choice, Error> {
    if library.is_none()
        && matches!(hardware.target, Target::Cpu)
        && problem.is_compact()
        && let Some(choice) = COMPACT[problem.input as usize][usize::from(problem.compact_step() == Step::Dot)]
    {
        return Ok(choice);
    }
    Ok(library.unwrap_or(Library::builtin()).select(hardware, problem)?)
}

#[inline(always)]
pub(crate) fn choose_and_submit(
    stream: &Stream,
    choose: impl FnOnce(&Hardware<'_>, &Problem) -> Result<Choice, Error>,
    call: &Call,
    operands: &Operands<'_>,
) -> Result<(), Error> {
    if call.is_empty() {
        return Ok(());
    }
    let Choice { kernel, split_k, .. } = choose(&stream.hardware(), &call.problem)?;
    submit(stream, kernel, split_k, call, operands)
}

/// Runs the call that `operands` lowered to for this stream, with a kernel of its target that accepts it.
#[inline(always)]
fn submit(
    stream: &Stream,
    kernel: &'static Kernel,
    split_k: u32,
    call: &Call,
    operands: &Operands<'_>,
) -> Result<(), Error> {
    crate::log::record(&call.problem)?;
    let Some(gpu) = stream.gpu() else {
        #[cfg(feature = "cpu")]
        // SAFETY: lowering found every view to be the host's and within its memory, which `operands` still borrows.
        return unsafe { crate::cpu::run(kernel.config(), call, stream.hardware().compute_units as usize) };
        #[cfg(not(feature = "cpu"))]
        return Err(Error::Unsupported("to run on the CPU, enable the Cargo feature `cpu` of static-gemm"));
    };
    submit_to_gpu(gpu, kernel, split_k, call, operands)
}

#[inline(never)]
fn submit_to_gpu(
    stream: &GpuStream,
    kernel: &'static Kernel,
    split_k: u32,
    call: &Call,
    Operands { a, b, c, d, bias, scales: [scale_a, scale_b], workspace, .. }: &Operands<'_>,
) -> Result<(), Error> {
    let (mut reads, mut count) = ([&a.region, &b.region, &b.region, &b.region, &b.region, &b.region], 2);
    let optional =
        [c.as_ref().map(|c| &c.region), bias.as_ref().map(|bias| &bias.0), scale_a.as_ref(), scale_b.as_ref()];
    for region in optional.into_iter().flatten() {
        reads[count] = region;
        count += 1;
    }
    let writes = [&d.region, workspace.as_ref().map_or(&d.region, |workspace| &workspace.0)];
    Stream::submit(stream, kernel, split_k, call, &reads[..count], &writes[..1 + usize::from(call.workspace.is_some())])
}

#[cfg(all(test, feature = "cpu"))]
mod tests {
    use super::*;

    #[test]
    fn the_short_way_chooses_as_the_selector_does() {
        let (cpu, sizes) = (crate::Device::cpu().hardware(), [1, 3, 64, Problem::COMPACT]);
        for &input in Type::ALL.iter().filter(|input| !input.outputs().is_empty()) {
            for index in 0..1024 {
                let size = [0, 2, 4].map(|shift| sizes[index >> shift & 3]);
                let ops = [6, 7].map(|shift| Op::new(index >> shift & 1 == 1, false));
                let tight = Problem::tight(input, input.outputs()[0], ops, size, 1 + (index as u64 >> 8 & 1) * 999);
                let problem = Problem { lda: tight.lda << ((index >> 9) * 20), ..tight };
                let selected = Library::builtin().select(&cpu, &problem).unwrap();
                assert_eq!(choose(None, &cpu, &problem).unwrap().kernel, selected.kernel, "{problem:?}");
                assert_eq!(selected.kernel.config().is_short_way(&problem), problem.is_compact(), "{problem:?}");
            }
        }
    }
}
