//! CLBlast, with the parameters that it ships for the device.

use std::ffi::{c_int, c_void};
use std::ptr::null_mut;

use anyhow::{Result, ensure};
use static_gemm::{Complex, Device, Element, Span, Type, opencl};

use super::{Blas, Handle, MatrixVector, Peer, no_such_type, open};
use crate::measure::{Addresses, Contender, Failure};
use crate::shapes::Shape;

const NAME: &str = "CLBlast";
const COLUMN_MAJOR: c_int = 102;
const NO_TRANSPOSE: c_int = 111;

type Size = usize;
type Out = *mut Handle;
#[rustfmt::skip]
type Gemm<T> = unsafe extern "C" fn(
    c_int, c_int, c_int, Size, Size, Size, T, Handle, Size, Size, Handle, Size, Size, T, Handle, Size, Size, Out, Out,
) -> c_int;
#[rustfmt::skip]
type Batched<T> = unsafe extern "C" fn(
    c_int, c_int, c_int, Size, Size, Size, T, Handle, Size, Size, Size, Handle, Size, Size, Size, T,
    Handle, Size, Size, Size, Size, Out, Out,
) -> c_int;
#[rustfmt::skip]
type Gemv<T> = unsafe extern "C" fn(
    c_int, c_int, Size, Size, T, Handle, Size, Size, Handle, Size, Size, T, Handle, Size, Size, Out, Out,
) -> c_int;

pub struct ClBlast {
    library: &'static libloading::Library,
    device: Device,
}

/// Calls a method with the Rust type of the shape's elements, and with that type's letter.
macro_rules! typed {
    ($peer:ident.$method:ident($shape:ident)) => {
        match $shape.input {
            Type::F32 => $peer.$method::<f32>('S', $shape),
            Type::F64 => $peer.$method::<f64>('D', $shape),
            Type::C32 => $peer.$method::<Complex<f32>>('C', $shape),
            Type::C64 => $peer.$method::<Complex<f64>>('Z', $shape),
            other => Err(no_such_type(NAME, other)),
        }
    };
}

fn factors<T: Element>(shape: &Shape) -> [T; 2] {
    [shape.alpha, shape.beta].map(|[re, im]| T::from_c64(Complex::new(re, im)))
}

impl ClBlast {
    pub fn open(device: &Device) -> Result<Self> {
        Ok(Self {
            library: open(NAME, &["libclblast.so.1", "libclblast.dylib", "clblast.dll"])?,
            device: device.clone(),
        })
    }

    /// A contender that gives `call` the routine, the buffer and offset of A, B and D, and the queue.
    ///
    /// # Safety
    /// `F` must be the routine's signature.
    unsafe fn contender<T: Element, F: Copy + 'static>(
        &self,
        (title, routine): (&str, String),
        call: impl Fn(F, [(Handle, Size); 3], Out) -> c_int + 'static,
    ) -> Result<Contender<'_>, Failure> {
        // SAFETY: the caller vouches for the signature.
        let function = *unsafe { self.library.get::<F>(routine.as_bytes()) }.map_err(anyhow::Error::from)?;
        let locate = |address: *const c_void| {
            // SAFETY: the span is empty.
            let span = unsafe { Span::<T>::from_raw(&self.device, address.cast(), 0) };
            opencl::locate(span).map(|(buffer, bytes)| (buffer, bytes / size_of::<T>()))
        };
        Ok(Contender::peer(title, move |Addresses { a, b, d, .. }| {
            let status = call(function, [locate(a)?, locate(b)?, locate(d)?], &mut self.device.stream().as_raw());
            ensure!(status == 0, "{routine} failed with status {status}");
            Ok(())
        }))
    }

    fn gemm<T: Element>(&self, letter: char, shape: &Shape) -> Result<Contender<'_>, Failure> {
        let Blas { op, size, batch, ld, stride, .. } = Blas::plain(shape, NAME)?;
        let ([op_a, op_b], [alpha, beta]) = (op.map(|op| NO_TRANSPOSE + op), factors::<T>(shape));
        let [[m, n, k], [lda, ldb, ldd]] = [size, ld].map(|sizes| sizes.map(|size| size as Size));
        let [a_step, b_step, d_step] = stride.map(|stride| stride as Size);
        // SAFETY: these are the header's signatures, and the operands have this shape.
        #[rustfmt::skip]
        return unsafe {
            if batch == 1 {
                self.contender::<T, Gemm<T>>((NAME, format!("CLBlast{letter}gemm")), move |gemm, [a, b, d], queue| gemm(
                    COLUMN_MAJOR, op_a, op_b, m, n, k, alpha, a.0, a.1, lda, b.0, b.1, ldb, beta, d.0, d.1, ldd,
                    queue, null_mut(),
                ))
            } else {
                let routine = format!("CLBlast{letter}gemmStridedBatched");
                self.contender::<T, Batched<T>>((NAME, routine), move |gemm, [a, b, d], queue| gemm(
                    COLUMN_MAJOR, op_a, op_b, m, n, k, alpha, a.0, a.1, lda, a_step, b.0, b.1, ldb, b_step, beta,
                    d.0, d.1, ldd, d_step, batch as Size, queue, null_mut(),
                ))
            }
        };
    }

    fn gemv<T: Element>(&self, letter: char, shape: &Shape) -> Result<Vec<Contender<'_>>, Failure> {
        let Some(product) = MatrixVector::of(shape, NAME)?.filter(|_| shape.batch == 1) else { return Ok(Vec::new()) };
        let (op, [alpha, beta]) = (NO_TRANSPOSE + c_int::from(product.transposed), factors::<T>(shape));
        let ([rows, columns], [ld, x_step, d_step]) =
            (product.stored.map(|n| n as Size), product.steps.map(|n| n as Size));
        let names = ("CLBlast gemv", format!("CLBlast{letter}gemv"));
        // SAFETY: this is the header's signature, and the operands have this shape.
        #[rustfmt::skip]
        return Ok(vec![unsafe {
            self.contender::<T, Gemv<T>>(names, move |gemv, places, queue| {
                let [a, x, d] = [product.matrix, 1 - product.matrix, 2].map(|at| places[at]);
                gemv(
                    COLUMN_MAJOR, op, rows, columns, alpha, a.0, a.1, ld, x.0, x.1, x_step, beta, d.0, d.1, d_step,
                    queue, null_mut(),
                )
            })
        }?]);
    }
}

impl Peer for ClBlast {
    fn usual(&self, shape: &Shape) -> Result<Contender<'_>, Failure> {
        typed!(self.gemm(shape))
    }

    fn others(&self, shape: &Shape, _: *const c_void) -> Result<Vec<Contender<'_>>, Failure> {
        typed!(self.gemv(shape))
    }
}
