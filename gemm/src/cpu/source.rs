//! Finds the elements of an operand of any type, in either kind of batch.

use static_gemm_core::{Factor, Type};

use super::product::{Factors, Product, Strided};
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

    /// The first element of one matrix.
    ///
    /// # Safety
    /// As for [`Source::from`].
    #[inline(always)]
    pub unsafe fn first<T>(&self, matrix: usize) -> *mut T {
        // SAFETY: the caller's promise.
        unsafe { self.from(matrix, 0, 0).first }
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
        Strided::new(first, self.steps)
    }
}

#[inline(always)]
fn first<T>(place: Operand) -> *mut T {
    place.base.wrapping_add(place.offset) as *mut T
}

/// The first elements of A, B, C and D, if those are of type `T` and none is an array of pointers.
#[inline(always)]
pub fn firsts<T>(call: &Call) -> [*mut T; 4] {
    [first(call.a), first(call.b), first(call.c), first(call.d)]
}

/// A call's product, as its operands are stored. Its sums must be of type `T`.
#[inline(always)]
pub fn product<T: Sum>(call: &Call) -> Product<T> {
    let problem = &call.problem;
    Product {
        n: problem.n as usize,
        k: problem.k as usize,
        lda: problem.lda as usize,
        panel: 0,
        is_far: false,
        b_steps: if problem.op_b.transposes() { [problem.ldb as usize, 1] } else { [1, problem.ldb as usize] },
        ldc: problem.ldc as usize,
        ldd: problem.ldd as usize,
        factors: Factors {
            alpha: call.alpha.get(),
            beta: call.beta.get(),
            scales: problem.alpha != Factor::One,
            adds: problem.beta != Factor::Zero,
            scales_c: problem.beta != Factor::One,
            conjugate: [problem.op_a.conjugates(), problem.op_b.conjugates()],
        },
    }
}

/// The first element of a call's bias or else null, and whether it runs along the rows.
#[inline(always)]
pub fn bias<T>(call: &Call) -> (*const T, bool) {
    match call.bias {
        Some(Broadcast { base, offset, per_row, .. }) => (base.wrapping_add(offset) as *const T, per_row),
        None => (std::ptr::null(), false),
    }
}
