//! Random operands on the device.
//!
//! One short random pattern for each type is repeated through a pool by copies on the device, and every shape's
//! operands are slices of that pool. So the host knows any element without holding or downloading it.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::ffi::c_void;

use static_gemm::{Buffer, Complex, Device, Error, Span, SpanMut, Type};
use static_gemm_check::{decode, encode, poison};

use super::reference::Reference;
use super::{Contender, Failure};
use crate::shapes::Shape;

/// The elements in a pattern. The prime keeps it out of step with any tile, and the 256 keeps its copies aligned.
pub const PERIOD: usize = 256 * 1021;

/// A graph has a launch for each set of operands, and must stay quick to build.
const MAX_SETS: u64 = 512;

/// The elements that every operand starts at a multiple of.
const ALIGNMENT: u64 = 256;

struct Pattern {
    values: Vec<Complex<f64>>,
    bytes: Buffer<i8>,
}

impl Pattern {
    /// Uniform in -1 to 1, or for integers in -127 to 127.
    fn new(device: &Device, of: Type) -> Result<Self, Error> {
        let mut random = fastrand::Rng::with_seed(of as u64);
        let scale = if of.accumulator() == Type::I32 { 127.0 } else { 1.0 };
        let (mut bytes, mut part) = (Vec::new(), || (2.0 * random.f64() - 1.0) * scale);
        (0..PERIOD).for_each(|_| encode(Complex::new(part(), part()), of, &mut bytes));
        let values = bytes.chunks(of.bytes() as usize).map(|element| decode(element, of)).collect();
        Ok(Self { values, bytes: device.upload(bytemuck::cast_slice(&bytes))? })
    }

    fn repeat_over(&self, mut span: SpanMut<'_, i8>) -> Result<(), Error> {
        let mut done = self.bytes.len().min(span.len());
        span.reborrow().slice(..done)?.copy_from(self.bytes.slice(..done)?)?;
        while done < span.len() {
            let more = done.min(span.len() - done);
            let (filled, rest) = span.reborrow().split_at(done)?;
            rest.slice(..more)?.copy_from(filled.as_span().slice(..more)?)?;
            done += more;
        }
        Ok(())
    }
}

pub struct Pool {
    device: Device,
    rotate_bytes: u64,
    patterns: BTreeMap<Type, Pattern>,
    inputs: Buffer<i8>,
    /// The type and the bytes of the pattern that `inputs` holds.
    filled: (Type, usize),
    outputs: Buffer<i8>,
}

/// Where the sets of operands are, in elements. The inputs hold A and B of each set in turn, and the outputs hold the
/// bias and then each D.
#[derive(Clone, Copy)]
pub struct Layout {
    pub sets: usize,
    /// Of A, B and D in the first set.
    pub start: [usize; 3],
    /// From one set to the next.
    pub step: [usize; 3],
}

impl Layout {
    #[inline]
    pub fn offsets(&self, set: usize) -> [usize; 3] {
        [0, 1, 2].map(|at| self.start[at] + set * self.step[at])
    }
}

impl Pool {
    pub fn new(device: &Device, rotate_bytes: u64) -> Result<Self, Error> {
        let (inputs, outputs) = (device.zeros(0)?, device.zeros(0)?);
        Ok(Self {
            device: device.clone(),
            rotate_bytes,
            patterns: BTreeMap::new(),
            inputs,
            filled: (Type::F32, 0),
            outputs,
        })
    }

    pub fn stage(&mut self, shape: &Shape) -> Result<Stage<'_>, Error> {
        let [a, b, d] = shape.extents().map(|extent| extent.next_multiple_of(ALIGNMENT));
        let bias = if shape.bias { shape.size[0].next_multiple_of(ALIGNMENT) } else { 0 };
        let [input_bytes, output_bytes] = [shape.input, shape.output].map(|of| u64::from(of.bytes()));
        let sets = self.rotate_bytes.div_ceil((a + b) * input_bytes + d * output_bytes).clamp(1, MAX_SETS);
        let needed = [sets * (a + b) * input_bytes, (bias + sets * d) * output_bytes].map(|bytes| bytes as usize);
        let (start, step) = ([0, a, bias].map(|at| at as usize), [a + b, a + b, d].map(|step| step as usize));
        let layout = Layout { sets: sets as usize, start, step };

        if self.inputs.len() < needed[0] {
            self.filled.1 = 0;
        }
        for (buffer, needed) in [&mut self.inputs, &mut self.outputs].into_iter().zip(needed) {
            if buffer.len() < needed {
                // The old one goes first, in case both do not fit.
                *buffer = self.device.zeros(0)?;
                *buffer = self.device.zeros(needed)?;
            }
        }
        for of in [shape.input, shape.output] {
            if let Entry::Vacant(entry) = self.patterns.entry(of) {
                entry.insert(Pattern::new(&self.device, of)?);
            }
        }
        let (input, output) = (&self.patterns[&shape.input], &self.patterns[&shape.output]);
        if self.filled.0 != shape.input || self.filled.1 < needed[0] {
            self.filled.1 = 0;
            input.repeat_over(self.inputs.slice_mut(..needed[0])?)?;
            self.filled = (shape.input, needed[0]);
        }
        let mut outputs = self.outputs.slice_mut(..needed[1])?;
        output.repeat_over(outputs.reborrow())?;
        let reference = Reference::new(shape, &layout, &input.values, &output.values);
        Ok(Stage { layout, inputs: self.inputs.span(), outputs, shape: shape.clone(), pattern: output, reference })
    }
}

/// The operands of one shape.
pub struct Stage<'a> {
    pub layout: Layout,
    pub inputs: Span<'a, i8>,
    pub outputs: SpanMut<'a, i8>,
    shape: Shape,
    pattern: &'a Pattern,
    reference: Reference,
}

/// The operands of one call, for another library.
#[derive(Clone, Copy)]
pub struct Addresses {
    pub a: *const c_void,
    pub b: *const c_void,
    pub d: *mut c_void,
    pub bias: *const c_void,
}

impl Stage<'_> {
    /// Those of the first set.
    pub fn addresses(&self) -> Result<Addresses, Error> {
        Ok(self.addresser()?(0))
    }

    /// From the number of a set to its addresses.
    pub fn addresser(&self) -> Result<impl Fn(usize) -> Addresses + use<>, Error> {
        let (layout, inputs, outputs) = (self.layout, self.inputs.as_raw()?, self.outputs.as_raw()?);
        let [input_bytes, output_bytes] = [self.shape.input, self.shape.output].map(|of| of.bytes() as usize);
        Ok(move |set| {
            let [a, b, d] = layout.offsets(set);
            let [a, b] = [a, b].map(|at| inputs.wrapping_byte_add(at * input_bytes).cast_const());
            Addresses { a, b, d: outputs.wrapping_byte_add(d * output_bytes), bias: outputs }
        })
    }

    /// Puts C in the first set's D or, if C is not to be read, poison. A peer gets none: CLBlast's GEMV reads C always.
    pub fn reset(&mut self, for_peer: bool) -> Result<(), Error> {
        let bytes = self.shape.output.bytes() as usize;
        let (start, end) = (self.layout.start[2] * bytes, (self.layout.start[2] + self.layout.step[2]) * bytes);
        if self.shape.reads_c() || for_peer {
            self.pattern.repeat_over(self.outputs.reborrow().slice(..end)?)
        } else {
            self.outputs.reborrow().slice(start..end)?.fill_bytes(poison(self.shape.output))
        }
    }

    /// Checks the first set's D, after a [`Stage::reset`] and one finished call.
    pub fn check(&self, contender: &Contender<'_>) -> Result<(), Failure> {
        self.reference.check(self.outputs.as_span(), contender.is_peer)
    }
}
