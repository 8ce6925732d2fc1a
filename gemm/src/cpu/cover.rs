//! A function for each shape of [`tile`], and the covering of a product with them.

use std::marker::PhantomData;
use std::ptr::null_mut;

use super::dot::{self, Exact};
use super::isa::{Isa, Routine};
use super::product::{Kernel, Product};
use super::simd::{Sum, width};
use super::sweep::{HELD, Sweep, Sweeps};
use super::tile::{STRIP, Shape, VECTORS, tile};

/// The most columns of a tile: more would gain little for their code.
const COLUMNS: usize = 8;
/// The 32-bit words in the widest vector.
pub const WORDS: usize = 16;

/// A shape that serves some counts of rows.
trait Bounded: Shape {
    /// The fewest and the most.
    const ROWS: [usize; 2];
}

/// A tile of `V` vectors and `N` columns, whose last vector has from `LEAST` to `MOST` words, as far as those fit.
struct Tile<S, T, const V: usize, const N: usize, const LEAST: usize, const MOST: usize>(PhantomData<(S, T)>);

impl<S: Isa, T: Sum, const V: usize, const N: usize, const LEAST: usize, const MOST: usize> Bounded
    for Tile<S, T, V, N, LEAST, MOST>
{
    const ROWS: [usize; 2] = {
        let (width, mut last) = (width::<S, T>(), [(4 * LEAST).div_ceil(size_of::<T>()), 4 * MOST / size_of::<T>()]);
        if LEAST == WORDS {
            last[0] = width;
        }
        if last[1] >= width {
            last[1] = if MOST == WORDS - 1 { width - 1 } else { width };
        }
        [(V - 1) * width + last[0], (V - 1) * width + last[1]]
    };
}

impl<S: Isa, T: Sum, const V: usize, const N: usize, const LEAST: usize, const MOST: usize>
    Tile<S, T, V, N, LEAST, MOST>
{
    /// Only one or two columns need more vectors than a whole tile's to have enough sums in flight.
    const IS_USED: bool = Self::ROWS[0] <= Self::ROWS[1]
        && V * Self::COLUMNS <= S::SUMS
        && Self::COLUMNS <= if V * STRIP <= S::SUMS { 2 * STRIP } else { 2 };
}

impl<S: Isa, T: Sum, const V: usize, const N: usize, const LEAST: usize, const MOST: usize> Shape
    for Tile<S, T, V, N, LEAST, MOST>
{
    const VECTORS: usize = V;
    const COLUMNS: usize = N * T::PARTS;
    const PARTIAL: bool = Self::ROWS[0] < V * width::<S, T>();
    const CONSTANT_K: bool = false;
}

impl<S: Isa, T: Sum, Z: Bounded> Routine<S, T> for Z {
    #[inline(always)]
    unsafe fn run(isa: S, operands: [*mut T; 4], rows: usize, product: &Product<T>) {
        let [least, most] = Self::ROWS;
        // SAFETY: the caller's promises, and the table gives a tile only its own counts of rows.
        unsafe {
            std::hint::assert_unchecked(rows >= least);
            std::hint::assert_unchecked(rows <= most);
            tile::<S, T, Self>(isa, operands, if least == most { least } else { rows }, product, null_mut());
        }
    }
}

/// A tile of one vector and one column, whose sums would wait on themselves along a long k unless several took turns.
struct Long<Z>(PhantomData<Z>);

impl<Z: Bounded> Shape for Long<Z> {
    const VECTORS: usize = Z::VECTORS;
    const COLUMNS: usize = Z::COLUMNS;
    const PARTIAL: bool = Z::PARTIAL;
    const CONSTANT_K: bool = false;
    const TURNS: usize = 4;
}

impl<Z: Bounded> Bounded for Long<Z> {
    const ROWS: [usize; 2] = Z::ROWS;
}

/// A whole tile that packs A as it reads it.
struct Packing<S>(PhantomData<S>);

impl<S: Isa> Shape for Packing<S> {
    const VECTORS: usize = S::SUMS / STRIP;
    const COLUMNS: usize = STRIP;
    const PARTIAL: bool = false;
    const CONSTANT_K: bool = false;
    const PACKS: bool = true;
}

/// Computes the first strip of a product whose rows make whole tiles, and packs A in `room` for the other strips. The
/// arithmetic hides the time of reading A.
///
/// # Safety
/// The product must be valid, with the columns of a whole tile, and the room must hold A.
#[inline(always)]
pub unsafe fn first_strip<S: Isa, T: Sum>(
    isa: S,
    [a, b, c, d]: [*mut T; 4],
    m: usize,
    product: &Product<T>,
    room: *mut T,
) {
    let height = Packing::<S>::VECTORS * width::<S, T>();
    isa.vectorize(
        #[inline(always)]
        move || {
            for top in (0..m).step_by(height) {
                // SAFETY: the caller's promises.
                unsafe {
                    let starts = [a.add(top), b, c.wrapping_add(top), d.add(top)];
                    tile::<S, T, Packing<S>>(isa, starts, height, product, room.add(top * product.k));
                }
            }
        },
    );
}

/// The kernels of one instruction set for an A whose runs are its columns. Every single tile adds up each sum in the order of
/// k, so the choice among them does not change a bit of the result.
pub struct Tiles<T> {
    /// By rows and columns, less one.
    single: [[Option<Kernel<T>>; COLUMNS]; VECTORS * WORDS],
    /// [`Long`] tiles by rows, less one.
    long: [Option<Kernel<T>>; WORDS],
    /// By rows less one, the most columns of a tile, and by columns less one, the most rows.
    widest: [u8; VECTORS * WORDS],
    tallest: [u8; COLUMNS],
    /// Inner-product tiles by rows and columns, less one, and the most columns of those. A slow processor has none.
    dots: [[Option<Kernel<T>>; dot::MOST_COLUMNS]; dot::ROWS],
    pub dot_columns: usize,
    pub sweeps: Sweeps<T>,
    /// The elements of a vector.
    pub width: usize,
    /// The rows of a whole tile, and so of a packed panel of A: a power of two.
    pub height: usize,
}

macro_rules! for_each {
    ($name:ident in [$($value:literal),*] => $body:expr) => {$({
        const $name: usize = $value;
        $body
    })*};
}

impl<T: Sum> Tiles<T> {
    pub fn new<S: Isa>(isa: S) -> Self {
        let (width, height) = (width::<S, T>(), S::SUMS / STRIP * width::<S, T>());
        let mut tiles = Self {
            single: [[None; _]; _],
            long: [None; _],
            widest: [0; _],
            tallest: [0; _],
            dots: [[None; _]; _],
            dot_columns: 0,
            sweeps: [None; _],
            width,
            height,
        };
        isa.add_single_vectors(&mut tiles);
        for_each!(V in [2, 3, 4, 5, 6, 7, 8] => tiles.add::<S, V, 1, WORDS>(isa));
        for_each!(K in [1, 2, 4, 8] => if const { K * T::PARTS <= HELD } {
            tiles.sweeps[K.ilog2() as usize] = Some(S::enter::<T, Sweep<T, K, false>>);
        });
        for_each!(N in [1, 2, 3, 4] => if const { S::FUSED && N.is_multiple_of(T::PARTS) && N <= dot::most_sums::<S>() } {
            tiles.dot_columns = N / T::PARTS;
            for_each!(R in [1, 2, 3, 4] => tiles.dots[R - 1][N / T::PARTS - 1] = Some(S::enter::<T, Exact<R, N>>));
        });
        tiles
    }

    /// Adds the tiles of `V` vectors whose last has from `LEAST` to `MOST` words. [`WORDS`] stands for a whole vector,
    /// and one less for any other.
    pub fn add<S: Isa, const V: usize, const LEAST: usize, const MOST: usize>(&mut self, _: S) {
        for_each!(N in [1, 2, 3, 4, 5, 6, 7, 8] => if const { Tile::<S, T, V, N, LEAST, MOST>::IS_USED } {
            self.set(Tile::<S, T, V, N, LEAST, MOST>::ROWS, N, S::enter::<T, Tile<S, T, V, N, LEAST, MOST>>);
        });
        if const { V == 1 && Tile::<S, T, 1, 1, LEAST, MOST>::IS_USED } {
            let [least, most] = Tile::<S, T, 1, 1, LEAST, MOST>::ROWS;
            self.long[least - 1..most].fill(Some(S::enter::<T, Long<Tile<S, T, 1, 1, LEAST, MOST>>>));
        }
    }

    #[inline(never)]
    fn set(&mut self, [least, most]: [usize; 2], columns: usize, kernel: Kernel<T>) {
        self.single[least - 1..most].iter_mut().for_each(|kernels| kernels[columns - 1] = Some(kernel));
        self.widest[least - 1..most].fill(columns as u8);
        self.tallest[columns - 1] = most as u8;
    }

    /// The tile of just this size, if there is one.
    #[inline(always)]
    fn single(&self, rows: usize, columns: usize) -> Option<Kernel<T>> {
        *self.single.get(rows.wrapping_sub(1))?.get(columns.wrapping_sub(1))?
    }

    /// The tile for a whole product of this size, if one is enough. It may add up its sums in another order.
    #[inline(always)]
    pub fn alone(&self, [m, n, k]: [usize; 3]) -> Option<Kernel<T>> {
        match (m, n, k) {
            (_, 1, 24..) if m <= self.width => *self.long.get(m.wrapping_sub(1))?,
            // A long row may be better taken as a column.
            (1, _, 24..) => None,
            _ if self.is_thin([m, n, k]) => None,
            _ => self.single(m, n),
        }
    }

    /// Whether [`Tiles::band`] is the best for a product that takes several tiles.
    #[inline(always)]
    pub fn is_one_band(&self, size @ [m, ..]: [usize; 3]) -> bool {
        m > 1 && m <= self.height && !self.is_thin(size)
    }

    /// Whether a product leaves so much of each vector empty, for so long, that it may repay turning an operand.
    #[inline(always)]
    pub fn is_thin(&self, [m, n, k]: [usize; 3]) -> bool {
        k >= 8 && 4 * m <= 3 * self.width && k * (n + 8) > 320 && m > 1 && n > 1
    }

    /// The inner-product tile for a whole product of this size, if one is enough and its k is not too long for it.
    #[inline(always)]
    pub fn dots_alone(&self, [m, n, k]: [usize; 3]) -> Option<Kernel<T>> {
        let is_long = k * size_of::<T>() >= 512 && dot::is_for_vectors::<T>([m.max(n), m.min(n), k]);
        if is_long { None } else { *self.dots.get(m.wrapping_sub(1))?.get(n.wrapping_sub(1))? }
    }

    /// Computes a product by inner-product tiles.
    ///
    /// # Safety
    /// It must be valid, with the runs of A and B along k, and `dot_columns` must not be 0.
    #[inline(always)]
    pub unsafe fn cover_by_dots(&self, [a, b, c, d]: [*mut T; 4], m: usize, product: &mut Product<T>) {
        let mut top = 0;
        while top < m {
            let (rows, mut column) = (share(m - top, dot::ROWS, 1), 0);
            while column < product.n {
                let columns = share(product.n - column, self.dot_columns, 1);
                // SAFETY: the tiles add up to the product, and the table has all their sizes.
                unsafe {
                    let (a, b) = (a.add(top * product.lda), b.add(column * product.b_steps[1]));
                    let (c, d) = (c.wrapping_add(top + column * product.ldc), d.add(top + column * product.ldd));
                    self.dots.get_unchecked(rows - 1).get_unchecked(columns - 1).unwrap_unchecked()(
                        a, b, c, d, rows, product,
                    );
                }
                column += columns;
            }
            top += rows;
        }
    }

    /// Computes a product with no more rows than a whole tile.
    ///
    /// # Safety
    /// It must be valid, and such a product.
    #[inline(always)]
    pub unsafe fn band(&self, [a, mut b, mut c, mut d]: [*mut T; 4], m: usize, product: &mut Product<T>) {
        // SAFETY: the tiles add up to the product, and the table has all their sizes.
        unsafe {
            let (tiles, most, mut left) =
                (self.single.get_unchecked(m - 1), usize::from(*self.widest.get_unchecked(m - 1)), product.n);
            while left > most {
                let columns = share(left, most, 1);
                tiles.get_unchecked(columns - 1).unwrap_unchecked()(a, b, c, d, m, product);
                (b, left) = (b.add(columns * product.b_steps[1]), left - columns);
                (c, d) = (c.wrapping_add(columns * product.ldc), d.add(columns * product.ldd));
            }
            tiles.get_unchecked(left - 1).unwrap_unchecked()(a, b, c, d, m, product);
        }
    }

    /// Computes a product of any size.
    ///
    /// # Safety
    /// It must be valid.
    #[inline(always)]
    pub unsafe fn cover(&self, [a, mut b, mut c, mut d]: [*mut T; 4], m: usize, product: &mut Product<T>) {
        let (width, is_packed, mut left) = (self.width, product.panel != 0, product.n);
        // One strip reads A only once, which is worth a lower tile.
        let (height, most) = match self.tallest.get(left - 1).map(|&rows| usize::from(rows)) {
            Some(rows) if rows > width && !is_packed => (rows, left),
            _ => (self.height, usize::from(self.widest[m.min(self.height) - 1])),
        };
        while left > 0 {
            let (columns, mut a, mut top) = (share(left, most, 1), a, 0);
            while top < m {
                let rows = if is_packed { height.min(m - top) } else { share(m - top, height, width) };
                // SAFETY: the tiles add up to the product, and the table has all their sizes.
                unsafe {
                    self.single(rows, columns).unwrap_unchecked()(a, b, c.wrapping_add(top), d.add(top), rows, product)
                };
                (a, top) = (a.wrapping_add(if is_packed { product.panel } else { rows }), top + rows);
            }
            (b, left) = (b.wrapping_add(columns * product.b_steps[1]), left - columns);
            (c, d) = (c.wrapping_add(columns * product.ldc), d.wrapping_add(columns * product.ldd));
        }
    }
}

/// The length of the next tile along one side. A very small tile waits on its own sums, so the last two share evenly, in
/// multiples of a `grain` that is a power of two.
#[inline(always)]
pub fn share(left: usize, most: usize, grain: usize) -> usize {
    match left {
        _ if left <= most => left,
        _ if left >= 2 * most => most,
        _ => (left.div_ceil(2) + grain - 1) & !(grain - 1),
    }
}
