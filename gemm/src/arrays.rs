//! Views of the arrays of ndarray, nalgebra and faer, with no copy.

use crate::region::Region;
use crate::view::Shape;
use crate::{DeviceId, Element, Error, InvalidGemm, Mat, MatMut, Span, SpanMut};

/// Another library's matrices: their first element, and for the batch, the rows and the columns a size and a step.
struct Array<T> {
    first: *const T,
    batch: Option<(usize, isize)>,
    size: [usize; 2],
    steps: [isize; 2],
}

impl<T: Element> Array<T> {
    #[inline(always)]
    fn described<'a>(self) -> Result<(Region<'a>, Shape), Error> {
        let Self { first, batch, size: [rows, columns], steps: steps @ [down, across] } = self;
        let (count, stride) = batch.unwrap_or((1, 0));
        // A step that is never taken may be anything.
        let empty = rows == 0 || columns == 0 || count == 0;
        let (row_major, ld) = if empty || down == 1 && columns == 1 || rows == 1 && columns == 1 {
            (false, rows)
        } else if down == 1 && across >= rows as isize {
            (false, across as usize)
        } else if (across == 1 || columns == 1) && (down >= columns as isize || rows == 1) {
            (true, if rows == 1 { columns } else { down as usize })
        } else if rows == 1 && across > 0 {
            (false, across as usize)
        } else {
            return Err(InvalidGemm::Steps { steps }.into());
        };
        let Ok(stride) = usize::try_from(if empty || count == 1 { 0 } else { stride }) else {
            return Err(Error::Unsupported("the matrices of the batch lie in reverse order; copy them first"));
        };
        let [run, runs] = if row_major { [columns, rows] } else { [rows, columns] };
        let len = if empty { 0 } else { (count - 1) * stride + (runs - 1) * ld + run };
        let shape = Shape { ld, batch: Some((count, stride)), foreign: true, ..Shape::tight(rows, columns, row_major) };
        Ok((Region::borrowed(DeviceId::Cpu, first, len), shape))
    }
}

macro_rules! conversions {
    ($([$($generics:tt)*] $from:ty => $view:ident of $span:ident, |$array:pat_param| $describe:expr;)*) => {$(
        impl<'a, T: Element, $($generics)*> TryFrom<$from> for $view<'a, T> {
            type Error = Error;

            /// Fails unless the elements of each row, or of each column, are adjacent and in order.
            #[inline(always)]
            fn try_from($array: $from) -> Result<Self, Error> {
                let (region, shape) = $describe.described()?;
                // SAFETY: the array lends its elements in this way for `'a`, and a foreign view reaches no others.
                Ok(Self { span: unsafe { $span::new(region) }, shape })
            }
        }
    )*};
}

#[cfg(feature = "ndarray")]
mod of_ndarray {
    use ndarray::{ArrayView2, ArrayView3, ArrayViewMut2, ArrayViewMut3};

    use super::*;

    /// The last two axes are a matrix's, and one before them is the batch's.
    #[inline(always)]
    fn array<T>(first: *const T, sizes: &[usize], steps: &[isize]) -> Array<T> {
        let at = sizes.len() - 2;
        let batch = if at > 0 { Some((sizes[0], steps[0])) } else { None };
        Array { first, batch, size: [sizes[at], sizes[at + 1]], steps: [steps[at], steps[at + 1]] }
    }

    conversions! {
        [] ArrayView2<'a, T> => Mat of Span, |view| array(view.as_ptr(), view.shape(), view.strides());
        [] ArrayView3<'a, T> => Mat of Span, |view| array(view.as_ptr(), view.shape(), view.strides());
        [] ArrayViewMut2<'a, T> => MatMut of SpanMut, |mut view| array(view.as_mut_ptr(), view.shape(), view.strides());
        [] ArrayViewMut3<'a, T> => MatMut of SpanMut, |mut view| array(view.as_mut_ptr(), view.shape(), view.strides());
    }
}

#[cfg(feature = "nalgebra")]
mod of_nalgebra {
    use nalgebra::{Dim, Matrix, Storage, StorageMut};

    use super::*;

    #[inline(always)]
    fn array<T>(first: *const T, size: (usize, usize), (down, across): (usize, usize)) -> Array<T> {
        Array { first, batch: None, size: size.into(), steps: [down as isize, across as isize] }
    }

    conversions! {
        [R: Dim, C: Dim, S: Storage<T, R, C>] &'a Matrix<T, R, C, S> => Mat of Span,
            |matrix| array(matrix.as_ptr(), matrix.shape(), matrix.strides());
        [R: Dim, C: Dim, S: StorageMut<T, R, C>] &'a mut Matrix<T, R, C, S> => MatMut of SpanMut,
            |matrix| array(matrix.as_mut_ptr(), matrix.shape(), matrix.strides());
    }
}

#[cfg(feature = "faer")]
mod of_faer {
    use super::*;

    #[inline(always)]
    fn array<T>(view: faer::MatRef<'_, T>) -> Array<T> {
        Array {
            first: view.as_ptr(),
            batch: None,
            size: view.shape().into(),
            steps: [view.row_stride(), view.col_stride()],
        }
    }

    conversions! {
        [] faer::MatRef<'a, T> => Mat of Span, |view| array(view);
        [] faer::MatMut<'a, T> => MatMut of SpanMut, |view| array(view.as_ref());
    }
}
