//! Small products with an operand that lies the wrong way for the best kernel: it is turned on the stack first.

use std::mem::MaybeUninit;

use super::convert::with_conversions;
use super::cover::{Tiles, share};
use super::kernels::Kernels;
use super::pack::transpose_panel;
use super::product::{Kernel, Product, Strided};

/// An A of at most so many bytes is turned whole. The stack must be probed for any frame much larger.
const WHOLE_BYTES: usize = 3072;

/// A larger one is turned in panels at least as high as a tile, which stay in the first cache.
const PANEL_BYTES: usize = 20 << 10;

#[repr(align(64))]
struct Room<const BYTES: usize>(MaybeUninit<[u8; BYTES]>);

/// A [`Kernel`] for which the runs of A are its rows.
///
/// # Safety
/// The product must be valid.
#[inline(always)]
pub unsafe fn multiply<T: Kernels>([a, b, c, d]: [*mut T; 4], m: usize, product: &mut Product<T>) {
    let (k, lda) = (product.k, product.lda);
    if m > 1
        && k > 16
        && let Some(kernel) = sparing_a(m, product)
    {
        // SAFETY: the caller's promise.
        return unsafe { kernel(a, b, c, d, m, product) };
    }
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
    // A short k leaves room for several tiles.
    let height = height.max((PANEL_BYTES / size_of::<T>() / whole.k) & !(height - 1));
    while top < m {
        let (rows, mut c, d) = (share(m - top, height, width), c.wrapping_add(top), d.wrapping_add(top));
        let (mut part, mut depth) = (Product { lda: (rows + width - 1) & !(width - 1), ..*whole }, 0);
        let most = PANEL_BYTES / size_of::<T>() / part.lda;
        while depth < whole.k {
            part.k = share(whole.k - depth, most, 1);
            // SAFETY: these are rows and columns of A, and the room holds them.
            unsafe {
                transpose_apart(a.at(top, depth), whole.lda, [rows, part.k], room, part.lda);
                T::outer(room, b.at(depth, 0), c, d, rows, &mut part);
            }
            (c, part.ldc, part.factors, depth) = (d, whole.ldd, whole.factors.adding(), depth + part.k);
        }
        top += rows;
    }
}

/// A [`Kernel`] for a product that [`Tiles::is_thin`]. The runs of A are its columns.
///
/// # Safety
/// The product must be valid, and such a product.
#[inline(never)]
pub unsafe fn thin<T: Kernels>(a: *mut T, b: *mut T, c: *mut T, d: *mut T, m: usize, product: &mut Product<T>) {
    let (width, &mut Product { n, k, b_steps: [down, across], .. }) = (T::tiles().width, &mut *product);
    let kernel = if across == 1 && n > 8 && 2 * n >= 3 * m && k * (width - m) >= 2 * m * width {
        along_the_rows::<T, false>
    } else if down == 1 && 2 * m <= width && k >= 24 + 8 * m {
        along_k::<T, true>
    } else {
        T::band
    };
    // SAFETY: the caller's promises.
    unsafe { kernel(a, b, c, d, m, product) }
}

/// Runs the vectors along the rows of B, which must be adjacent, and of D, by computing pieces of the transposed D. The
/// runs of A are its rows if `TURNED`.
#[inline(never)]
unsafe fn along_the_rows<T: Kernels, const TURNED: bool>(
    a: *mut T,
    b: *mut T,
    c: *mut T,
    d: *mut T,
    m: usize,
    whole: &mut Product<T>,
) {
    /// A tile is at most 256 bytes high.
    const ROWS: usize = WHOLE_BYTES / 256;
    let mut room = Room::<WHOLE_BYTES>(MaybeUninit::uninit());
    let (room, &Tiles { width, height, .. }) = (room.0.as_mut_ptr().cast::<T>(), T::tiles());
    let (Product { n, k, lda, b_steps: [down, _], ldc, ldd, factors, .. }, mut column) = (*whole, 0);
    let b_steps = if TURNED { [1, lda] } else { [lda, 1] };
    let mut part = Product {
        n: m,
        k,
        lda: down,
        panel: 0,
        is_far: false,
        b_steps,
        ldc: height,
        ldd: height,
        factors: factors.exchanged(),
    };
    while column < n {
        let (columns, mut top) = (share(n - column, height, width), 0);
        while top < m {
            part.n = share(m - top, ROWS, 1);
            // SAFETY: these are rows and columns of the product, and the room holds those of D.
            unsafe {
                if factors.adds {
                    transpose_apart(c.add(top + column * ldc), ldc, [columns, part.n], room, height);
                }
                T::band(b.add(column), a.add(top * b_steps[1]), room, room, columns, &mut part);
                transpose_apart(room, height, [part.n, columns], d.add(top + column * ldd), ldd);
            }
            top += part.n;
        }
        column += columns;
    }
}

/// A kernel that turns B or D and not A, if that is faster. Turning an element takes as long as a dozen multiply-adds.
#[inline(always)]
fn sparing_a<T: Kernels>(m: usize, &Product { n, k, b_steps: [_, across], .. }: &Product<T>) -> Option<Kernel<T>> {
    let width = T::tiles().width;
    let lanes = |side: usize| (side + width - 1) & !(width - 1);
    match () {
        () if across != 1 => None,
        () if 2 * n <= width.max(8) && m >= 2 * n && k >= 6 * n => Some(along_k::<T, false>),
        () if lanes(n) * m * k + 12 * m * n < lanes(m) * n * k + 12 * m * k => Some(along_the_rows::<T, true>),
        () => None,
    }
}

/// Turns pieces of the one operand that is not stored along k, and takes inner products. That is A, with at most 8 rows,
/// or else B, with at most 8 columns.
#[inline(never)]
unsafe fn along_k<T: Kernels, const TURNS_A: bool>(
    a: *mut T,
    b: *mut T,
    mut c: *mut T,
    d: *mut T,
    m: usize,
    whole: &mut Product<T>,
) {
    let mut room = Room::<PANEL_BYTES>(MaybeUninit::uninit());
    let (room, width) = (room.0.as_mut_ptr().cast::<T>(), T::tiles().width);
    let (most, mut part, mut depth) = (PANEL_BYTES / size_of::<T>() / 8, *whole, 0);
    while depth < whole.k {
        part.k = share(whole.k - depth, most, width);
        let ld = (part.k + width - 1) & !(width - 1);
        // SAFETY: these are columns of A and rows of B, and the room holds those that are turned.
        unsafe {
            if TURNS_A {
                part.lda = ld;
                transpose_apart(a.add(depth * whole.lda), whole.lda, [part.k, m], room, ld);
                T::by_dots(room, b.add(depth), c, d, m, &mut part);
            } else {
                part.b_steps = [1, ld];
                transpose_apart(b.add(depth * whole.b_steps[0]), whole.b_steps[0], [part.k, whole.n], room, ld);
                T::by_dots(a.add(depth), room, c, d, m, &mut part);
            }
        }
        (c, part.ldc, part.factors, depth) = (d, whole.ldd, whole.factors.adding(), depth + part.k);
    }
}

/// [`transpose`], compiled once.
#[inline(never)]
unsafe fn transpose_apart<T: Kernels>(from: *const T, from_ld: usize, size: [usize; 2], to: *mut T, to_ld: usize) {
    // SAFETY: the caller's promises.
    unsafe { transpose(from, from_ld, size, to, to_ld) }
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
            2 if from_ld == 2 => split_points::<T, 2>(from, rows, to, to_ld),
            3 if from_ld == 3 => split_points::<T, 3>(from, rows, to, to_ld),
            _ => with_conversions!(WIDE => transpose_panel::<T, T, WIDE>(from, from_ld, size, to, to_ld)),
        }
    }
}

/// The same for tight rows that are too short for squares, as points in the plane or in space are. The compiler
/// vectorises it.
#[inline(always)]
unsafe fn split_points<T: Kernels, const K: usize>(from: *const T, rows: usize, to: *mut T, to_ld: usize) {
    // SAFETY: the caller's promises.
    with_conversions!(_WIDE => unsafe {
        for row in 0..rows {
            for axis in 0..K {
                to.add(axis * to_ld + row).write(from.add(row * K + axis).read());
            }
        }
    })
}
