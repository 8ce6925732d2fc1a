//! The outer-product kernel for an A that is stored along k: it is turned on the stack first.

use std::mem::MaybeUninit;

use super::kernels::Kernels;
use super::pack::{Panels, pack, transpose_panel};
use super::product::{Product, Strided};

/// An A of at most so many bytes is turned whole. The stack must be probed for any frame much larger.
const WHOLE_BYTES: usize = 3072;

/// A larger one is turned in panels. These bytes of a column are whole tiles on every instruction set.
const PANEL_BYTES: usize = 128;
const PANEL_COLUMNS: usize = 128;

#[repr(align(32))]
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
        if m > 1 {
            transpose_panel::<T, T, false>(a, lda, [m, k], turned, m);
        }
        product.lda = m;
        T::outer(turned, b, c, d, m, product);
    }
    product.lda = lda;
}

#[inline(never)]
unsafe fn in_panels<T: Kernels>(a: *mut T, b: *mut T, c: *mut T, d: *mut T, m: usize, whole: &mut Product<T>) {
    let mut room = Room::<{ PANEL_BYTES * PANEL_COLUMNS }>(MaybeUninit::uninit());
    let (room, height) = (room.0.as_mut_ptr().cast::<T>(), PANEL_BYTES / size_of::<T>());
    let (a, b) = (Strided::new(a, [whole.lda, 1]), Strided::new(b, whole.b_steps));
    for top in (0..m).step_by(height) {
        let (rows, mut c, d) = (height.min(m - top), c.wrapping_add(top), d.wrapping_add(top));
        let mut part = Product { lda: rows, ..*whole };
        for depth in (0..whole.k).step_by(PANEL_COLUMNS) {
            part.k = PANEL_COLUMNS.min(whole.k - depth);
            let panels = Panels { first: room, height: rows, ld: rows, distance: 0 };
            // SAFETY: these are rows and columns of A, and the room holds them.
            unsafe {
                pack::<T, T>(&Strided::new(a.at(top, depth).cast(), a.steps), [rows, part.k], &panels);
                T::outer(room, b.at(depth, 0), c, d, rows, &mut part);
            }
            (c, part.ldc, part.factors) = (d, whole.ldd, whole.factors.adding());
        }
    }
}
