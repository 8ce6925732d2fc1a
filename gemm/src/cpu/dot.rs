//! The inner-product kernel: vectors run along k. It serves a D with too few rows or columns to fill a vector.

// As in the outer-product kernel.
#![allow(clippy::needless_range_loop)]

use std::ops::Range;

use super::convert::{Widen, load_widened, with_conversions};
use super::cover::share;
use super::isa::{Isa, Routine};
use super::product::{Factors, Product, Strided};
use super::simd::{Real, Sum, Vector, keep_as_written, width};

/// The rows of a tile. Each is a stream of its own through memory.
pub const ROWS: usize = 4;
/// The most real columns of a tile.
pub const MOST_COLUMNS: usize = 4;

/// A product as this kernel takes it. It is valid as a [`Kernel`](super::product::Kernel)'s is.
#[derive(Clone, Copy)]
pub struct Dots<'a, T> {
    /// m, n and k.
    pub size: [usize; 3],
    /// A, B, C and D. The columns of A and the rows of B are adjacent.
    pub operands: [Strided<T>; 4],
    /// A copy would wait for the caller's stores to reach the cache.
    pub factors: &'a Factors<T>,
    /// Whether A and B have changed places since the factors were made.
    pub exchanged: bool,
}

impl<'a, T: Copy> Dots<'a, T> {
    /// A product whose A has its rows as runs, and whose B its columns.
    #[inline(always)]
    pub fn of([a, b, c, d]: [*mut T; 4], m: usize, product: &'a Product<T>) -> Self {
        let (&Product { n, k, lda, b_steps: [_, ldb], ldc, ldd, ref factors, .. }, of) = (product, Strided::new);
        let operands = [of(a, [lda, 1]), of(b, [1, ldb]), of(c, [1, ldc]), of(d, [1, ldd])];
        Self { size: [m, n, k], operands, factors, exchanged: false }
    }

    #[inline(always)]
    pub fn transposed(self) -> Self {
        let (Self { size: [m, n, k], operands: [a, b, c, d], .. }, turn) = (self, Strided::transposed);
        Self { size: [n, m, k], operands: [turn(b), turn(a), turn(c), turn(d)], exchanged: !self.exchanged, ..self }
    }
}

/// One tile of just `R` rows with `N` sums in each, as a kernel for a product so small that every call counts.
pub struct Exact<const R: usize, const N: usize>;

impl<S: Isa, T: Sum, const R: usize, const N: usize> Routine<S, T> for Exact<R, N> {
    #[inline(always)]
    unsafe fn run(isa: S, operands: [*mut T; 4], _: usize, product: &Product<T>) {
        let mut rows = [0; R];
        for i in 0..R {
            rows[i] = i;
        }
        // SAFETY: the caller's promises, and the table gives a tile only its own size.
        unsafe { tile::<S, T, T, R, N, false>(isa, &Dots::of(operands, R, product), rows, 0) }
    }
}

/// [`load_widened`], with no element twice.
#[inline(always)]
unsafe fn load_once<S: Isa, E: Widen<T>, T: Sum, const WIDE: bool>(
    isa: S,
    from: *const E,
    partial: bool,
    count: usize,
) -> Vector<S> {
    // SAFETY: the caller's promise.
    let vector = unsafe { load_widened::<S, E, T, WIDE>(isa, from, partial, count) };
    if partial { isa.without_repeats(vector, count * size_of::<T>() / 4) } else { vector }
}

/// Adds one vector's worth of k to the sums. A complex column has two: with B, and with B's parts exchanged.
///
/// # Safety
/// `count` elements, or a whole vector if not `partial`, must be readable at `at` in each row and column.
#[inline(always)]
unsafe fn step<S: Isa, E: Widen<T>, F: Widen<T>, T: Sum, const R: usize, const N: usize, const WIDE: bool>(
    isa: S,
    sums: &mut [[Vector<S>; R]; N],
    (rows, columns): ([*const E; R], [*const F; N]),
    at: usize,
    (partial, count): (bool, usize),
) {
    let mut of_b = [sums[0][0]; N];
    for j in 0..N {
        of_b[j] = match j % T::PARTS {
            // SAFETY: the caller's promise.
            0 => unsafe { load_once::<S, F, T, WIDE>(isa, columns[j].add(at), partial, count) },
            _ => T::Real::swap_pairs(isa, of_b[j - 1]),
        };
    }
    for i in 0..R {
        // SAFETY: the caller's promise.
        let of_a = unsafe { load_once::<S, E, T, WIDE>(isa, rows[i].add(at), partial, count) };
        for j in 0..N {
            sums[j][i] = T::Real::times_plus(isa, of_a, of_b[j], sums[j][i]);
        }
    }
}

/// The vectors whose lanes add up to each row's sum, or to the real and the imaginary part of it.
#[inline(always)]
fn with_signs<S: Isa, T: Sum, const R: usize, const N: usize>(
    isa: S,
    mut sums: [[Vector<S>; R]; N],
    dots: &Dots<'_, T>,
) -> [[Vector<S>; R]; N] {
    if const { T::PARTS == 2 } {
        let (of_a, of_b) =
            (dots.factors.conjugate[usize::from(dots.exchanged)], dots.factors.conjugate[usize::from(!dots.exchanged)]);
        let signs = [T::Real::signs(isa, [false, of_a == of_b]), T::Real::signs(isa, [of_b, of_a])];
        for j in 0..N {
            for i in 0..R {
                sums[j][i] = T::Real::times(isa, sums[j][i], signs[j % 2]);
            }
        }
    }
    sums
}

/// Writes these rows of one column of D. A row that repeats is read before it is written.
#[inline(always)]
unsafe fn write<T: Sum, const R: usize>(dots: &Dots<'_, T>, rows: [usize; R], column: usize, mut values: [T; R]) {
    let Dots { operands: [.., c, d], factors, .. } = dots;
    if factors.scales {
        keep_as_written();
        for i in 0..R {
            values[i] = values[i] * factors.alpha;
        }
    }
    // SAFETY: the caller's promise that these elements of C and D exist.
    unsafe {
        if factors.adds {
            for i in 0..R {
                values[i] = values[i] + c.at(rows[i], column).read().scaled(factors.beta);
            }
        }
        for i in 0..R {
            d.at(rows[i], column).write(values[i]);
        }
    }
}

/// Computes the tile of these rows, with `N` sums in each from `column` on.
///
/// # Safety
/// As for [`multiply`], and the rows and columns must exist. A holds `E`.
#[inline(always)]
unsafe fn tile<S: Isa, E: Widen<T>, T: Sum, const R: usize, const N: usize, const WIDE: bool>(
    isa: S,
    dots: &Dots<'_, T>,
    indices: [usize; R],
    column: usize,
) {
    let (&Dots { size: [_, _, k], operands: [a, b, ..], .. }, width) = (dots, width::<S, T>());
    let (mut rows, mut columns) = ([std::ptr::null(); R], [std::ptr::null(); N]);
    for i in 0..R {
        rows[i] = a.first.cast::<E>().wrapping_add(indices[i] * a.steps[0]).cast_const();
    }
    for j in 0..N {
        columns[j] = b.at(0, column + j / T::PARTS);
    }
    let mut sums = [[T::Real::splat(isa, T::Real::ZERO); R]; N];
    // SAFETY: each row and column has k adjacent elements.
    unsafe {
        for vector in 0..k / width {
            step::<S, E, T, T, R, N, WIDE>(isa, &mut sums, (rows, columns), vector * width, (false, 0));
            keep_as_written();
        }
        if k % width != 0 {
            step::<S, E, T, T, R, N, WIDE>(isa, &mut sums, (rows, columns), k - k % width, (true, k % width));
        }
    }
    // Lanes are added up four vectors at a time, in the order of column, row and part.
    let sums = with_signs(isa, sums, dots);
    let (count, mut totals) = (R * N, [[T::Real::ZERO; 4]; MOST_COLUMNS]);
    for four in 0..count.div_ceil(4) {
        let mut vectors = [sums[0][0]; 4];
        for lane in 0..4 {
            let at = (4 * four + lane).min(count - 1);
            vectors[lane] = sums[at / T::PARTS / R * T::PARTS + at % T::PARTS][at / T::PARTS % R];
        }
        totals[four] = T::Real::sum_each(isa, vectors);
    }
    for j in 0..N / T::PARTS {
        let mut values = [T::ZERO; R];
        for i in 0..R {
            let (re, im) = ((j * R + i) * T::PARTS, (j * R + i + 1) * T::PARTS - 1);
            values[i] = T::from_parts([totals[re / 4][re % 4], totals[im / 4][im % 4]]);
        }
        // SAFETY: the caller's promises.
        unsafe { write(dots, indices, column + j, values) };
    }
}

/// Computes `N` sums from `column` on in these rows, `R` at a time. The rows of a tile lie far apart, so that each
/// goes on through memory where the last tile's stopped. One past the last repeats the first.
#[inline(always)]
unsafe fn strip<S: Isa, E: Widen<T>, T: Sum, const R: usize, const N: usize, const WIDE: bool>(
    isa: S,
    dots: &Dots<'_, T>,
    rows: Range<usize>,
    column: usize,
) {
    let (apart, last) = (rows.len().div_ceil(R), rows.end - 1);
    for first in rows.start..rows.start + apart {
        let mut indices = [first; R];
        for i in 1..R {
            indices[i] = if first + i * apart <= last { first + i * apart } else { first };
        }
        // SAFETY: the caller's promises.
        unsafe { tile::<S, E, T, R, N, WIDE>(isa, dots, indices, column) };
    }
}

/// Computes a product of one column an element at a time. One sum would wait on itself, so several take turns.
/// Both A and B hold `E`.
#[inline(always)]
unsafe fn elements<S: Isa, E: Widen<T>, T: Sum, const WIDE: bool>(isa: S, dots: &Dots<'_, T>) {
    const TURNS: usize = 4;
    let (&Dots { size: [m, _, k], operands: [a, b, ..], .. }, width) = (dots, width::<S, T>());
    for row in 0..m {
        let operands =
            ([a.first.cast::<E>().wrapping_add(row * a.steps[0]).cast_const()], [b.first.cast::<E>().cast_const(); 2]);
        // The second of each pair is dead code unless the type is complex.
        let (mut sums, mut at) = ([[[T::Real::splat(isa, T::Real::ZERO)]; 2]; TURNS], 0);
        // SAFETY: the row and the column have k adjacent elements, and D has the row.
        unsafe {
            if k >= TURNS * width {
                while at + TURNS * width <= k {
                    for turn in 0..TURNS {
                        step::<S, E, E, T, 1, 2, WIDE>(isa, &mut sums[turn], operands, at + turn * width, (false, 0));
                    }
                    at += TURNS * width;
                    keep_as_written();
                }
                for j in 0..2 {
                    let [a, b, c, d] = [sums[0][j][0], sums[1][j][0], sums[2][j][0], sums[3][j][0]];
                    sums[0][j][0] = T::Real::plus(isa, T::Real::plus(isa, a, b), T::Real::plus(isa, c, d));
                }
            }
            while at + width <= k {
                step::<S, E, E, T, 1, 2, WIDE>(isa, &mut sums[0], operands, at, (false, 0));
                at += width;
                keep_as_written();
            }
            if at < k {
                step::<S, E, E, T, 1, 2, WIDE>(isa, &mut sums[0], operands, at, (true, k - at));
            }
            let [[re], [im]] = with_signs(isa, sums[0], dots);
            write(dots, [row], 0, [T::from_parts([T::Real::sum(isa, re), T::Real::sum(isa, im)])]);
        }
    }
}

/// Whether a product of this size is best taken an element at a time, which adds up its sums in another order.
#[inline(always)]
pub fn is_for_vectors<T>([m, n, k]: [usize; 3]) -> bool {
    n == 1 && m <= 2 && k * size_of::<T>() >= 512 * m * m
}

/// Computes a product of one column, an element at a time.
///
/// # Safety
/// It must be valid.
#[inline(always)]
pub unsafe fn multiply_vectors<S: Isa, T: Sum>(isa: S, dots: &Dots<'_, T>) {
    isa.vectorize(
        #[inline(always)]
        // SAFETY: the caller's promises.
        move || unsafe { elements::<S, T, T, false>(isa, dots) },
    );
}

/// [`strip`] with so many `sums` in a row. Each shape is a function of its own, and prepares nothing for the others.
#[inline(always)]
unsafe fn any_strip<S: Isa, T: Sum, const R: usize>(
    isa: S,
    dots: &Dots<'_, T>,
    rows: Range<usize>,
    column: usize,
    sums: usize,
) {
    macro_rules! with {
        ($($n:literal)*) => {$(
            if const { $n % T::PARTS == 0 && $n <= most_sums::<S>() } && sums == $n {
                // SAFETY: the caller's promises.
                return isa.vectorize(#[inline(always)] move || unsafe { strip::<S, T, T, R, $n, false>(isa, dots, rows, column) });
            }
        )*};
    }
    with!(1 2 3 4);
}

/// The most sums in a row of a tile.
pub const fn most_sums<S: Isa>() -> usize {
    if S::SUMS < ROWS * MOST_COLUMNS { S::SUMS / ROWS } else { MOST_COLUMNS }
}

/// Computes a product. The order of each sum does not depend on the tile that it falls in.
///
/// # Safety
/// It must be valid.
#[inline(always)]
pub unsafe fn multiply<S: Isa, T: Sum>(isa: S, dots: &Dots<'_, T>) {
    let ([m, n, _], most, mut row) = (dots.size, most_sums::<S>() / T::PARTS, 0);
    // Several strips take a few rows at a time, which stay in the cache.
    let height = if n <= most { m } else { ROWS };
    while row < m {
        let (rows, mut column) = ((m - row).min(height), 0);
        // One or two rows that are left over take a lower tile.
        let rows = if rows > ROWS && matches!(rows % ROWS, 1 | 2) { rows / ROWS * ROWS } else { rows };
        while column < n {
            let columns = share(n - column, most, 1);
            // SAFETY: these are rows and columns of the product.
            unsafe {
                if rows <= 2 {
                    any_strip::<S, T, 2>(isa, dots, row..row + rows, column, columns * T::PARTS);
                } else {
                    any_strip::<S, T, ROWS>(isa, dots, row..row + rows, column, columns * T::PARTS);
                }
            }
            column += columns;
        }
        row += rows;
    }
}

/// Computes a product of one column, by tiles or else by `SINGLE` elements, and widens A as it reads it.
///
/// # Safety
/// It must be valid, with an A of `E`, and if `SINGLE` such a B.
pub unsafe fn widening<E: Widen<f32>, const SINGLE: bool>(dots: &Dots<'_, f32>) {
    // SAFETY: the caller's promises, and `WIDE` is set only with F16C.
    with_conversions!(WIDE, isa => unsafe {
        if SINGLE { elements::<_, E, f32, WIDE>(isa, dots) } else { strip::<_, E, f32, ROWS, 1, WIDE>(isa, dots, 0..dots.size[0], 0) }
    })
}
