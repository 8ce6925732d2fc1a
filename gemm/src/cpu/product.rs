//! What the innermost kernels are given.

use super::simd::Sum;

/// The matrices of one operand. Distances count elements.
#[derive(Clone, Copy)]
pub struct Strided<T> {
    pub first: *mut T,
    /// The distance to the next row, and to the next column.
    pub steps: [usize; 2],
    /// The distance to the next matrix.
    pub stride: usize,
}

impl<T> Strided<T> {
    #[inline(always)]
    pub fn new(first: *mut T, steps: [usize; 2]) -> Self {
        Self { first, steps, stride: 0 }
    }

    /// The address of an element. It need not exist: an operand that is not read may be null.
    #[inline(always)]
    pub fn at(&self, matrix: usize, row: usize, column: usize) -> *mut T {
        self.first.wrapping_add(matrix * self.stride + row * self.steps[0] + column * self.steps[1])
    }
}

/// `D = alpha op(A) op(B) + beta C` for a batch of matrices of one type, with no size of 0.
///
/// It is valid if every element of A and B, and of C unless beta is 0, can be read, every element of D can be
/// written, and D overlaps nothing except that it may be C.
#[derive(Clone, Copy)]
pub struct Product<T> {
    /// m, n and k.
    pub size: [usize; 3],
    pub batch: usize,
    pub a: Strided<T>,
    /// If A is packed in panels as high as a tile, the distance between them.
    pub panel: Option<usize>,
    pub b: Strided<T>,
    pub c: Strided<T>,
    pub d: Strided<T>,
    pub alpha: T,
    pub beta: T,
    /// Whether A, and whether B, is conjugated.
    pub conjugate: [bool; 2],
}

// SAFETY: it is addresses and numbers, and whoever uses the addresses vouches for them.
unsafe impl<T: Sum> Sync for Product<T> {}

impl<T: Sum> Product<T> {
    /// Some matrices of the batch.
    #[inline(always)]
    pub fn matrices(&self, first: usize, most: usize) -> Self {
        let mut some = Self { batch: most.min(self.batch - first), ..*self };
        (some.a.first, some.b.first) = (self.a.at(first, 0, 0), self.b.at(first, 0, 0));
        (some.c.first, some.d.first) = (self.c.at(first, 0, 0), self.d.at(first, 0, 0));
        some
    }
}
