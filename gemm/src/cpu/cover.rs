//! A function for each shape of [`tile`], and the covering of a product with them.

use std::marker::PhantomData;

use super::isa::{Isa, Routine};
use super::product::{Kernel, Product};
use super::simd::{Sum, width};
use super::sweep::{HELD, Sweep, Sweeps};
use super::tile::{SUMS, Shape, VECTORS, tile};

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
    /// Only so few columns need more than two vectors to have enough sums in flight.
    const IS_USED: bool = Self::ROWS[0] <= Self::ROWS[1] && V * Self::COLUMNS <= SUMS && (V <= 2 || Self::COLUMNS <= 2);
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
            tile::<S, T, Self>(isa, operands, if least == most { least } else { rows }, product);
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

/// The kernels of one instruction set for an A whose runs are its columns. Every single tile adds up each sum in the order of
/// k, so the choice among them does not change a bit of the result.
pub struct Tiles<T> {
    /// By rows and columns, less one.
    single: [[Option<Kernel<T>>; COLUMNS]; VECTORS * WORDS],
    /// [`Long`] tiles by rows, less one.
    long: [Option<Kernel<T>>; WORDS],
    pub sweeps: Sweeps<T>,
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
        let mut tiles =
            Self { single: [[None; _]; _], long: [None; _], sweeps: [None; _], height: 2 * width::<S, T>() };
        isa.add_single_vectors(&mut tiles);
        for_each!(V in [2, 3, 4, 5, 6, 7, 8] => tiles.add::<S, V, 1, WORDS>(isa));
        for_each!(K in [1, 2, 4, 8] => if const { K * T::PARTS <= HELD } {
            tiles.sweeps[K.ilog2() as usize] = Some(S::enter::<T, Sweep<T, K, false>>);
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
            (_, 1, 24..) if 2 * m <= self.height => *self.long.get(m.wrapping_sub(1))?,
            // A long row may be better taken as a column.
            (1, _, 24..) => None,
            _ => self.single(m, n),
        }
    }

    /// Computes a product of any size.
    ///
    /// # Safety
    /// It must be valid.
    #[inline(always)]
    pub unsafe fn cover(&self, [a, mut b, mut c, mut d]: [*mut T; 4], m: usize, product: &mut Product<T>) {
        let (height, mut left) = (self.height, product.n);
        if left * T::PARTS <= 2 && product.panel == 0 {
            // SAFETY: the caller's promise.
            return unsafe { self.cover_narrow([a, b, c, d], m, product) };
        }
        let most = if 2 * m <= height { COLUMNS.min(SUMS / T::PARTS) } else { SUMS / 2 / T::PARTS };
        let panel = if product.panel == 0 { height } else { product.panel };
        loop {
            // A very narrow tile waits on its own sums, so the last two share their columns evenly.
            let columns = if left >= 2 * most { most } else { left.div_ceil(1 + usize::from(left > most)) };
            let (mut a, mut top) = (a, 0);
            // SAFETY: the tiles add up to the product, and the table has all their sizes.
            unsafe {
                let whole = self.single(height, columns);
                while m - top > height {
                    whole.unwrap_unchecked()(a, b, c.wrapping_add(top), d.add(top), height, product);
                    (a, top) = (a.add(panel), top + height);
                }
                self.single(m - top, columns).unwrap_unchecked()(
                    a,
                    b,
                    c.wrapping_add(top),
                    d.add(top),
                    m - top,
                    product,
                );
            }
            left -= columns;
            if left == 0 {
                break;
            }
            b = b.wrapping_add(columns * product.b_steps[1]);
            (c, d) = (c.wrapping_add(columns * product.ldc), d.wrapping_add(columns * product.ldd));
        }
    }

    /// Covers one or two real columns with tall tiles, of which the last two share their rows evenly.
    #[inline(always)]
    unsafe fn cover_narrow(&self, [a, b, c, d]: [*mut T; 4], m: usize, product: &mut Product<T>) {
        let (width, n, mut top) = (self.height / 2, product.n, 0);
        let most = width * if n * T::PARTS == 1 { VECTORS } else { SUMS / 2 };
        while top < m {
            let rows = match m - top {
                left if left <= most => left,
                left if left >= 2 * most => most,
                left => (left / 2 + width - 1) & !(width - 1),
            };
            let (c, d) = (c.wrapping_add(top), d.wrapping_add(top));
            // SAFETY: these are rows of the product, and the table has tiles of all these sizes.
            unsafe { self.single(rows, n).unwrap_unchecked()(a.add(top), b, c, d, rows, product) };
            top += rows;
        }
    }
}
