//! Matrices, as views of memory on some device.

use crate::{Buffer, Element, Span, SpanMut};

/// Where a view's elements are in its span. Nothing here has been checked.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    pub rows: usize,
    pub columns: usize,
    pub row_major: bool,
    pub ld: usize,
    pub offset: usize,
    /// The count and the stride, if they were given.
    pub batch: Option<(usize, usize)>,
    pub conjugated: bool,
    /// Whether it is another library's view, between whose elements the span may cover someone else's memory.
    pub foreign: bool,
    /// Whether it has been told to cover other elements than it first did.
    pub moved: bool,
}

impl Shape {
    #[inline]
    pub const fn tight(rows: usize, columns: usize, row_major: bool) -> Self {
        let ld = if row_major { columns } else { rows };
        Self { rows, columns, row_major, ld, offset: 0, batch: None, conjugated: false, foreign: false, moved: false }
    }

    #[inline]
    pub const fn transposed(self) -> Self {
        Self { rows: self.columns, columns: self.rows, row_major: !self.row_major, ..self }
    }
}

/// A matrix, or a batch of them, that a GEMM reads.
///
/// Making a view copies nothing and never fails: [`Gemm`](crate::Gemm) checks it against its memory.
///
/// ```
/// use static_gemm::Mat;
///
/// let stored = [0.0f32; 100];
/// // The lower right quarter of a 10 × 10 row-major matrix, transposed.
/// let corner = Mat::row_major(&stored, 5, 5).ld(10).offset(55).t();
/// // Four 5 × 5 matrices, one after another.
/// let batch = Mat::col_major(&stored, 5, 5).batch(4, 25);
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Mat<'a, T: Element> {
    pub(crate) span: Span<'a, T>,
    pub(crate) shape: Shape,
}

/// A matrix, or a batch of them, that a GEMM writes. It is made as a [`Mat`] is.
#[derive(Debug)]
#[must_use]
pub struct MatMut<'a, T: Element> {
    pub(crate) span: SpanMut<'a, T>,
    pub(crate) shape: Shape,
}

macro_rules! view {
    ($view:ident of $span:ident) => {
        impl<'a, T: Element> $view<'a, T> {
            /// A matrix whose columns follow each other, as in BLAS and Fortran.
            #[inline]
            pub fn col_major(source: impl Into<$span<'a, T>>, rows: usize, columns: usize) -> Self {
                Self { span: source.into(), shape: Shape::tight(rows, columns, false) }
            }

            /// A matrix whose rows follow each other, as in C and NumPy.
            #[inline]
            pub fn row_major(source: impl Into<$span<'a, T>>, rows: usize, columns: usize) -> Self {
                Self { span: source.into(), shape: Shape::tight(rows, columns, true) }
            }

            /// Sets the leading dimension: the elements from the start of one stored column, or row, to the next.
            #[inline]
            pub fn ld(mut self, ld: usize) -> Self {
                (self.shape.ld, self.shape.moved) = (ld, true);
                self
            }

            /// Sets how many elements come before the first, in the source or behind each of its pointers.
            #[inline]
            pub fn offset(mut self, elements: usize) -> Self {
                (self.shape.offset, self.shape.moved) = (elements, true);
                self
            }

            /// Makes this a batch of `count` matrices that start `stride` elements apart. With a stride of 0, all
            /// the products share one input.
            ///
            /// A view of an array of pointers is a batch already. This takes the first `count` of them, and the
            /// stride must be 0.
            #[inline]
            pub fn batch(mut self, count: usize, stride: usize) -> Self {
                self.shape.batch = Some((count, stride));
                self.shape.moved |= stride != 0;
                self
            }

            /// The transpose.
            #[inline]
            pub fn t(mut self) -> Self {
                self.shape = self.shape.transposed();
                self
            }

            /// The number of rows.
            pub fn rows(&self) -> usize {
                self.shape.rows
            }

            /// The number of columns.
            pub fn columns(&self) -> usize {
                self.shape.columns
            }
        }
    };
}

view!(Mat of Span);
view!(MatMut of SpanMut);

impl<T: Element> Mat<'_, T> {
    /// The complex conjugate. A real matrix is its own.
    #[inline]
    pub fn conj(mut self) -> Self {
        self.shape.conjugated ^= true;
        self
    }

    /// The conjugate transpose.
    #[inline]
    pub fn adjoint(self) -> Self {
        self.t().conj()
    }
}

macro_rules! shorthands {
    ($($name:ident($($mutable:ident)?) = $view:ident::$order:ident;)*) => {
        impl<T: Element> Buffer<T> {$(
            #[doc = concat!("[`", stringify!($view), "::", stringify!($order), "`] of this buffer.")]
            #[inline]
            pub fn $name(&$($mutable)? self, rows: usize, columns: usize) -> $view<'_, T> {
                $view::$order(self, rows, columns)
            }
        )*}
    };
}

shorthands! {
    col_major() = Mat::col_major;
    row_major() = Mat::row_major;
    col_major_mut(mut) = MatMut::col_major;
    row_major_mut(mut) = MatMut::row_major;
}
