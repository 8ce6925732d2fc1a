//! A function for each shape of [`tile`], and the covering of a product with them.

use std::marker::PhantomData;

use super::isa::{Isa, Routine};
use super::product::{Kernel, Product};
use super::simd::{Sum, width};
use super::sweep::{DEEPEST, Sweep};
use super::tile::{SUMS, Shape, VECTORS, tile};

/// The most columns of a tile: with more, their addresses would not fit the registers.
const COLUMNS: usize = 8;
/// The 32-bit words in the widest vector.
pub const WORDS: usize = 16;

/// A tile of `V` vectors and `N` columns, whose last vector has from `LEAST` to `MOST` words, as far as those fit.
struct Tile<S, T, const V: usize, const N: usize, const LEAST: usize, const MOST: usize>(PhantomData<(S, T)>);

impl<S: Isa, T: Sum, const V: usize, const N: usize, const LEAST: usize, const MOST: usize>
    Tile<S, T, V, N, LEAST, MOST>
{
    /// The fewest and the most rows.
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

impl<S: Isa, T: Sum, const V: usize, const N: usize, const LEAST: usize, const MOST: usize> Routine<S, T>
    for Tile<S, T, V, N, LEAST, MOST>
{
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

/// Whole tiles of two vectors and `N` columns, one below the other.
struct Stack<const N: usize>;

impl<S: Isa, T: Sum, const N: usize> Routine<S, T> for Stack<N> {
    #[inline(always)]
    unsafe fn run(isa: S, [mut a, b, c, d]: [*mut T; 4], rows: usize, product: &Product<T>) {
        let (height, mut row) = (2 * width::<S, T>(), 0);
        let panel = if product.panel == 0 { height } else { product.panel };
        loop {
            let operands = [a, b, c.wrapping_add(row), d.wrapping_add(row)];
            // SAFETY: the caller's promises, and the rows are a whole number of tiles.
            unsafe { tile::<S, T, Tile<S, T, 2, N, WORDS, WORDS>>(isa, operands, height, product) };
            (a, row) = (a.wrapping_add(panel), row + height);
            if row >= rows {
                break;
            }
        }
    }
}

/// The tiles of one instruction set. In all of them the runs of A are its columns, and each sum is added up in the
/// order of k, so the choice among them does not change a bit of the result.
pub struct Tiles<T> {
    /// By rows and columns, less one.
    single: [[Option<Kernel<T>>; COLUMNS]; VECTORS * WORDS],
    /// By columns, less one.
    stacks: [Option<Kernel<T>>; COLUMNS],
    /// By the logarithm of their depth.
    sweeps: [Option<Kernel<T>>; DEEPEST.ilog2() as usize + 1],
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
            Self { single: [[None; _]; _], stacks: [None; _], sweeps: [None; _], height: 2 * width::<S, T>() };
        isa.add_single_vectors(&mut tiles);
        for_each!(V in [2, 3, 4, 5, 6, 7, 8] => tiles.add::<S, V, 1, WORDS>(isa));
        for_each!(N in [1, 2, 3, 4, 5, 6] => if const { 2 * N * T::PARTS <= SUMS } {
            tiles.stacks[N - 1] = Some(S::enter::<T, Stack<N>>);
        });
        for_each!(K in [1, 2, 4, 8] => {
            tiles.sweeps[K.ilog2() as usize] = Some(S::enter::<T, Sweep<T, K>>);
        });
        tiles
    }

    /// Adds the tiles of `V` vectors whose last has from `LEAST` to `MOST` words. [`WORDS`] stands for a whole vector,
    /// and one less for any other.
    pub fn add<S: Isa, const V: usize, const LEAST: usize, const MOST: usize>(&mut self, _: S) {
        for_each!(N in [1, 2, 3, 4, 5, 6, 7, 8] => if const { Tile::<S, T, V, N, LEAST, MOST>::IS_USED } {
            self.set(Tile::<S, T, V, N, LEAST, MOST>::ROWS, N, S::enter::<T, Tile<S, T, V, N, LEAST, MOST>>);
        });
    }

    #[inline(never)]
    fn set(&mut self, [least, most]: [usize; 2], columns: usize, kernel: Kernel<T>) {
        self.single[least - 1..most].iter_mut().for_each(|kernels| kernels[columns - 1] = Some(kernel));
    }

    /// The tile of just this size, if there is one.
    #[inline(always)]
    pub fn single(&self, rows: usize, columns: usize) -> Option<Kernel<T>> {
        *self.single.get(rows.wrapping_sub(1))?.get(columns.wrapping_sub(1))?
    }

    /// Computes a product of any size.
    ///
    /// # Safety
    /// It must be valid.
    #[inline(always)]
    pub unsafe fn cover(&self, [a, mut b, mut c, mut d]: [*mut T; 4], m: usize, product: &mut Product<T>) {
        let (height, mut left) = (self.height, product.n);
        if product.k <= 2 && m >= 4 * height && product.panel == 0 {
            // SAFETY: the caller's promise, and the sweep takes all of k at once.
            return unsafe { self.sweeps[product.k / 2].unwrap_unchecked()(a, b, c, d, m, product) };
        }
        if left * T::PARTS <= 2 && product.panel == 0 {
            // SAFETY: the caller's promise.
            return unsafe { self.cover_narrow([a, b, c, d], m, product) };
        }
        let most = if 2 * m <= height { COLUMNS.min(SUMS / T::PARTS) } else { SUMS / 2 / T::PARTS };
        let whole = if m > height { m & !(height - 1) } else { 0 };
        let last_a = if product.panel == 0 { whole } else { (whole >> height.trailing_zeros()) * product.panel };
        loop {
            // A very narrow tile waits on its own sums, so the last two share their columns evenly.
            let columns = if left >= 2 * most { most } else { left.div_ceil(1 + usize::from(left > most)) };
            // SAFETY: the strips add up to the product, and the tables have tiles of all these sizes.
            unsafe {
                if whole > 0 {
                    self.stacks.get_unchecked(columns - 1).unwrap_unchecked()(a, b, c, d, whole, product);
                }
                if m > whole {
                    let (c, d) = (c.wrapping_add(whole), d.wrapping_add(whole));
                    self.single(m - whole, columns).unwrap_unchecked()(a.add(last_a), b, c, d, m - whole, product);
                }
            }
            left -= columns;
            if left == 0 {
                break;
            }
            b = b.wrapping_add(columns * product.b_steps[1]);
            (c, d) = (c.wrapping_add(columns * product.ldc), d.wrapping_add(columns * product.ldd));
        }
    }

    /// Computes a product of one column by [`Sweep`]s. That adds to D on the way along k, at places that depend on k alone.
    ///
    /// # Safety
    /// It must be valid, and A not packed.
    #[inline(always)]
    pub unsafe fn sweep(&self, [a, b, mut c, d]: [*mut T; 4], m: usize, product: &Product<T>) {
        let (mut part, mut done) = (*product, 0);
        while done < product.k {
            let left = product.k - done;
            let log = left.min(DEEPEST).ilog2();
            let kernel;
            (kernel, part.k) = if m >= self.height {
                (self.sweeps[log as usize], left >> log << log)
            } else {
                (self.single(m, 1), 1 << log)
            };
            // SAFETY: this is a part of k, and the tables have both kernels.
            unsafe {
                kernel.unwrap_unchecked()(a.add(done * part.lda), b.add(done * part.b_steps[0]), c, d, m, &mut part)
            };
            (done, c, part.factors) = (done + part.k, d, part.factors.adding());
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
