//! One GEMM with its types erased and D column-major: what every back end is given.

use std::mem::transmute_copy;

use static_gemm_core::{Problem, Type};

use crate::Element;

/// Where the matrices of one operand are. The leading dimension and the stride are in the [`Problem`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Operand {
    /// An address in the device's memory: of the elements or, if `indirect`, of one 64-bit address per matrix.
    pub base: u64,
    /// Bytes from that address, or from each address in the array, to the first element.
    pub offset: u64,
    pub indirect: bool,
}

/// Values that are spread over D: the one for `(row, column)` is at index `row * per_row + column * per_column`.
/// The whole batch shares them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Broadcast {
    pub base: u64,
    /// Bytes from `base` to the first value.
    pub offset: u64,
    /// The steps are 0 or 1, and not both 1.
    pub per_row: bool,
    pub per_column: bool,
}

/// Alpha or beta: a value of the accumulator's type in the first bytes, and zeros after it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Scalar(pub [u64; 2]);

impl Scalar {
    /// From a value of an accumulator's type.
    #[inline(always)]
    pub fn new<T: Element>(value: T) -> Self {
        // SAFETY: each arm reads the bytes of an element, which has no padding.
        Self(unsafe {
            match size_of::<T>() {
                4 => [transmute_copy::<T, u32>(&value).into(), 0],
                8 => [transmute_copy(&value), 0],
                _ => transmute_copy(&value),
            }
        })
    }

    #[cfg(feature = "cpu")]
    #[cfg(feature = "cpu")]
    #[inline(always)]
    pub fn get<T: Element>(&self) -> T {
        // SAFETY: no element is larger than what it is read from, and any bytes make one.
        unsafe { if size_of::<T>() == 4 { transmute_copy(&(self.0[0] as u32)) } else { transmute_copy(&self.0) } }
    }

    pub fn one(accumulator: Type) -> Self {
        let real = match accumulator {
            Type::F64 | Type::C64 => 1f64.to_bits(),
            Type::I32 => 1,
            _ => 1f32.to_bits().into(),
        };
        Self([real, 0])
    }
}

/// `D = activation(alpha * scale_a * scale_b * op(A) op(B) + beta * C + bias)`, checked and ready to run.
///
/// m, n and batch are at least 1. If alpha is 0 then k is 0, and with k = 0 the product's whole term is 0 and neither
/// A, B nor the scales are read. If beta is 0, C is not read.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Call {
    pub problem: Problem,
    pub a: Operand,
    pub b: Operand,
    pub c: Operand,
    pub d: Operand,
    pub alpha: Scalar,
    pub beta: Scalar,
    /// Of the output's type.
    pub bias: Option<Broadcast>,
    /// `f32` factors. Only 8-bit floats have them. A's is never per column, and B's never per row.
    pub scale_a: Option<Broadcast>,
    pub scale_b: Option<Broadcast>,
    /// The caller's workspace, of `problem.workspace` bytes at a multiple of 256. Without it the stream's own is used.
    pub workspace: Option<u64>,
}

impl Call {
    /// Whether D has no elements. Such a call is never given to a back end.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.problem.m == 0 || self.problem.n == 0 || self.problem.batch == 0
    }
}
