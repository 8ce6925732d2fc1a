//! OpenBLAS, on as many threads as we have. Its Fortran interface has one signature for all four types.

use std::ffi::{c_int, c_void};

use anyhow::Result;
use static_gemm::{Device, Type};

use super::{Blas, MatrixVector, Peer, functions, no_such_type, open};
use crate::measure::{Addresses, Contender, Failure};
use crate::shapes::Shape;

const NAME: &str = "OpenBLAS";

type In = *const c_void;
type Int = *const c_int;
type Gemm = unsafe extern "C" fn(*const u8, *const u8, Int, Int, Int, In, In, Int, In, Int, In, *mut c_void, Int);
type Gemv = unsafe extern "C" fn(*const u8, Int, Int, In, In, Int, In, Int, In, *mut c_void, Int);

functions! {
    struct Api {
        openblas_set_num_threads(c_int);
    }
}

pub struct OpenBlas(&'static libloading::Library);

impl OpenBlas {
    pub fn open(device: &Device) -> Result<Self> {
        let library = open(NAME, &["libopenblas.so.0", "libopenblas.dylib", "libopenblas.dll"])?;
        // SAFETY: it takes any number.
        unsafe { (Api::of(library)?.openblas_set_num_threads)(device.hardware().compute_units as c_int) };
        Ok(Self(library))
    }

    /// # Safety
    /// `F` must be the routine's signature.
    unsafe fn routine<F: Copy>(&self, of: Type, name: &str) -> Result<F, Failure> {
        let letters = [(Type::F32, 's'), (Type::F64, 'd'), (Type::C32, 'c'), (Type::C64, 'z')];
        let (_, letter) = letters.iter().find(|(known, _)| *known == of).ok_or(no_such_type(NAME, of))?;
        // SAFETY: the caller vouches for the signature.
        Ok(*unsafe { self.0.get(format!("{letter}{name}_").as_bytes()) }.map_err(anyhow::Error::from)?)
    }
}

/// A contender that calls `each` for every matrix of the batch.
fn looped(name: &str, shape: &Shape, each: impl Fn(In, In, *mut c_void) + 'static) -> Contender<'static> {
    let (batch, [a_step, b_step, d_step]) =
        (shape.batch as usize, shape.stride.map(|stride| stride as usize * shape.input.bytes() as usize));
    Contender::peer(name, move |Addresses { a, b, d, .. }| {
        (0..batch).for_each(|at| {
            each(a.wrapping_byte_add(at * a_step), b.wrapping_byte_add(at * b_step), d.wrapping_byte_add(at * d_step))
        });
        Ok(())
    })
}

impl Peer for OpenBlas {
    fn usual(&self, shape: &Shape) -> Result<Contender<'_>, Failure> {
        let Blas { op, size: [m, n, k], ld: [lda, ldb, ldd], alpha, beta, .. } = Blas::plain(shape, NAME)?;
        // SAFETY: this is BLAS's signature.
        let gemm: Gemm = unsafe { self.routine(shape.input, "gemm") }?;
        let [op_a, op_b] = op.map(|op| b"NTC"[op as usize]);
        // SAFETY: the operands have this shape.
        Ok(looped(NAME, shape, move |a, b, d| unsafe {
            gemm(&op_a, &op_b, &m, &n, &k, alpha.as_ptr(), a, &lda, b, &ldb, beta.as_ptr(), d, &ldd);
        }))
    }

    /// GEMV, where D is one column or one row.
    fn others(&self, shape: &Shape, _: *const c_void) -> Result<Vec<Contender<'_>>, Failure> {
        let (Blas { alpha, beta, .. }, Some(product)) = (Blas::plain(shape, NAME)?, MatrixVector::of(shape, NAME)?)
        else {
            return Ok(Vec::new());
        };
        let MatrixVector { matrix, transposed, stored: [rows, columns], steps: [ld, x_step, d_step] } = product;
        // SAFETY: this is BLAS's signature.
        let gemv: Gemv = unsafe { self.routine(shape.input, "gemv") }?;
        let op = if transposed { b'T' } else { b'N' };
        // SAFETY: the operands have this shape.
        Ok(vec![looped("OpenBLAS gemv", shape, move |a, b, d| unsafe {
            let (a, x) = ([a, b][matrix], [b, a][matrix]);
            gemv(&op, &rows, &columns, alpha.as_ptr(), a, &ld, x, &x_step, beta.as_ptr(), d, &d_step);
        })])
    }
}
