//! Finds the elements of an operand of any type, in either kind of batch.

use static_gemm_core::Type;

use super::product::{Product, Strided};
use super::simd::Sum;
use crate::call::{Broadcast, Call, Operand};

/// An operand as it is multiplied or added, after any transposition.
#[derive(Clone, Copy)]
pub struct Source {
    place: Operand,
    element_bytes: usize,
    /// The elements to the next row, and to the next column.
    pub steps: [usize; 2],
    stride: usize,
}

impl Source {
    #[inline(always)]
    fn new(place: Operand, of: Type, ld: u64, stride: u64) -> Self {
        Self { place, element_bytes: of.bytes() as usize, steps: [1, ld as usize], stride: stride as usize }
    }

    /// A, B, C and D.
    #[inline(always)]
    pub fn matrices(call: &Call) -> [Self; 4] {
        let p = &call.problem;
        [
            Self::new(call.a, p.input, p.lda, p.stride_a).transposed_if(p.op_a.transposes()),
            Self::new(call.b, p.input, p.ldb, p.stride_b).transposed_if(p.op_b.transposes()),
            Self::new(call.c, p.output, p.ldc, p.stride_c),
            Self::new(call.d, p.output, p.ldd, p.stride_d),
        ]
    }

    pub fn spread(Broadcast { base, offset, per_row, per_column }: Broadcast, of: Type) -> Self {
        let place = Operand { base, offset, indirect: false };
        Self { steps: [per_row.into(), per_column.into()], ..Self::new(place, of, 0, 0) }
    }

    #[inline(always)]
    pub fn transposed_if(self, condition: bool) -> Self {
        if condition { Self { steps: [self.steps[1], self.steps[0]], ..self } } else { self }
    }

    /// The same elements, with a step of 1 along a dimension that has nowhere to step to.
    pub fn sized(self, size: [usize; 2]) -> Self {
        Self { steps: [0, 1].map(|axis| if size[axis] == 1 { 1 } else { self.steps[axis] }), ..self }
    }

    /// All the matrices of an operand that is not an array of pointers.
    #[inline(always)]
    fn whole<T>(&self) -> Strided<T> {
        let first = self.place.base.wrapping_add(self.place.offset) as *mut T;
        Strided { first, steps: self.steps, stride: self.stride }
    }

    /// The part from one element on.
    ///
    /// # Safety
    /// An array of pointers must have an entry for `matrix`.
    #[inline(always)]
    pub unsafe fn from<T>(&self, matrix: usize, row: usize, column: usize) -> Strided<T> {
        let Operand { mut base, offset, indirect } = self.place;
        let mut elements = row * self.steps[0] + column * self.steps[1];
        if indirect {
            // SAFETY: the caller's promise.
            base = unsafe { (base as *const u64).add(matrix).read() };
        } else {
            elements += matrix * self.stride;
        }
        let first = base.wrapping_add(offset).wrapping_add((elements * self.element_bytes) as u64) as *mut T;
        Strided { first, steps: self.steps, stride: self.stride }
    }
}

/// The whole of a call whose operands are all of type `T` and none an array of pointers, without its epilogue.
#[inline(always)]
pub fn product<T: Sum>(call: &Call) -> Product<T> {
    let (problem, [a, b, c, d]) = (&call.problem, Source::matrices(call));
    Product {
        size: [problem.m as usize, problem.n as usize, problem.k as usize],
        batch: problem.batch as usize,
        a: a.whole(),
        panel: None,
        b: b.whole(),
        c: c.whole(),
        d: d.whole(),
        alpha: call.alpha.get(),
        beta: call.beta.get(),
        conjugate: [problem.op_a.conjugates(), problem.op_b.conjugates()],
    }
}
