//! One GEMM of any of rocBLAS's forms.

use std::ffi::{c_int, c_void};

use static_gemm::{Complex, Element, Type, f16};

use super::{POINTER_MODE_DEVICE, RocHandle, RocStatus, attempted};
use crate::description::{Description, Matrix, Op, Order};

pub struct Call {
    pub ops: [c_int; 2],
    pub size: [c_int; 3],
    pub batch: c_int,
    /// Alpha and beta, where the pointer mode says.
    pub factors: [*const c_void; 2],
    /// A, B, C and D.
    pub matrices: [Matrix; 4],
    /// Those of the inputs, of the outputs, and of alpha and beta; or nothing if we have no such GEMM.
    pub types: Option<[Type; 3]>,
}

/// The types of a `gemm_ex`, from the `rocblas_datatype` of A, B, C, D and the computation.
pub fn types_of(numbers: [c_int; 5]) -> Option<[Type; 3]> {
    let known = [
        (150, Type::F16),
        (151, Type::F32),
        (152, Type::F64),
        (154, Type::C32),
        (155, Type::C64),
        (160, Type::I8),
        (162, Type::I32),
        (168, Type::Bf16),
    ];
    let [a, b, c, d, compute] = numbers.map(|number| known.iter().find(|entry| entry.0 == number).map(|entry| entry.1));
    let types @ [input, output, compute] = [a.filter(|_| a == b)?, d.filter(|_| c == d)?, compute?];
    (input.outputs().contains(&output) && (compute == input.accumulator() || types == [Type::F16; 3])).then_some(types)
}

/// Alpha or beta in the accumulator's type, with zeros after it.
#[derive(Clone, Copy, Default)]
struct Factor([f64; 2]);

impl Factor {
    unsafe fn read(handle: &RocHandle, from: *const c_void, of: Type) -> Result<Self, RocStatus> {
        let mut factor = Self::default();
        let (to, bytes) = (factor.0.as_mut_ptr().cast::<c_void>(), of.bytes() as usize);
        // SAFETY: the caller vouches for a value of that type in that memory, and the factor has room for any.
        unsafe {
            if from.is_null() {
                return Err(RocStatus::InvalidPointer);
            } else if handle.pointer_mode == POINTER_MODE_DEVICE {
                attempted(|| handle.handle.download(to, from, bytes))?;
            } else {
                to.copy_from_nonoverlapping(from, bytes);
            }
            if of == Type::F16 {
                to.cast::<f32>().write(to.cast::<f16>().read().to_f32());
            }
        }
        Ok(factor)
    }

    fn is(&self, number: f64, input: Type) -> bool {
        let address = self.0.as_ptr();
        // SAFETY: there are enough aligned bytes for any of these, and a real number is followed by zeros.
        let value = unsafe {
            match input.accumulator() {
                Type::I32 => address.cast::<i32>().read().to_c64(),
                Type::F32 | Type::C32 => address.cast::<Complex<f32>>().read().to_c64(),
                _ => address.cast::<Complex<f64>>().read(),
            }
        };
        value == number.into()
    }
}

impl Call {
    /// # Safety
    /// The addresses must be as rocBLAS requires.
    pub(super) unsafe fn run(&self, handle: Option<&RocHandle>) -> Result<(), RocStatus> {
        let handle = handle.ok_or(RocStatus::InvalidHandle)?;
        let [Some(op_a), Some(op_b)] = self.ops.map(|op| Op::from_cblas(op).map(|op| op as c_int)) else {
            return Err(RocStatus::InvalidValue);
        };
        let (size @ [m, n, k], [a, b, c, d]) = (self.size.map(i64::from), self.matrices);
        let rows = |op, rows, columns| if op == Op::N as c_int { rows } else { columns };
        if m < 0
            || n < 0
            || k < 0
            || self.batch < 0
            || a.ld < rows(op_a, m, k)
            || b.ld < rows(op_b, k, n)
            || c.ld < m
            || d.ld < m
        {
            return Err(RocStatus::InvalidSize);
        }
        if m == 0 || n == 0 || self.batch == 0 {
            return Ok(());
        }
        let [input, output, compute] = self.types.ok_or(RocStatus::NotImplemented)?;
        // SAFETY: the caller's promise.
        let read = |at: usize| unsafe { Factor::read(handle, self.factors[at], compute) };
        let (beta, alpha) = (read(1)?, if k == 0 { Factor::default() } else { read(0)? });
        let multiplies = !alpha.is(0.0, input);
        if !multiplies && beta.is(1.0, input) && c.data == d.data && c.ld == d.ld {
            return Ok(());
        }
        if d.data.is_null()
            || c.data.is_null() && !beta.is(0.0, input)
            || multiplies && (a.data.is_null() || b.data.is_null())
        {
            return Err(RocStatus::InvalidPointer);
        }
        if c.data == d.data && c.ld != d.ld {
            return Err(RocStatus::InvalidSize);
        }
        let factors = [&alpha, &beta].map(|factor| factor.0.as_ptr().cast());
        let plain = Description::plain([Order::ColMajor as c_int, op_a, op_b], size, factors, [a, b, d]);
        let description =
            Description { input: input as c_int, output: output as c_int, batch: self.batch.into(), c, ..plain };
        // SAFETY: the caller's promise.
        attempted(|| unsafe { description.run(&handle.handle) })
    }
}
