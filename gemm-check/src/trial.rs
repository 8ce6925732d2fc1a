//! A case's operands on a device.

use std::ffi::c_void;
use std::hash::{DefaultHasher, Hasher};

use bytemuck::{cast_slice, cast_slice_mut};
use static_gemm::{Buffer, Complex, Device, Error, Library, Role, Type};

use crate::call::{Call, typed_call};
use crate::data::{PERIODS, VARIANTS, Values};
use crate::mismatch::OUTPUT_GUARD;
use crate::placement::{GUARD_BYTES, Placement, Window};
use crate::types::{encode, poison};
use crate::wanted::Wanted;
use crate::{Along, Case, Mismatch};

/// The buffers of a trial, by [`Role`]. A later trial can reuse them, since a driver allocates slowly.
#[derive(Default)]
pub(crate) struct Memory(pub [Option<Buffer<i8>>; 8]);

/// A case's operands on a device, surrounded by guards, with D poisoned unless it is also C.
///
/// ```
/// use static_gemm::{Device, Library, Op, Type};
/// use static_gemm_check::{Case, Data, Trial};
///
/// let device = Device::cpu();
/// let case = Case::new(Type::Bf16, Type::F32, [Op::T, Op::N], [20, 30, 40]).data(Data::Random);
/// let mut trial = Trial::new(&device, &case)?;
/// assert!(trial.verify()?.is_some());
/// trial.prepare(Library::builtin())?.run(None, device.stream())?;
/// assert!(trial.verify()?.is_none());
/// # Ok::<(), static_gemm::Error>(())
/// ```
pub struct Trial {
    device: Device,
    case: Case,
    values: Values,
    /// By role. The workspace's counts bytes.
    placements: [Option<Placement>; 8],
    pub(crate) memory: Memory,
}

const D: usize = Role::D as usize;
const BIAS: usize = Role::Bias as usize;
const WORKSPACE: usize = Role::Workspace as usize;

/// Where a case's operands lie, by role.
pub(crate) fn placements(case: &Case) -> Result<[Option<Placement>; 8], Error> {
    let problem = &case.problem;
    let matrix =
        |operand| Placement::of(case, operand).ok_or(Error::Unsupported("the case's sizes overflow an address"));
    let vector = |along: Option<Along>, of| {
        Some(Placement::vector(case, of, [1, problem.m, problem.n][along? as usize] as usize))
    };
    let c = if problem.c_is_d { None } else { Some(matrix(2)?) };
    let [scale_a, scale_b] = case.scales.map(|along| vector(along, Type::F32));
    Ok([
        Some(matrix(0)?),
        Some(matrix(1)?),
        c,
        Some(matrix(3)?),
        vector(case.bias, problem.output),
        scale_a,
        scale_b,
        None,
    ])
}

impl Trial {
    /// Allocates and fills the operands.
    pub fn new(device: &Device, case: &Case) -> Result<Self, Error> {
        Self::reusing(device, case, Memory::default())
    }

    pub(crate) fn reusing(device: &Device, case: &Case, memory: Memory) -> Result<Self, Error> {
        let placements = placements(case)?;
        let mut trial = Self { device: device.clone(), case: *case, values: Values::of(case), placements, memory };
        (0..WORKSPACE).try_for_each(|role| trial.allocate(role))?;
        (0..WORKSPACE).try_for_each(|role| trial.fill(role))?;
        Ok(trial)
    }

    fn allocate(&mut self, role: usize) -> Result<(), Error> {
        let Some(placement) = &self.placements[role] else { return Ok(()) };
        let (bytes, buffer) = (placement.bytes(0..placement.len()).end, &mut self.memory.0[role]);
        if !buffer.as_ref().is_some_and(|kept| kept.len() == bytes || kept.len() > bytes && self.case.guarded) {
            *buffer = None;
            *buffer = Some(self.device.zeros(bytes)?);
        }
        Ok(())
    }

    /// Gives later calls a workspace of this size, between guards.
    pub(crate) fn add_workspace(&mut self, bytes: usize) -> Result<(), Error> {
        let placement = Placement { offset: 0, guard: GUARD_BYTES, ..Placement::vector(&self.case, Type::I8, bytes) };
        self.placements[WORKSPACE] = Some(placement);
        self.allocate(WORKSPACE)?;
        let buffer = self.memory.0[WORKSPACE].as_mut().expect("it was just allocated");
        buffer.slice_mut(..placement.len())?.fill_bytes(OUTPUT_GUARD)?;
        buffer.slice_mut(placement.elements_of(0))?.fill_bytes(poison(Type::F32))
    }

    /// The value at a stored row and column, or nothing for poison.
    fn stored(&self, role: usize, matrix: usize, row: usize, column: usize) -> Option<Complex<f64>> {
        let (case, values) = (&self.case, &self.values);
        match role {
            0 | 1 => {
                let op = [case.problem.op_a, case.problem.op_b][role];
                let (line, at) = if op.transposes() == (role == 0) { (column, row) } else { (row, column) };
                let value = values.lines[role].line(values.line_at(role, matrix, line))[at];
                Some(if op.conjugates() { value.conj() } else { value })
            }
            2 | D if case.beta == 0.0.into() || role == D && !case.problem.c_is_d => None,
            2 | D => Some(values.lines[2].line(values.line_at(2, matrix, row))[column]),
            _ => Some(values.vectors[role - BIAS][row]),
        }
    }

    /// The periods down and across the stored columns.
    fn periods(&self, role: usize) -> [usize; 2] {
        let [m, n, k] = PERIODS;
        match role {
            0 if self.case.problem.op_a.transposes() => [k, m],
            0 => [m, k],
            1 if self.case.problem.op_b.transposes() => [n, k],
            1 => [k, n],
            2 | D => [m, n],
            _ if [self.case.bias, self.case.scales[0], self.case.scales[1]][role - BIAS] == Some(Along::Columns) => {
                [n, 1]
            }
            _ => [m, 1],
        }
    }

    fn fill(&mut self, role: usize) -> Result<(), Error> {
        let Some(placement) = self.placements[role] else { return Ok(()) };
        let (of, [down, across]) = (placement.of, self.periods(role));
        let mut patterns = vec![Vec::new(); VARIANTS * across.min(placement.runs)];
        let mut bytes = Vec::new();
        for Window { elements, runs } in placement.windows() {
            bytes.clear();
            bytes.resize(placement.bytes(elements.clone()).len(), if role == D { OUTPUT_GUARD } else { poison(of) });
            for run in runs {
                let (matrix, column) = placement.place_of(run);
                let pattern = &mut patterns[column % across * VARIANTS + matrix % VARIANTS];
                for row in pattern.len() / of.bytes() as usize..down.min(placement.run) {
                    match self.stored(role, matrix, row, column % across) {
                        Some(value) => encode(value, of, pattern),
                        None => pattern.resize(pattern.len() + of.bytes() as usize, poison(of)),
                    }
                }
                let start = placement.elements_of(run).start - elements.start;
                for period in bytes[placement.bytes(start..start + placement.run)].chunks_mut(pattern.len()) {
                    period.copy_from_slice(&pattern[..period.len()]);
                }
            }
            let buffer = self.memory.0[role].as_mut().expect("a placed operand has a buffer");
            buffer.slice_mut(placement.bytes(elements))?.copy_from(cast_slice::<u8, i8>(&bytes))?;
        }
        Ok(())
    }

    /// Puts D back as it was before any run.
    pub fn reset(&mut self) -> Result<(), Error> {
        self.fill(D)
    }

    /// The GEMM on these operands, to plan and run as often as needed.
    pub fn prepare<'a>(&'a mut self, library: &'a Library) -> Result<Box<dyn Call + 'a>, Error> {
        self.prepare_as(self.case, library)
    }

    /// Another GEMM on the same operands.
    pub(crate) fn prepare_as<'a>(&'a mut self, case: Case, library: &'a Library) -> Result<Box<dyn Call + 'a>, Error> {
        typed_call(&self.device, case, library, &self.placements, &mut self.memory)
    }

    /// The address of an operand's first element, for another library's GEMM on strided operands. C's may be D's.
    pub fn address(&self, role: Role) -> Result<*mut c_void, Error> {
        let role = if role == Role::C && self.case.problem.c_is_d { D } else { role as usize };
        let (placement, buffer) = self.placed(role).ok_or(Error::Unsupported("the case has no such operand"))?;
        buffer.slice(placement.bytes(placement.guard + placement.offset..placement.len()))?.as_raw()
    }

    fn placed(&self, role: usize) -> Option<(&Placement, &Buffer<i8>)> {
        self.placements[role].as_ref().zip(self.memory.0[role].as_ref())
    }

    fn read_d(&self, mut visit: impl FnMut(&mut [u8], &Window, &Placement)) -> Result<(), Error> {
        let ((placement, buffer), mut bytes) = (self.placed(D).expect("every case has a D"), Vec::new());
        for window in placement.windows() {
            let range = placement.bytes(window.elements.clone());
            bytes.resize(range.len(), 0);
            static_gemm::SpanMut::from(cast_slice_mut::<u8, i8>(&mut bytes)).copy_from(buffer.slice(range)?)?;
            visit(&mut bytes, &window, placement);
        }
        Ok(())
    }

    /// Compares every element of D, and its guards, with what one run should leave.
    pub fn verify(&self) -> Result<Option<Mismatch>, Error> {
        let wanted = Wanted::of(&self.case, &self.values, self.device.hardware().target);
        let mut mismatch = Mismatch::default();
        self.read_d(|bytes, window, placement| mismatch.compare(bytes, window, placement, &wanted))?;
        if let Some((placement, buffer)) = self.placed(WORKSPACE) {
            for (side, start) in [("before", 0), ("after", placement.len() - placement.guard)] {
                let guard = buffer.slice(start..start + placement.guard)?.to_vec()?;
                mismatch.check_guard(cast_slice(&guard), 1, |at, _| {
                    format!("byte {at} of the guard {side} the workspace was overwritten")
                });
            }
        }
        Ok(mismatch.found())
    }

    /// A hash of D's bits.
    pub(crate) fn fingerprint(&self) -> Result<u64, Error> {
        let mut hasher = DefaultHasher::new();
        self.read_d(|bytes, _, _| hasher.write(bytes))?;
        Ok(hasher.finish())
    }
}
