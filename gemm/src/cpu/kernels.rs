//! The kernels for each type of sums, on the best instructions. They are not generic, so they are compiled once, here.

use std::sync::OnceLock;

use half::{bf16, f16};
use num_complex::Complex;
use static_gemm_core::{Activation, Type};

use super::cover::Tiles;
use super::dot::{self, Dots};
use super::epilogue::{self, Finish, finish};
use super::isa::with_best_isa;
use super::pack::{Pack, pack};
use super::product::{Kernel, Product, Strided};
use super::simd::Sum;
use super::{compact, sweep, turn};
use crate::call::Call;
use crate::{Error, F8E4M3, F8E4M3Fnuz, F8E5M2, F8E5M2Fnuz};

/// One for an A whose runs are its columns, and for one whose runs are its rows, one by tiles and one by elements.
pub type Streaming<T> = (Kernel<T>, [unsafe fn(&Dots<T>); 2]);

/// The first five functions are [`Kernel`](super::product::Kernel)s.
pub trait Kernels: Sum {
    /// [`Tiles::cover`].
    unsafe fn cover(a: *mut Self, b: *mut Self, c: *mut Self, d: *mut Self, m: usize, product: &mut Product<Self>);

    /// [`sweep::multiply`].
    unsafe fn sweep(a: *mut Self, b: *mut Self, c: *mut Self, d: *mut Self, m: usize, product: &mut Product<Self>);

    /// The best of those for a whole product whose A is not packed.
    unsafe fn outer(a: *mut Self, b: *mut Self, c: *mut Self, d: *mut Self, m: usize, product: &mut Product<Self>);

    /// [`turn::multiply`].
    unsafe fn turned(a: *mut Self, b: *mut Self, c: *mut Self, d: *mut Self, m: usize, product: &mut Product<Self>);

    /// The inner-product kernel. The runs of A must be its rows, and the rows of B adjacent.
    unsafe fn by_dots(a: *mut Self, b: *mut Self, c: *mut Self, d: *mut Self, m: usize, product: &mut Product<Self>);

    /// [`dot::multiply`].
    unsafe fn inner(dots: &Dots<Self>);

    /// [`dot::multiply_vectors`].
    unsafe fn vectors(dots: &Dots<Self>);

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
                match TILES.get().map(|tiles| tiles.alone([m, product.n, product.k])) {
                    Some(Some(tile)) => unsafe { tile(a, b, c, d, m, product) },
                    Some(None) => unsafe { several_tiles(a, b, c, d, m, product) },
                    None => unsafe { first(a, b, c, d, m, product) },
                }
            }

            #[inline(never)]
            unsafe fn turned(a: *mut T, b: *mut T, c: *mut T, d: *mut T, m: usize, product: &mut Product<T>) {
                unsafe { turn::multiply([a, b, c, d], m, product) }
            }

            #[inline(never)]
            unsafe fn by_dots(a: *mut T, b: *mut T, c: *mut T, d: *mut T, m: usize, product: &mut Product<T>) {
                unsafe { by_dots([a, b, c, d], m, product) }
            }

            #[inline(never)]
            unsafe fn inner(dots: &Dots<T>) {
                with_best_isa!(isa => unsafe { dot::multiply(isa, dots) })
            }

            #[inline(never)]
            unsafe fn vectors(dots: &Dots<T>) {
                with_best_isa!(isa => unsafe { dot::multiply_vectors(isa, dots) })
            }

            #[inline(never)]
            unsafe fn bias_and_activate(d: *mut T, size: (usize, usize), ldd: usize, bias: *const T, how: (bool, Activation)) {
                with_best_isa!(isa => unsafe { epilogue::bias_and_activate(isa, d, size, ldd, bias, how) })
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
        Product { k: k @ ..=2, .. } if column_bytes >= 128 * k => T::sweep,
        Product { n: 2.., b_steps: [_, 1], ldc: 1, ldd: 1, .. } if m == 1 => row_as_column,
        _ => T::cover,
    };
    // SAFETY: the caller's promise.
    unsafe { kernel(a, b, c, d, m, product) }
}

/// A tight D of one row is also one column, which fills the vectors if the columns of B are adjacent.
#[inline(never)]
unsafe fn row_as_column<T: Kernels>(a: *mut T, b: *mut T, c: *mut T, d: *mut T, _: usize, product: &mut Product<T>) {
    let Product { n, lda, b_steps: [down, _], factors, .. } = *product;
    let mut transposed = Product { n: 1, lda: down, b_steps: [lda, 1], factors: factors.exchanged(), ..*product };
    // SAFETY: the caller's promise. The transposed product has the same elements.
    unsafe { T::outer(b, a, c, d, n, &mut transposed) }
}

#[inline(always)]
unsafe fn by_dots<T: Kernels>([a, b, c, d]: [*mut T; 4], m: usize, product: &Product<T>) {
    let Product { n, k, lda, b_steps: [_, ldb], ldc, ldd, factors, .. } = *product;
    let of = Strided::new;
    // A tile has more rows than columns, so the longer side of D runs down it.
    let dots = if n > m {
        let operands = [of(b, [ldb, 1]), of(a, [1, lda]), of(c, [ldc, 1]), of(d, [ldd, 1])];
        Dots { size: [n, m, k], operands, factors: factors.exchanged() }
    } else {
        Dots {
            size: [m, n, k],
            operands: [of(a, [lda, 1]), of(b, [1, ldb]), of(c, [1, ldc]), of(d, [1, ldd])],
            factors,
        }
    };
    // SAFETY: the caller's promises.
    unsafe { if dot::is_for_vectors(dots.size[0], dots.size[1]) { T::vectors(&dots) } else { T::inner(&dots) } }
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
