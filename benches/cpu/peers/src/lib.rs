//! OpenBLAS, the gemm crate, faer, nano-gemm and nalgebra, each as a loop that repeats one product.

use std::ffi::{c_int, c_void};
use std::hint::black_box;
use std::sync::LazyLock;

use faer::{Accum, MatMut, MatRef, Par};
use gemm::{c32, c64, f16};
use libloading::Library;
use nalgebra::SMatrix;

/// A library's name, and a function that runs its product this many times.
pub type Entrant = (&'static str, Box<dyn FnMut(u64)>);

/// `D = op(A) op(B)`, or with `adds` `D += op(A) op(B)`, on a batch of tight column-major matrices.
#[derive(Clone, Copy)]
pub struct Product {
    pub transposed: [bool; 2],
    pub size: [usize; 3],
    pub batch: usize,
    pub threads: usize,
    pub adds: bool,
    pub a: *const c_void,
    pub b: *const c_void,
    pub d: *mut c_void,
}

impl Product {
    /// The steps to the next row and column, in op(A) and op(B).
    fn steps(&self) -> [[isize; 2]; 2] {
        let [m, n, k] = self.size.map(|size| size as isize);
        [if self.transposed[0] { [k, 1] } else { [1, m] }, if self.transposed[1] { [n, 1] } else { [1, k] }]
    }

    fn entrant<T>(self, name: &'static str, multiply: impl Fn(*const T, *const T, *mut T) + 'static) -> Entrant {
        let [m, n, k] = self.size;
        let repeat = move |times| {
            for _ in 0..times {
                for matrix in 0..self.batch {
                    let a = self.a.cast::<T>().wrapping_add(matrix * m * k);
                    let b = self.b.cast::<T>().wrapping_add(matrix * k * n);
                    multiply(black_box(a), black_box(b), black_box(self.d.cast::<T>().wrapping_add(matrix * m * n)));
                }
            }
        };
        (name, Box::new(repeat))
    }
}

// SAFETY (throughout): the callers of `at_run_time` and `nalgebra` vouch for the operands.

static OPENBLAS: LazyLock<Library> =
    LazyLock::new(|| unsafe { Library::new("libopenblas.so.0") }.expect("install OpenBLAS (libopenblas0 on Debian)"));

/// Its GEMM, and for vectors its GEMV too.
fn openblas<T: Copy + 'static>(product: Product, letter: char, [zero, one]: [T; 2]) -> Vec<Entrant> {
    type Int<'a> = &'a c_int;
    type Gemm<T> = unsafe extern "C" fn(&u8, &u8, Int, Int, Int, &T, *const T, Int, *const T, Int, &T, *mut T, Int);
    type Gemv<T> = unsafe extern "C" fn(&u8, Int, Int, &T, *const T, Int, *const T, Int, &T, *mut T, Int);
    unsafe { OPENBLAS.get::<extern "C" fn(c_int)>(b"openblas_set_num_threads") }.unwrap()(product.threads as c_int);
    let gemm = *unsafe { OPENBLAS.get::<Gemm<T>>(format!("{letter}gemm_").as_bytes()) }.unwrap();
    let gemv = *unsafe { OPENBLAS.get::<Gemv<T>>(format!("{letter}gemv_").as_bytes()) }.unwrap();
    let ([m, n, k], [turn_a, turn_b]) = (product.size.map(|size| size as c_int), product.transposed);
    let (stored_a, stored_b) = (if turn_a { [k, m] } else { [m, k] }, if turn_b { [n, k] } else { [k, n] });
    let (op, beta) = (|turned: bool| if turned { b'T' } else { b'N' }, if product.adds { one } else { zero });
    let mut entrants = vec![product.entrant("OpenBLAS", move |a, b, d| unsafe {
        gemm(&op(turn_a), &op(turn_b), &m, &n, &k, &one, a, &stored_a[0], b, &stored_b[0], &beta, d, &m);
    })];
    if m == 1 || n == 1 {
        entrants.push(product.entrant("OpenBLAS gemv", move |a, b, d| unsafe {
            let (turned, [rows, columns], matrix, x) =
                if n == 1 { (turn_a, stored_a, a, b) } else { (!turn_b, stored_b, b, a) };
            gemv(&op(turned), &rows, &columns, &one, matrix, &rows, x, &1, &beta, d, &1);
        }));
    }
    entrants
}

fn gemm_crate<T: Copy + 'static>(product: Product, [zero, one]: [T; 2]) -> Entrant {
    let ([m, n, k], [of_a, of_b]) = (product.size, product.steps());
    let threads =
        if product.threads == 1 { gemm::Parallelism::None } else { gemm::Parallelism::Rayon(product.threads) };
    let (adds, beta) = (product.adds, if product.adds { one } else { zero });
    product.entrant("gemm", move |a, b, d| unsafe {
        let ld = m as isize;
        gemm::gemm(
            m, n, k, d, ld, 1, adds, a, of_a[1], of_a[0], b, of_b[1], of_b[0], beta, one, false, false, false, threads,
        );
    })
}

fn faer<T: faer::traits::ComplexField + Copy + 'static>(product: Product, one: T) -> Entrant {
    let ([m, n, k], [of_a, of_b]) = (product.size, product.steps());
    let threads = if product.threads == 1 { Par::Seq } else { Par::rayon(product.threads) };
    product.entrant::<T>("faer", move |a, b, d| unsafe {
        let (a, b) =
            (MatRef::from_raw_parts(a, m, k, of_a[0], of_a[1]), MatRef::from_raw_parts(b, k, n, of_b[0], of_b[1]));
        faer::linalg::matmul::matmul(
            MatMut::from_raw_parts_mut(d, m, n, 1, m as isize),
            if product.adds { Accum::Add } else { Accum::Replace },
            a,
            b,
            one,
            threads,
        );
    })
}

/// The libraries that take sizes at run time, for the type of this name. nano-gemm's plan is made beforehand.
///
/// # Safety
/// The operands must be of that type, and outlive the entrants.
pub unsafe fn at_run_time(of: &str, product: Product) -> Vec<Entrant> {
    let ([m, n, k], [of_a, of_b]) = (product.size, product.steps());
    macro_rules! all {
        ($type:ty, $letter:literal, $any_plan:ident, $column_major_plan:ident) => {{
            let [zero, one] = [0.0, 1.0].map(<$type>::from);
            let mut entrants = openblas(product, $letter, [zero, one]);
            entrants.extend([gemm_crate(product, [zero, one]), faer(product, one)]);
            if m * n * k <= 1 << 21 {
                let plan = if of_a[0] == 1 {
                    nano_gemm::Plan::$column_major_plan(m, n, k)
                } else {
                    nano_gemm::Plan::$any_plan(m, n, k)
                };
                let beta = if product.adds { one } else { zero };
                entrants.push(product.entrant("nano-gemm", move |a, b, d| unsafe {
                    let ld = m as isize;
                    plan.execute_unchecked(
                        m, n, k, d, 1, ld, a, of_a[0], of_a[1], b, of_b[0], of_b[1], beta, one, false, false,
                    );
                }));
            }
            entrants
        }};
    }
    match of {
        "f32" => all!(f32, 's', new_f32, new_colmajor_lhs_and_dst_f32),
        "f64" => all!(f64, 'd', new_f64, new_colmajor_lhs_and_dst_f64),
        "c32" => all!(c32, 'c', new_c32, new_colmajor_lhs_and_dst_c32),
        "c64" => all!(c64, 'z', new_c64, new_colmajor_lhs_and_dst_c64),
        "f16" => vec![gemm_crate(product, [f16::ZERO, f16::ONE])],
        _ => Vec::new(),
    }
}

/// Calls a macro with the constant sizes that are timed.
#[macro_export]
macro_rules! with_constant_sizes {
    ($receiver:ident) => {
        $receiver!(2 3 4 5 6 7 8 9 11 12 13 16 17 20 24 27 31 32)
    };
}

/// nalgebra's product of two square `SMatrix`es, inlined into the loop.
///
/// # Safety
/// As for [`at_run_time`].
pub unsafe fn nalgebra(of: &str, product: Product) -> Entrant {
    fn sized<T: nalgebra::RealField + Copy, const N: usize>(Product { a, b, d, .. }: Product) -> Entrant {
        let (a, b, d) = (a.cast::<SMatrix<T, N, N>>(), b.cast::<SMatrix<T, N, N>>(), d.cast::<SMatrix<T, N, N>>());
        let repeat =
            move |times| (0..times).for_each(|_| unsafe { *black_box(&mut *d) = black_box(&*a) * black_box(&*b) });
        ("nalgebra", Box::new(repeat))
    }
    macro_rules! choose {
        ($($size:literal)*) => {
            match (of, product.size[0]) {
                $(("f32", $size) => sized::<f32, $size>(product), ("f64", $size) => sized::<f64, $size>(product),)*
                other => panic!("nalgebra is not compiled for {other:?}"),
            }
        };
    }
    with_constant_sizes!(choose)
}
