//! Views that have their dimensions and their order in their type.

use std::marker::PhantomData;

use crate::{Buffer, Element, Error, InvalidGemm, Mat, MatMut, Span, SpanMut};

/// Stands for a dimension that is given at run time.
pub const DYN: usize = usize::MAX;

mod sealed {
    pub trait Sealed {}
}

/// How a matrix is stored: [`ColMajor`] or [`RowMajor`].
pub trait Order: sealed::Sealed + Copy + 'static {
    /// Whether its rows follow each other.
    const ROW_MAJOR: bool;
    /// The order of its transpose.
    type Transposed: Order;
}

/// Columns follow each other, as in BLAS and Fortran.
#[derive(Clone, Copy, Debug)]
pub enum ColMajor {}

/// Rows follow each other, as in C and NumPy.
#[derive(Clone, Copy, Debug)]
pub enum RowMajor {}

impl sealed::Sealed for ColMajor {}
impl sealed::Sealed for RowMajor {}

impl Order for ColMajor {
    const ROW_MAJOR: bool = false;
    type Transposed = RowMajor;
}

impl Order for RowMajor {
    const ROW_MAJOR: bool = true;
    type Transposed = ColMajor;
}

/// A [`Mat`] of `R` rows and `C` columns, either of which may be [`DYN`].
///
/// ```
/// use static_gemm::{DYN, Mat, RowMajor, SMat};
///
/// let from_arrays = SMat::from_rows(&[[1.0f32, 2.0, 3.0], [4.0, 5.0, 6.0]]);
/// let stored = vec![0.0f32; 60];
/// let from_memory = SMat::<_, 6, 10>::col_major(&stored);
/// let any_height: SMat<_, DYN, 10, RowMajor> = Mat::row_major(&stored, stored.len() / 10, 10).typed()?;
/// # Ok::<(), static_gemm::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct SMat<'a, T: Element, const R: usize, const C: usize, O = ColMajor>(Mat<'a, T>, PhantomData<O>);

/// A [`MatMut`] of `R` rows and `C` columns. It is made as an [`SMat`] is.
#[derive(Debug)]
#[must_use]
pub struct SMatMut<'a, T: Element, const R: usize, const C: usize, O = ColMajor>(MatMut<'a, T>, PhantomData<O>);

/// What a GEMM takes as A, B or C: an [`SMat`] with just these parameters. It is a trait for the sake of its errors.
#[diagnostic::on_unimplemented(
    message = "this operand must be a {R} x {C} matrix of `{T}` in `{O}` order",
    label = "give a matrix like that, or change the GEMM that it is for",
    note = "`SMat::from_columns`, `SMat::from_rows` and `Mat::typed` make one; `usize::MAX` stands for `DYN`"
)]
pub trait Operand<'a, T: Element, const R: usize, const C: usize, O> {
    /// Itself.
    fn operand(self) -> SMat<'a, T, R, C, O>;
}

/// What a GEMM takes as D: an [`SMatMut`] with just these parameters.
#[diagnostic::on_unimplemented(
    message = "D must be a mutable {R} x {C} matrix of `{T}` in `{O}` order",
    label = "give a matrix like that, or change the GEMM that it is for",
    note = "`SMatMut::from_columns`, `SMatMut::from_rows` and `MatMut::typed` make one; `usize::MAX` stands for `DYN`"
)]
pub trait OperandMut<'a, T: Element, const R: usize, const C: usize, O> {
    /// Itself.
    fn operand(self) -> SMatMut<'a, T, R, C, O>;
}

/// What a GEMM takes as a bias of `N` elements: an array that long, or memory whose length is checked when it runs.
#[diagnostic::on_unimplemented(
    message = "the bias must be {N} elements of `{T}`",
    label = "give a reference to an array like that, or to a slice, a `Vec` or a `Buffer`"
)]
pub trait Vector<'a, T: Element, const N: usize>: Into<Span<'a, T>> {}

impl<'a, T: Element, const N: usize> Vector<'a, T, N> for &'a [T; N] {}
impl<'a, T: Element, const N: usize> Vector<'a, T, N> for &'a [T] {}
impl<'a, T: Element, const N: usize> Vector<'a, T, N> for &'a Vec<T> {}
impl<'a, T: Element, const N: usize> Vector<'a, T, N> for &'a Buffer<T> {}
impl<'a, T: Element, const N: usize> Vector<'a, T, N> for Span<'a, T> {}

macro_rules! typed_view {
    ($typed:ident of $view:ident, $span:ident, $operand:ident, $flatten:ident $(, $mutable:tt)?) => {
        typed_view!(@order $typed, $view, $span, ColMajor, col_major, from_columns, [[T; R]; C], $flatten $(, $mutable)?);
        typed_view!(@order $typed, $view, $span, RowMajor, row_major, from_rows, [[T; C]; R], $flatten $(, $mutable)?);

        impl<'a, T: Element, const R: usize, const C: usize, O: Order> $typed<'a, T, R, C, O> {
            #[doc = concat!("See [`", stringify!($view), "::ld`].")]
            #[inline(always)]
            pub fn ld(self, ld: usize) -> Self {
                Self(self.0.ld(ld), PhantomData)
            }

            #[doc = concat!("See [`", stringify!($view), "::offset`].")]
            #[inline(always)]
            pub fn offset(self, elements: usize) -> Self {
                Self(self.0.offset(elements), PhantomData)
            }

            #[doc = concat!("See [`", stringify!($view), "::batch`].")]
            #[inline(always)]
            pub fn batch(self, count: usize, stride: usize) -> Self {
                Self(self.0.batch(count, stride), PhantomData)
            }

            /// The transpose.
            #[inline(always)]
            pub fn t(self) -> $typed<'a, T, C, R, O::Transposed> {
                $typed(self.0.t(), PhantomData)
            }

            /// The same view, with its dimensions left to run time.
            #[inline(always)]
            pub fn untyped(mut self) -> $view<'a, T> {
                // These hold already. Saying so lets them fold wherever the view came from.
                self.0.shape.row_major = O::ROW_MAJOR;
                self.0.shape.rows = if R == DYN { self.0.shape.rows } else { R };
                self.0.shape.columns = if C == DYN { self.0.shape.columns } else { C };
                self.0
            }
        }

        impl<'a, T: Element> $view<'a, T> {
            /// Puts this view's dimensions and order into its type, if they are those asked for. [`DYN`] takes any.
            #[inline(always)]
            pub fn typed<const R: usize, const C: usize, O: Order>(self) -> Result<$typed<'a, T, R, C, O>, Error> {
                let (rows, columns) = (self.shape.rows, self.shape.columns);
                if (R == DYN || R == rows) && (C == DYN || C == columns) && self.shape.row_major == O::ROW_MAJOR {
                    return Ok($typed(self, PhantomData));
                }
                Err(not_typed((rows, columns, self.shape.row_major), (R, C, O::ROW_MAJOR)))
            }
        }

        impl<'a, T: Element, const R: usize, const C: usize, O> $operand<'a, T, R, C, O> for $typed<'a, T, R, C, O> {
            #[inline(always)]
            fn operand(self) -> Self {
                self
            }
        }
    };
    (@order $typed:ident, $view:ident, $span:ident, $order:ident, $of_span:ident, $of_arrays:ident, $arrays:ty,
     $flatten:ident $(, $mutable:tt)?) => {
        impl<'a, T: Element, const R: usize, const C: usize> $typed<'a, T, R, C, $order> {
            /// A view of a slice, a buffer or a span, whose length is checked when a GEMM runs.
            #[inline(always)]
            pub fn $of_span(source: impl Into<$span<'a, T>>) -> Self {
                const { assert!(R != DYN && C != DYN, "a `DYN` dimension needs its size: make a view, then call `typed`") };
                Self($view::$of_span(source, R, C), PhantomData)
            }

            /// A view of nested arrays on the host.
            #[inline(always)]
            pub fn $of_arrays(arrays: &'a $($mutable)? $arrays) -> Self {
                Self::$of_span(arrays.$flatten())
            }
        }
    };
}

typed_view!(SMat of Mat, Span, Operand, as_flattened);
typed_view!(SMatMut of MatMut, SpanMut, OperandMut, as_flattened_mut, mut);

impl<T: Element, const R: usize, const C: usize, O> SMat<'_, T, R, C, O> {
    /// The complex conjugate. A real matrix is its own.
    #[inline(always)]
    pub fn conj(self) -> Self {
        Self(self.0.conj(), PhantomData)
    }
}

#[cold]
fn not_typed(found: (usize, usize, bool), wanted: (usize, usize, bool)) -> Error {
    let outline = |(rows, columns, row_major): (usize, usize, bool)| {
        let size = |size: usize| if size == DYN { "any".to_owned() } else { size.to_string() };
        format!("{} x {}, {}-major", size(rows), size(columns), if row_major { "row" } else { "column" })
    };
    InvalidGemm::NotTyped { found: outline(found), wanted: outline(wanted) }.into()
}
