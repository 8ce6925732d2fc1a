//! The vendors' libraries that `bench` compares with, opened at run time.

mod clblast;
mod cublas;
mod cublas_lt;
mod empty;
mod openblas;
mod rocblas;

use std::cell::OnceCell;
use std::ffi::{c_int, c_void};

use anyhow::{Context, Result, anyhow};
use libloading::Library;
use static_gemm::{Complex, Device, DeviceId, Op, Type};

use crate::measure::{Contender, Failure};
use crate::shapes::Shape;

type Handle = *mut c_void;

/// A library that queues its work on the device's default stream, with the device current.
pub trait Peer {
    /// The call that most programs make.
    fn usual(&self, shape: &Shape) -> Result<Contender<'_>, Failure>;

    /// Other ways, of which the fastest counts. `bias` is the address that every call will have for it.
    fn others(&self, _shape: &Shape, _bias: *const c_void) -> Result<Vec<Contender<'_>>, Failure> {
        Ok(Vec::new())
    }
}

/// The device's peer, which is loaded when it is first wanted.
pub struct Peers {
    device: Device,
    loaded: OnceCell<Result<Box<dyn Peer>, Failure>>,
}

impl Peers {
    pub fn new(device: &Device) -> Self {
        Self { device: device.clone(), loaded: OnceCell::new() }
    }

    pub fn get(&self) -> Result<&dyn Peer, Failure> {
        let load = || -> Result<Box<dyn Peer>> {
            Ok(match self.device.id() {
                DeviceId::Cpu => Box::new(openblas::OpenBlas::open(&self.device)?),
                DeviceId::Cuda(_) => Box::new(cublas::Cublas::open(&self.device)?),
                DeviceId::OpenCl(_) => Box::new(clblast::ClBlast::open(&self.device)?),
                _ => Box::new(rocblas::RocBlas::open(&self.device)?),
            })
        };
        let loaded = self.loaded.get_or_init(|| load().map_err(|error| Failure::Absent(format!("{error:#}"))));
        loaded.as_deref().map_err(Failure::clone)
    }

    pub fn empty_launch(&self) -> Result<Contender<'_>, Failure> {
        match self.device.id() {
            DeviceId::Cuda(_) => Ok(empty::launch(&self.device)?),
            _ => Err(Failure::Absent("an empty launch is timed only on NVIDIA".into())),
        }
    }
}

/// Opens the first of these files that loads, and keeps it loaded.
fn open(title: &str, names: &[&str]) -> Result<&'static Library> {
    // SAFETY: these are the vendors' libraries, whose initialisers are trusted.
    let library = names.iter().find_map(|name| unsafe { Library::new(name) }.ok());
    let library = library.with_context(|| format!("{title} is not installed: none of {} loads", names.join(", ")))?;
    Ok(Box::leak(Box::new(library)))
}

/// Declares a struct of a library's functions, under their own names.
macro_rules! functions {
    (struct $table:ident { $($name:ident($($argument:ty),*) $(-> $result:ty)?;)* }) => {
        #[allow(non_snake_case)]
        struct $table {
            $($name: unsafe extern "system" fn($($argument),*) $(-> $result)?,)*
        }

        impl $table {
            fn of(library: &'static libloading::Library) -> anyhow::Result<Self> {
                // SAFETY: each signature is that of the library's header.
                unsafe { Ok(Self { $($name: *library.get(stringify!($name).as_bytes())?,)* }) }
            }
        }
    };
}
use functions;

/// Calls a function of such a struct, and makes an error of a status other than 0, with the library's words for it.
macro_rules! call {
    ($table:expr, $name:ident($($argument:expr),* $(,)?)) => {
        match ($table.$name)($($argument),*) {
            0 => Ok(()),
            status => Err($crate::peer::failure(stringify!($name), status, $table.words(status))),
        }
    };
}
use call;

/// # Safety
/// `words` must be null or a C string.
unsafe fn failure(call: &str, status: c_int, words: *const std::ffi::c_char) -> anyhow::Error {
    // SAFETY: the caller vouches for it.
    let words = if words.is_null() { c"" } else { unsafe { std::ffi::CStr::from_ptr(words) } };
    anyhow!("{call} failed with status {status} ({})", words.to_string_lossy())
}

/// A shape as BLAS takes it.
#[derive(Clone, Copy)]
struct Blas {
    /// 0 for N, 1 for T and 2 for C.
    op: [c_int; 2],
    size: [c_int; 3],
    batch: c_int,
    ld: [c_int; 3],
    stride: [i64; 3],
    alpha: Scalar,
    beta: Scalar,
}

/// Alpha or beta in the accumulator's type.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
struct Scalar([u8; 16]);

impl Scalar {
    fn new([re, im]: [f64; 2], of: Type) -> Self {
        let mut bytes = Vec::new();
        static_gemm_check::encode(Complex::new(re, im), of, &mut bytes);
        Self(std::array::from_fn(|at| bytes.get(at).copied().unwrap_or(0)))
    }

    fn as_ptr(&self) -> *const c_void {
        self.0.as_ptr().cast()
    }
}

impl Blas {
    /// For a library that has an epilogue.
    fn with_epilogue(shape: &Shape, library: &str) -> Result<Self, Failure> {
        let ([m, n, k], [lda, ldb, ldd]) = (shape.size, shape.ld);
        if [m, n, k, lda, ldb, ldd, shape.batch].iter().any(|&size| c_int::try_from(size).is_err())
            || shape.op.contains(&Op::R)
        {
            return Err(Failure::Absent(format!("{library} cannot express this shape")));
        }
        let [alpha, beta] = [shape.alpha, shape.beta].map(|factor| Scalar::new(factor, shape.input.accumulator()));
        let (op, size, ld) =
            (shape.op.map(|op| op as c_int), shape.size.map(|size| size as c_int), shape.ld.map(|ld| ld as c_int));
        Ok(Self {
            op,
            size,
            batch: shape.batch as c_int,
            ld,
            stride: shape.stride.map(|stride| stride as i64),
            alpha,
            beta,
        })
    }

    fn plain(shape: &Shape, library: &str) -> Result<Self, Failure> {
        if shape.bias || shape.activation != static_gemm::Activation::None {
            return Err(Failure::Absent(format!("{library} has no bias or activation")));
        }
        Self::with_epilogue(shape, library)
    }
}

/// A shape whose D is one column or one row, as GEMV takes it.
#[derive(Clone, Copy)]
struct MatrixVector {
    /// Whether the matrix is A (0) or B (1). The vector is the other.
    matrix: usize,
    transposed: bool,
    /// The matrix's rows and columns.
    stored: [c_int; 2],
    /// The matrix's leading dimension, and the steps of the vector and of D.
    steps: [c_int; 3],
}

impl MatrixVector {
    fn of(shape: &Shape, library: &str) -> Result<Option<Self>, Failure> {
        let Blas { size: [m, n, _], ld, .. } = Blas::plain(shape, library)?;
        if m > 1 && n > 1 || shape.op.iter().any(|op| op.conjugates()) {
            return Ok(None);
        }
        // A row of D is the transpose of op(B) times A's only row.
        let (matrix, vector, d_step) = if n == 1 { (0, 1, 1) } else { (1, 0, ld[2]) };
        let runs_along_k = |operand: usize| shape.op[operand].transposes() == (operand == 0);
        let steps = [ld[matrix], if runs_along_k(vector) { 1 } else { ld[vector] }, d_step];
        let stored = shape.stored()[matrix].map(|size| size as c_int);
        Ok(Some(Self { matrix, transposed: runs_along_k(matrix), stored, steps }))
    }
}

fn no_such_type(library: &str, of: Type) -> Failure {
    Failure::Absent(format!("{library} has no {of}"))
}
