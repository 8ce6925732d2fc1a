//! What the innermost kernels are given.

use super::simd::Sum;

/// One matrix.
#[derive(Clone, Copy)]
pub struct Strided<T> {
    pub first: *mut T,
    /// The elements to the next row, and to the next column.
    pub steps: [usize; 2],
}

impl<T> Strided<T> {
    #[inline(always)]
    pub fn new(first: *mut T, steps: [usize; 2]) -> Self {
        Self { first, steps }
    }

    #[inline(always)]
    pub fn transposed(self) -> Self {
        Self { steps: [self.steps[1], self.steps[0]], ..self }
    }

    /// The address of an element. It need not exist: an operand that is not read may be null.
    #[inline(always)]
    pub fn at(&self, row: usize, column: usize) -> *mut T {
        self.first.wrapping_add(row * self.steps[0] + column * self.steps[1])
    }
}

/// Alpha, beta and conjugation.
#[derive(Clone, Copy)]
pub struct Factors<T> {
    pub alpha: T,
    pub beta: T,
    /// Whether alpha is not 1. Skipping a factor of 1 also keeps a complex infinity from becoming NaN.
    pub scales: bool,
    /// Whether beta is not 0, so that C is read.
    pub adds: bool,
    /// Whether beta is not 1.
    pub scales_c: bool,
    /// Whether A, and whether B, is conjugated.
    pub conjugate: [bool; 2],
}

impl<T: Sum> Factors<T> {
    #[inline(always)]
    pub fn new(alpha: T, beta: T, conjugate: [bool; 2]) -> Self {
        Self { alpha, beta, scales: alpha != T::ONE, adds: beta != T::ZERO, scales_c: beta != T::ONE, conjugate }
    }

    /// For a later part of k, whose C is D.
    #[inline(always)]
    pub fn adding(self) -> Self {
        Self { beta: T::ONE, adds: true, scales_c: false, ..self }
    }

    /// For the transposed product, in which A and B change places.
    #[inline(always)]
    pub fn exchanged(self) -> Self {
        Self { conjugate: [self.conjugate[1], self.conjugate[0]], ..self }
    }
}

/// Computes `D = alpha op(A) op(B) + beta C`, given the first elements of A, B, C and D, the rows of D, and the rest.
///
/// The arguments fill the registers that a call has. They are valid if no size is 0, every element of A and B, and of C
/// unless beta is 0, can be read, every element of D can be written, and D overlaps nothing except that it may be C. A
/// kernel leaves the product as it found it.
pub type Kernel<T> = unsafe fn(*mut T, *mut T, *mut T, *mut T, usize, &mut Product<T>);

/// What all the tiles of a product share. Distances count elements, and the rows of C and D are adjacent.
#[derive(Clone, Copy)]
pub struct Product<T> {
    pub n: usize,
    pub k: usize,
    /// The distance between the runs of A. Each kernel says whether those are its columns or its rows.
    pub lda: usize,
    /// If A is packed in panels as high as a tile, the distance between them, and otherwise 0.
    pub panel: usize,
    /// Whether A comes from beyond the caches.
    pub is_far: bool,
    /// The distance to the next row of B, and to its next column.
    pub b_steps: [usize; 2],
    pub ldc: usize,
    pub ldd: usize,
    pub factors: Factors<T>,
}
