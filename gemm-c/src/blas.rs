//! The GEMMs of Fortran BLAS and of CBLAS, with 32-bit integers, on the CPU.

use std::ffi::{CStr, c_int};
use std::sync::LazyLock;

use static_gemm::{AnyInput, Complex, Device, Output};

use crate::description::{Description, Matrix, Op, Order};
use crate::short;
use crate::status::attempt;
use crate::xerbla::{complain, report};

/// The CPU, with as many threads as the first of these variables that is set says.
static CPU: LazyLock<Device> = LazyLock::new(|| {
    for name in ["STATIC_GEMM_NUM_THREADS", "OMP_NUM_THREADS"] {
        let Some(text) = std::env::var(name).ok().filter(|text| !text.trim().is_empty()) else { continue };
        // OpenMP takes a count for each level of nesting.
        match text.split(',').next().unwrap_or_default().trim().parse() {
            Ok(threads @ 1..) => return Device::cpu().with_threads(threads),
            _ => complain(c"BLAS", &format!("{name} is {text:?}, which is not a count of threads, so it is ignored")),
        }
    }
    Device::cpu()
});

/// The reference's checks: the Fortran position of the first wrong argument, or else the modes.
fn check(
    row_major: bool,
    ops: [Option<Op>; 2],
    [m, n, k]: [c_int; 3],
    [lda, ldb, ldc]: [c_int; 3],
) -> Result<[c_int; 3], c_int> {
    let [op_a, op_b] = ops;
    let (op_a, op_b) = (op_a.ok_or(1)? as c_int, op_b.ok_or(2)? as c_int);
    let least = |op: c_int, rows: c_int, columns: c_int| {
        if row_major == (op == Op::N as c_int) { columns } else { rows }.max(1)
    };
    match () {
        () if m < 0 => Err(3),
        () if n < 0 => Err(4),
        () if k < 0 => Err(5),
        () if lda < least(op_a, m, k) => Err(8),
        () if ldb < least(op_b, k, n) => Err(10),
        () if ldc < least(Op::N as c_int, m, n) => Err(13),
        () => Ok([if row_major { Order::RowMajor } else { Order::ColMajor } as c_int, op_a, op_b]),
    }
}

/// # Safety
/// The matrices must be as BLAS requires.
#[inline(always)]
unsafe fn gemm<T: AnyInput<Accumulator = T> + Output<T>>(
    routine: &(&CStr, c_int),
    (row_major, [op_a, op_b]): (bool, [Option<Op>; 2]),
    [m, n, k]: [c_int; 3],
    [alpha, beta]: [T; 2],
    [(a, lda), (b, ldb), (c, ldc)]: [(*const T, c_int); 3],
) {
    // SAFETY: the caller's promise. What the short way takes passes the reference's checks.
    unsafe {
        if let (Some(op_a), Some(op_b), Some(cpu)) = (op_a, op_b, LazyLock::get(&CPU)) {
            let modes =
                [if row_major { Order::RowMajor } else { Order::ColMajor } as c_int, op_a as c_int, op_b as c_int];
            let matrices = [(a, lda.into()), (b, ldb.into()), (c, ldc.into())];
            if short::ran(cpu, modes, [m.into(), n.into(), k.into()], [alpha, beta], matrices) {
                return;
            }
        }
        std::hint::cold_path();
        in_general(routine, row_major, op_a, op_b, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc)
    }
}

/// Its arguments come singly, so that the short way writes none to memory for it.
#[inline(never)]
#[rustfmt::skip]
unsafe fn in_general<T: AnyInput + Output<T>>(
    &(routine, arguments_before): &(&CStr, c_int), row_major: bool, op_a: Option<Op>, op_b: Option<Op>,
    m: c_int, n: c_int, k: c_int, alpha: T, a: *const T, lda: c_int, b: *const T, ldb: c_int, beta: T, c: *const T, ldc: c_int,
) {
    let modes = match check(row_major, [op_a, op_b], [m, n, k], [lda, ldb, ldc]) {
        Ok(modes) => modes,
        Err(position) => return report(routine, position + arguments_before),
    };
    if m == 0 || n == 0 || (k == 0 || alpha == T::default()) && beta == T::from_c64(1.0.into()) {
        return;
    }
    let ran = attempt(
        move || {
            let matrices = [Matrix::single(a, lda), Matrix::single(b, ldb), Matrix::single(c, ldc)];
            let factors = [(&raw const alpha).cast(), (&raw const beta).cast()];
            let (description, cpu) =
                (Description::plain(modes, [m.into(), n.into(), k.into()], factors, matrices), &*CPU);
            // SAFETY: the caller's promise.
            unsafe { description.run_as::<T, T>(cpu, cpu.stream(), static_gemm::Precision::Full) }
        },
    );
    if let Err(failure) = ran {
        // BLAS cannot return a failure, and a result that was not computed must not pass for one.
        complain(routine, &format!("{}; C is set to NaN", failure.message()));
        let [run, runs] = if row_major { [n, m] } else { [m, n] };
        for at in (0..runs as usize).filter(|_| !c.is_null()) {
            // SAFETY: this run is in C.
            unsafe {
                c.cast_mut().add(at * ldc as usize).cast::<u8>().write_bytes(0xff, run as usize * size_of::<T>())
            };
        }
    }
}

#[inline(always)]
fn fortran_op(letter: u8) -> Option<Op> {
    match letter & !(b'a' - b'A') {
        b'N' => Some(Op::N),
        b'T' => Some(Op::T),
        b'C' => Some(Op::C),
        _ => None,
    }
}

const CBLAS_ROW_MAJOR: c_int = 101;
const CBLAS_COL_MAJOR: c_int = 102;

macro_rules! routines {
    ($($type:ty: $fortran:ident $upper:literal, $cblas:ident $lower:literal taking $scalar:ty;)*) => {$(
        // The lengths of the two strings, which Fortran passes last, are not needed.
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $fortran(
            op_a: &u8, op_b: &u8, m: &c_int, n: &c_int, k: &c_int, alpha: &$type, a: *const $type, lda: &c_int,
            b: *const $type, ldb: &c_int, beta: &$type, c: *mut $type, ldc: &c_int,
        ) {
            let (modes, matrices) = ((false, [fortran_op(*op_a), fortran_op(*op_b)]), [(a, *lda), (b, *ldb), (c.cast_const(), *ldc)]);
            // SAFETY: the caller vouches for the matrices.
            unsafe { gemm(&($upper, 0), modes, [*m, *n, *k], [*alpha, *beta], matrices) }
        }

        #[unsafe(no_mangle)]
        unsafe extern "C" fn $cblas(
            order: c_int, op_a: c_int, op_b: c_int, m: c_int, n: c_int, k: c_int, alpha: $scalar, a: *const $type,
            lda: c_int, b: *const $type, ldb: c_int, beta: $scalar, c: *mut $type, ldc: c_int,
        ) {
            if order != CBLAS_ROW_MAJOR && order != CBLAS_COL_MAJOR {
                return report($lower, 1);
            }
            let modes = (order == CBLAS_ROW_MAJOR, [Op::from_cblas(op_a), Op::from_cblas(op_b)]);
            let factors: [$type; 2] = [alpha.to_owned(), beta.to_owned()];
            // SAFETY: the caller vouches for the matrices.
            unsafe { gemm(&($lower, 1), modes, [m, n, k], factors, [(a, lda), (b, ldb), (c.cast_const(), ldc)]) }
        }
    )*};
}

routines! {
    f32: sgemm_ c"SGEMM ", cblas_sgemm c"cblas_sgemm" taking f32;
    f64: dgemm_ c"DGEMM ", cblas_dgemm c"cblas_dgemm" taking f64;
    Complex<f32>: cgemm_ c"CGEMM ", cblas_cgemm c"cblas_cgemm" taking &Complex<f32>;
    Complex<f64>: zgemm_ c"ZGEMM ", cblas_zgemm c"cblas_zgemm" taking &Complex<f64>;
}
