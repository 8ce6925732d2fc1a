//! The outer-product kernel for an A that is stored along k: it is turned on the stack first.

use std::mem::MaybeUninit;

use super::convert::with_conversions;
use super::cover::{Tiles, share};
use super::kernels::Kernels;
use super::pack::transpose_panel;
use super::product::{Product, Strided};
use super::simd::keep_as_written;

/// An A of at most so many bytes is turned whole. The stack must be probed for any frame much larger.
const WHOLE_BYTES: usize = 3072;

/// A larger one is turned in panels as high as a tile, which stay in the first cache.
const PANEL_BYTES: usize = 20 << 10;

/// The points that are split at a time.
const GROUP: usize = 8;

#[repr(align(64))]
struct Room<const BYTES: usize>(MaybeUninit<[u8; BYTES]>);

/// A [`Kernel`](super::product::Kernel) for which the runs of A are its rows.
///
/// # Safety
/// The product must be valid.
#[inline(always)]
pub unsafe fn multiply<T: Kernels>([a, b, c, d]: [*mut T; 4], m: usize, product: &mut Product<T>) {
    let (k, lda) = (product.k, product.lda);
    if m > 1 && m * k * size_of::<T>() > WHOLE_BYTES {
        // SAFETY: the caller's promise.
        return unsafe { in_panels(a, b, c, d, m, product) };
    }
    let mut room = Room::<WHOLE_BYTES>(MaybeUninit::uninit());
    // A single row is a column-major matrix as it lies.
    let turned = if m == 1 { a } else { room.0.as_mut_ptr().cast() };
    // SAFETY: the caller's promise, and the room holds A.
    unsafe {
        if m * size_of::<T>() >= 32 && m * k >= 48 {
            transpose(a, lda, [m, k], turned, m);
        } else if m > 1 {
            transpose_panel::<T, T, false>(a, lda, [m, k], turned, m);
        }
        product.lda = m;
        T::outer(turned, b, c, d, m, product);
    }
    product.lda = lda;
}

#[inline(never)]
unsafe fn in_panels<T: Kernels>(a: *mut T, b: *mut T, c: *mut T, d: *mut T, m: usize, whole: &mut Product<T>) {
    let mut room = Room::<PANEL_BYTES>(MaybeUninit::uninit());
    let (room, &Tiles { width, height, .. }) = (room.0.as_mut_ptr().cast::<T>(), T::tiles());
    let (a, b, mut top) = (Strided::new(a, [whole.lda, 1]), Strided::new(b, whole.b_steps), 0);
    while top < m {
        let (rows, mut c, d) = (share(m - top, height, width), c.wrapping_add(top), d.wrapping_add(top));
        let (mut part, mut depth) = (Product { lda: (rows + width - 1) & !(width - 1), ..*whole }, 0);
        let most = PANEL_BYTES / size_of::<T>() / part.lda;
        while depth < whole.k {
            part.k = share(whole.k - depth, most, 1);
            // SAFETY: these are rows and columns of A, and the room holds them.
            unsafe {
                transpose(a.at(top, depth), whole.lda, [rows, part.k], room, part.lda);
                T::outer(room, b.at(depth, 0), c, d, rows, &mut part);
            }
            (c, part.ldc, part.factors, depth) = (d, whole.ldd, whole.factors.adding(), depth + part.k);
        }
        top += rows;
    }
}

/// [`transpose_panel`] on the best instructions.
#[inline(always)]
unsafe fn transpose<T: Kernels>(
    from: *const T,
    from_ld: usize,
    size @ [rows, columns]: [usize; 2],
    to: *mut T,
    to_ld: usize,
) {
    // SAFETY: the caller's promises, and `WIDE` is set only with F16C.
    unsafe {
        match columns {
            2 if from_ld == 2 && rows >= GROUP => split_points::<T, 2>(from, rows, to, to_ld),
            3 if from_ld == 3 && rows >= GROUP => split_points::<T, 3>(from, rows, to, to_ld),
            _ => with_conversions!(WIDE => transpose_panel::<T, T, WIDE>(from, from_ld, size, to, to_ld)),
        }
    }
}

/// The same for tight rows that are too short for squares, as points in the plane or in space are.
#[inline(always)]
unsafe fn split_points<T: Kernels, const K: usize>(from: *const T, rows: usize, to: *mut T, to_ld: usize) {
    // SAFETY: the caller's promises.
    with_conversions!(_WIDE => unsafe {
        // The last group may overlap the one before.
        for row in (0..rows.div_ceil(GROUP)).map(|group| (group * GROUP).min(rows - GROUP)) {
            let points = from.add(row * K).cast::<[[T; K]; GROUP]>().read();
            for axis in 0..K {
                let mut column = [T::ZERO; GROUP];
                column.iter_mut().zip(&points).for_each(|(element, point)| *element = point[axis]);
                to.add(axis * to_ld + row).cast::<[T; GROUP]>().write(column);
            }
            keep_as_written();
        }
    })
}
