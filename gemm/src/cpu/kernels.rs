//! The kernels for each type of sums, on the best instructions. They are not generic, so they are compiled once, here.

use std::sync::OnceLock;

use half::{bf16, f16};
use num_complex::Complex;
use static_gemm_core::{Activation, Type};

use super::cover::{self, Tiles};
use super::dot::{self, Dots};
use super::epilogue::{self, Finish, finish};
use super::isa::with_best_isa;
use super::pack::{Pack, pack};
use super::product::{Kernel, Product};
use super::simd::Sum;
use super::{compact, sweep, turn};
use crate::call::Call;
use crate::{Error, F8E4M3, F8E4M3Fnuz, F8E5M2, F8E5M2Fnuz};

/// The kernel for an A whose runs are its columns, and two for one whose runs are its rows: by tiles and by elements.
pub type Streaming<T> = (Kernel<T>, [unsafe fn(&Dots<'_, T>); 2]);

/// The first six functions are [`Kernel`](super::product::Kernel)s.
pub trait Kernels: Sum {
    /// [`Tiles::cover`].
    unsafe fn cover(a: *mut Self, b: *mut Self, c: *mut Self, d: *mut Self, m: usize, product: &mut Product<Self>);

    /// [`Tiles::band`].
    unsafe fn band(a: *mut Self, b: *mut Self, c: *mut Self, d: *mut Self, m: usize, product: &mut Product<Self>);

    /// [`sweep::multiply`].
    unsafe fn sweep(a: *mut Self, b: *mut Self, c: *mut Self, d: *mut Self, m: usize, product: &mut Product<Self>);

    /// The best of those for a whole product whose A is not packed.
    unsafe fn outer(a: *mut Self, b: *mut Self, c: *mut Self, d: *mut Self, m: usize, product: &mut Product<Self>);

    /// [`turn::multiply`].
    unsafe fn turned(a: *mut Self, b: *mut Self, c: *mut Self, d: *mut Self, m: usize, product: &mut Product<Self>);

    /// The inner-product kernel. The runs of A must be its rows, and the rows of B adjacent.
    unsafe fn by_dots(a: *mut Self, b: *mut Self, c: *mut Self, d: *mut Self, m: usize, product: &mut Product<Self>);

    /// [`cover::first_strip`].
    unsafe fn first_strip(operands: [*mut Self; 4], m: usize, product: &Product<Self>, room: *mut Self);

    /// [`dot::multiply`].
    unsafe fn inner(dots: &Dots<'_, Self>);

    /// [`dot::multiply_vectors`].
    unsafe fn vectors(dots: &Dots<'_, Self>);

    /// [`epilogue::bias_and_activate`]. Its arguments are paired as registers take them.
    unsafe fn bias_and_activate(
        d: *mut Self,
        size: (usize, usize),
        ldd: usize,
        bias: *const Self,
        how: (bool, Activation),
    );

    /// [`compact::run`].
    unsafe fn compact(call: &Call, threads: usize) -> Result<(), Error>;

    /// The kernels that read an A of this type where it lies, for one column of D.
    fn streaming(input: Type) -> Streaming<Self>;

    fn tiles() -> &'static Tiles<Self>;

    /// The routines that bring an input to this type, and take it to an output.
    fn conversions(input: Type, output: Type) -> (Pack<Self>, Finish);
}

macro_rules! kernels {
    ($($sum:ty, $conversions:expr $(, $name:ident => $narrow:ty)*;)*) => {$(const _: () = {
        type T = $sum;
        static TILES: OnceLock<Tiles<T>> = OnceLock::new();

        // SAFETY (throughout): the callers' promises.
        #[allow(clippy::undocumented_unsafe_blocks)]
        impl Kernels for T {
            #[inline(never)]
            unsafe fn cover(a: *mut T, b: *mut T, c: *mut T, d: *mut T, m: usize, product: &mut Product<T>) {
                unsafe { Self::tiles().cover([a, b, c, d], m, product) }
            }

            #[inline(never)]
            unsafe fn band(a: *mut T, b: *mut T, c: *mut T, d: *mut T, m: usize, product: &mut Product<T>) {
                unsafe { Self::tiles().band([a, b, c, d], m, product) }
            }

            #[inline(never)]
            unsafe fn sweep(a: *mut T, b: *mut T, c: *mut T, d: *mut T, m: usize, product: &mut Product<T>) {
                unsafe { sweep::multiply::<T, T>(&Self::tiles().sweeps, [a, b, c, d], m, product) }
            }

            /// It only jumps, so it needs no frame.
            #[inline(never)]
            unsafe fn outer(a: *mut T, b: *mut T, c: *mut T, d: *mut T, m: usize, product: &mut Product<T>) {
                #[cold]
                #[inline(never)]
                unsafe fn first(a: *mut T, b: *mut T, c: *mut T, d: *mut T, m: usize, product: &mut Product<T>) {
                    T::tiles();
                    unsafe { T::outer(a, b, c, d, m, product) }
                }
                let Some(tiles) = TILES.get() else { return unsafe { first(a, b, c, d, m, product) } };
                let size = [m, product.n, product.k];
                match tiles.alone(size) {
                    Some(tile) => unsafe { tile(a, b, c, d, m, product) },
                    None if tiles.is_one_band(size) => unsafe { T::band(a, b, c, d, m, product) },
                    None if tiles.is_thin(size) => unsafe { turn::thin(a, b, c, d, m, product) },
                    None => unsafe { several_tiles(a, b, c, d, m, product) },
                }
            }

            #[inline(never)]
            unsafe fn turned(a: *mut T, b: *mut T, c: *mut T, d: *mut T, m: usize, product: &mut Product<T>) {
                unsafe { turn::multiply([a, b, c, d], m, product) }
            }

            #[inline(never)]
            unsafe fn by_dots(a: *mut T, b: *mut T, c: *mut T, d: *mut T, m: usize, product: &mut Product<T>) {
                let tile = TILES.get().and_then(|tiles| tiles.dots_alone([m, product.n, product.k]));
                unsafe { tile.unwrap_or(several_dots)(a, b, c, d, m, product) }
            }

            #[inline(never)]
            unsafe fn first_strip(operands: [*mut T; 4], m: usize, product: &Product<T>, room: *mut T) {
                with_best_isa!(isa => unsafe { cover::first_strip(isa, operands, m, product, room) })
            }

            #[inline(never)]
            unsafe fn inner(dots: &Dots<'_, T>) {
                with_best_isa!(isa => unsafe { dot::multiply(isa, dots) })
            }

            #[inline(never)]
            unsafe fn vectors(dots: &Dots<'_, T>) {
                with_best_isa!(isa => unsafe { dot::multiply_vectors(isa, dots) })
            }

            #[inline(never)]
            unsafe fn bias_and_activate(d: *mut T, size: (usize, usize), ldd: usize, bias: *const T, how: (bool, Activation)) {
                // A load would wait for a masked store to the column before.
                with_best_isa!(isa for size.0 * size_of::<T>() => unsafe { epilogue::bias_and_activate(isa, d, size, ldd, bias, how) })
            }

            #[inline(never)]
            unsafe fn compact(call: &Call, threads: usize) -> Result<(), Error> {
                unsafe { compact::run::<T>(call, threads) }
            }

            #[inline(always)]
            fn streaming(input: Type) -> Streaming<T> {
                match input {
                    $(Type::$name => (sweep::widening::<$narrow>, [dot::widening::<$narrow, false>, dot::widening::<$narrow, true>]),)*
                    _ => (Self::sweep, [Self::inner, Self::vectors]),
                }
            }

            #[inline(always)]
            fn tiles() -> &'static Tiles<T> {
                TILES.get_or_init(|| with_best_isa!(isa => Tiles::new(isa)))
            }

            #[inline(always)]
            fn conversions(input: Type, output: Type) -> (Pack<T>, Finish) {
                $conversions(input, output)
            }
        }
    };)*};
}

kernels! {
    f32, of_f32, F16 => f16, Bf16 => bf16;
    f64, unchanged::<T>;
    Complex<f32>, unchanged::<T>;
    Complex<f64>, unchanged::<T>;
}

#[inline(never)]
unsafe fn several_tiles<T: Kernels>(a: *mut T, b: *mut T, c: *mut T, d: *mut T, m: usize, product: &mut Product<T>) {
    /// An A of no more bytes stays in the first cache, where tall tiles are faster than sweeps.
    const CACHED: usize = 24 << 10;
    let column_bytes = m * size_of::<T>();
    let kernel = match *product {
        Product { n: 1, k, .. } if column_bytes * k > CACHED => T::sweep,
        Product { k: 1, .. } if column_bytes >= 384 => T::sweep,
        Product { n: 2.., b_steps: [_, 1], ldc: 1, ldd: 1, .. } if m == 1 => row_as_column,
        Product { n: 16.., k: ..=9, b_steps: [1, _], ldc: 1, ldd: 1, .. } if m == 1 => row_as_column,
        _ => T::cover,
    };
    // SAFETY: the caller's promise.
    unsafe { kernel(a, b, c, d, m, product) }
}

/// A tight D of one row is also one column, which fills the vectors if the columns of B are adjacent or short.
#[inline(never)]
unsafe fn row_as_column<T: Kernels>(a: *mut T, b: *mut T, c: *mut T, d: *mut T, _: usize, product: &mut Product<T>) {
    let Product { n, lda, b_steps: [down, across], factors, .. } = *product;
    let (kernel, ld): (Kernel<T>, _) = if across == 1 { (T::outer, down) } else { (T::turned, across) };
    let mut transposed = Product { n: 1, lda: ld, b_steps: [lda, 1], factors: factors.exchanged(), ..*product };
    // SAFETY: the caller's promise. The transposed product has the same elements.
    unsafe { kernel(b, a, c, d, n, &mut transposed) }
}

#[inline(never)]
unsafe fn several_dots<T: Kernels>(a: *mut T, b: *mut T, c: *mut T, d: *mut T, m: usize, product: &mut Product<T>) {
    let (tiles, size @ [longer, shorter, _]) = (T::tiles(), [m.max(product.n), m.min(product.n), product.k]);
    // SAFETY: the caller's promises.
    unsafe {
        if let Some(tile) = tiles.dots_alone([m, product.n, product.k]) {
            return tile(a, b, c, d, m, product);
        }
        if tiles.dot_columns > 0 && !dot::is_for_vectors::<T>(size) && (longer <= 16 || shorter > 2 && m >= dot::ROWS) {
            return tiles.cover_by_dots([a, b, c, d], m, product);
        }
        // A strip has more rows than columns, so the longer side of D runs down it.
        let dots = Dots::of([a, b, c, d], m, product);
        let dots = if product.n > m { dots.transposed() } else { dots };
        if dot::is_for_vectors::<T>(size) { T::vectors(&dots) } else { T::inner(&dots) }
    }
}

fn unchanged<T: Sum + epilogue::Accumulator>(_: Type, _: Type) -> (Pack<T>, Finish) {
    (pack::<T, T>, finish::<T, T>)
}

fn of_f32(input: Type, output: Type) -> (Pack<f32>, Finish) {
    let pack = match input {
        Type::F16 => pack::<f16, f32>,
        Type::Bf16 => pack::<bf16, f32>,
        Type::I8 => pack::<i8, f32>,
        Type::F8E4M3 => pack::<F8E4M3, f32>,
        Type::F8E5M2 => pack::<F8E5M2, f32>,
        Type::F8E4M3Fnuz => pack::<F8E4M3Fnuz, f32>,
        Type::F8E5M2Fnuz => pack::<F8E5M2Fnuz, f32>,
        _ => pack::<f32, f32>,
    };
    let finish = match output {
        Type::F16 => finish::<f32, f16>,
        Type::Bf16 => finish::<f32, bf16>,
        Type::I32 => finish::<i32, i32>,
        _ => finish::<f32, f32>,
    };
    (pack, finish)
}
