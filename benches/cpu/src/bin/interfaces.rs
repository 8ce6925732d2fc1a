//! What each interface adds to the plain Rust call, for `f32` cubes on one thread.

use std::ffi::{c_char, c_int, c_void};
use std::hint::black_box;

use cpu_bench::Operands;
use ndarray::{ArrayView2, ArrayViewMut2, ShapeBuilder};
use peers::Entrant;
use static_gemm::{Device, Error, Gemm, Mat, MatMut};
use static_gemm_c as _;

type In = *const f32;
type Int<'a> = &'a c_int;

#[rustfmt::skip]
unsafe extern "C" {
    fn static_gemm_open(name: *const c_char, handle: *mut *mut c_void) -> c_int;
    fn static_gemm_set_threads(handle: *mut c_void, threads: u32) -> c_int;
    fn static_gemm_sgemm(handle: *mut c_void, order: c_int, op_a: c_int, op_b: c_int, m: i64, n: i64, k: i64,
        alpha: f32, a: In, lda: i64, b: In, ldb: i64, beta: f32, c: *mut f32, ldc: i64) -> c_int;
    fn cblas_sgemm(order: c_int, op_a: c_int, op_b: c_int, m: c_int, n: c_int, k: c_int,
        alpha: f32, a: In, lda: c_int, b: In, ldb: c_int, beta: f32, c: *mut f32, ldc: c_int);
    fn sgemm_(op_a: &u8, op_b: &u8, m: Int, n: Int, k: Int,
        alpha: &f32, a: In, lda: Int, b: In, ldb: Int, beta: &f32, c: *mut f32, ldc: Int);
}

fn compare(size: usize, handle: *mut c_void) {
    let mut operands = Operands::<f32, f32>::new([false; 2], [size; 3], 1, 1);
    // SAFETY: the entrants are dropped before the operands, and run in turn.
    let slices = unsafe { operands.slices() };
    macro_rules! entrant {
        ($name:literal, |$a:ident, $b:ident, $d:ident, $m:ident, $n:ident, $k:ident, $device:pat_param| $body:expr) => {{
            let device = Device::cpu().with_threads(1);
            let repeat = move |times| {
                for _ in 0..times {
                    let (($a, $b, $d), [$m, $n, $k], $device) = (slices(), black_box([size; 3]), &device);
                    $body;
                }
                Ok::<(), Error>(())
            };
            ($name, Box::new(move |times| repeat(times).unwrap()))
        }};
    }
    // SAFETY (the three C calls): the matrices have these sizes.
    let mut entrants: Vec<Entrant> = vec![
        entrant!("Gemm::run", |a, b, d, m, n, k, device| {
            Gemm::new(Mat::col_major(a, m, k), Mat::col_major(b, k, n), MatMut::col_major(d, m, n)).run(device)?
        }),
        entrant!("Gemm::run with nothing constant", |a, b, d, m, n, k, device| {
            let ([lda, ldb, ldd], [alpha, beta], by_rows) = black_box(([m, k, m], [1.0, 0.0], [false; 3]));
            let a = if by_rows[0] { Mat::row_major(a, m, k) } else { Mat::col_major(a, m, k) };
            let b = if by_rows[1] { Mat::row_major(b, k, n) } else { Mat::col_major(b, k, n) };
            let d = if by_rows[2] { MatMut::row_major(d, m, n) } else { MatMut::col_major(d, m, n) };
            Gemm::new(a.ld(lda), b.ld(ldb), d.ld(ldd)).alpha(alpha).beta(beta).run(device)?
        }),
        entrant!("static_gemm_sgemm", |a, b, d, m, n, k, _| unsafe {
            let [m, n, k] = [m as i64, n as i64, k as i64];
            static_gemm_sgemm(handle, 0, 0, 0, m, n, k, 1.0, a.as_ptr(), m, b.as_ptr(), k, 0.0, d.as_mut_ptr(), m)
        }),
        entrant!("cblas_sgemm", |a, b, d, m, n, k, _| unsafe {
            let [m, n, k] = [m as c_int, n as c_int, k as c_int];
            cblas_sgemm(102, 111, 111, m, n, k, 1.0, a.as_ptr(), m, b.as_ptr(), k, 0.0, d.as_mut_ptr(), m)
        }),
        entrant!("sgemm_", |a, b, d, m, n, k, _| unsafe {
            let [m, n, k] = &[m as c_int, n as c_int, k as c_int];
            sgemm_(&b'N', &b'N', m, n, k, &1.0, a.as_ptr(), m, b.as_ptr(), k, &0.0, d.as_mut_ptr(), m)
        }),
        entrant!("ndarray", |a, b, d, m, n, k, device| {
            // SAFETY: the slices have these sizes. A user has the arrays already, so ndarray's own checks are left out.
            let (a, b, d) = unsafe {
                let (a, b) = (
                    ArrayView2::from_shape_ptr((m, k).f(), a.as_ptr()),
                    ArrayView2::from_shape_ptr((k, n).f(), b.as_ptr()),
                );
                (a, b, ArrayViewMut2::from_shape_ptr((m, n).f(), d.as_mut_ptr()))
            };
            Gemm::new(a.try_into()?, b.try_into()?, d.try_into()?).run(device)?
        }),
        entrant!("nalgebra", |a, b, d, m, n, k, device| {
            let (a, b) = (nalgebra::DMatrixView::from_slice(a, m, k), nalgebra::DMatrixView::from_slice(b, k, n));
            let mut d = nalgebra::DMatrixViewMut::from_slice(d, m, n);
            Gemm::new((&a).try_into()?, (&b).try_into()?, (&mut d).try_into()?).run(device)?
        }),
        entrant!("faer", |a, b, d, m, n, k, device| {
            let (a, b) =
                (faer::MatRef::from_column_major_slice(a, m, k), faer::MatRef::from_column_major_slice(b, k, n));
            Gemm::new(a.try_into()?, b.try_into()?, faer::MatMut::from_column_major_slice_mut(d, m, n).try_into()?)
                .run(device)?
        }),
    ];
    let times = operands.race(&mut entrants);
    for ((name, _), ns) in entrants.iter().zip(&times) {
        println!("{size},{name},{ns:.1},{:.1}", 100.0 * (ns / times[0] - 1.0));
    }
}

fn main() {
    let mut handle = std::ptr::null_mut();
    // SAFETY: no other thread has started, and the arguments are as the header asks.
    unsafe {
        std::env::set_var("STATIC_GEMM_NUM_THREADS", "1");
        assert_eq!(static_gemm_open(c"cpu".as_ptr(), &mut handle) | static_gemm_set_threads(handle, 1), 0);
    }
    println!("size,interface,ns,percent_added");
    compare(16, handle);
    compare(512, handle);
}
