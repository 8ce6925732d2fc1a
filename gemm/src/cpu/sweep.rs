//! The outer-product kernel for one column of D at a time: a few elements of B stay in registers while as many columns of
//! A go by. Prefetching follows so few streams through a large A, and D is written in order.

use std::marker::PhantomData;

use super::isa::{Isa, Routine};
use super::product::Product;
use super::simd::{Sum, Vector, width};
use super::tile::{Shape, tile};

/// The most columns of A at a time.
pub const DEEPEST: usize = 8;

/// It takes a k that is a multiple of `K` and at least the rows of a whole tile, and adds to D after each `K`.
pub struct Sweep<T, const K: usize>(PhantomData<T>);

impl<T: Sum, const K: usize> Shape for Sweep<T, K> {
    const VECTORS: usize = 2;
    const COLUMNS: usize = T::PARTS;
    const PARTIAL: bool = false;
    const CONSTANT_K: bool = true;
}

impl<S: Isa, T: Sum, const K: usize> Routine<S, T> for Sweep<T, K> {
    #[inline(always)]
    unsafe fn run(isa: S, [a, b, c, d]: [*mut T; 4], rows: usize, product: &Product<T>) {
        let height = 2 * width::<S, T>();
        let bottom = rows - height;
        for column in 0..product.n {
            let (mut c, d) = (c.wrapping_add(column * product.ldc), d.wrapping_add(column * product.ldd));
            let (mut a, mut b) = (a, b.wrapping_add(column * product.b_steps[1]));
            let mut part = Product { k: K, b_steps: [1, 0], ..*product };
            for _ in 0..product.k / K {
                // SAFETY: the caller's promises, and each tile is in this column and these columns of A.
                unsafe {
                    let mut held = [T::ZERO; K];
                    for (depth, value) in held.iter_mut().enumerate() {
                        *value = b.add(depth * product.b_steps[0]).read();
                    }
                    // The last tile may overlap the one before, so it reads C first and is written last.
                    let (held, mut last) = (held.as_mut_ptr(), std::mem::MaybeUninit::<[Vector<S, T>; 2]>::uninit());
                    let operands = [a.add(bottom), held, c.wrapping_add(bottom), last.as_mut_ptr().cast()];
                    tile::<S, T, Self>(isa, operands, height, &part);
                    let mut row = 0;
                    while row < bottom {
                        tile::<S, T, Self>(isa, [a.add(row), held, c.wrapping_add(row), d.add(row)], height, &part);
                        row += height;
                    }
                    d.add(bottom).cast::<[Vector<S, T>; 2]>().write_unaligned(last.assume_init());
                }
                (a, b) = (a.wrapping_add(K * product.lda), b.wrapping_add(K * product.b_steps[0]));
                (c, part.factors) = (d, part.factors.adding());
            }
        }
    }
}
