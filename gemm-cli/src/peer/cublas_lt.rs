//! The first algorithms that cuBLASLt's heuristic offers.

use std::ffi::{c_char, c_int, c_void};
use std::ptr;
use std::rc::Rc;

use anyhow::Result;
use static_gemm::Activation;

use super::cublas::{compute_type, data_type};
use super::{Blas, Handle, call, functions, open};
use crate::measure::{Addresses, Contender, Failure};
use crate::shapes::Shape;

const NAME: &str = "cuBLASLt";
const HEURISTICS: usize = 8;

// Attributes of a layout, of an operation and of a preference.
const BATCH_COUNT: c_int = 5;
const STRIDED_BATCH_OFFSET: c_int = 6;
const TRANSA: c_int = 3;
const TRANSB: c_int = 4;
const EPILOGUE: c_int = 7;
const BIAS_POINTER: c_int = 8;
const MAX_WORKSPACE_BYTES: c_int = 1;

/// `cublasLtMatmulHeuristicResult_t`.
#[derive(Clone, Copy, Default)]
#[repr(C)]
struct Heuristic {
    algorithm: [u64; 8],
    workspace_bytes: usize,
    status: c_int,
    waves: f32,
    reserved: [c_int; 4],
}

type In = *const c_void;

functions! {
    struct Api {
        cublasLtGetStatusString(c_int) -> *const c_char;
        cublasLtCreate(*mut Handle) -> c_int;
        cublasLtMatrixLayoutCreate(*mut Handle, c_int, u64, u64, i64) -> c_int;
        cublasLtMatrixLayoutSetAttribute(Handle, c_int, In, usize) -> c_int;
        cublasLtMatrixLayoutDestroy(Handle) -> c_int;
        cublasLtMatmulDescCreate(*mut Handle, c_int, c_int) -> c_int;
        cublasLtMatmulDescSetAttribute(Handle, c_int, In, usize) -> c_int;
        cublasLtMatmulDescDestroy(Handle) -> c_int;
        cublasLtMatmulPreferenceCreate(*mut Handle) -> c_int;
        cublasLtMatmulPreferenceSetAttribute(Handle, c_int, In, usize) -> c_int;
        cublasLtMatmulAlgoGetHeuristic(
            Handle, Handle, Handle, Handle, Handle, Handle, Handle, c_int, *mut Heuristic, *mut c_int
        ) -> c_int;
        cublasLtMatmul(
            Handle, Handle, In, In, Handle, In, Handle, In, In, Handle, *mut c_void, Handle,
            *const [u64; 8], *mut c_void, usize, Handle
        ) -> c_int;
    }
}

impl Api {
    fn words(&self, status: c_int) -> *const c_char {
        // SAFETY: it takes any number.
        unsafe { (self.cublasLtGetStatusString)(status) }
    }
}

/// Sets an attribute to a value of the type that the header gives for it.
macro_rules! set {
    ($api:expr, $function:ident($object:expr, $attribute:expr, $value:expr)) => {{
        let value = $value;
        call!($api, $function($object, $attribute, (&raw const value).cast(), size_of_val(&value)))
    }};
}

pub struct CublasLt {
    api: Api,
    handle: Handle,
    preference: Handle,
    stream: Handle,
    workspace: (*mut c_void, usize),
}

/// The descriptors of one shape.
struct Described<'a> {
    api: &'a Api,
    operation: Handle,
    /// Of A, B and D.
    layouts: [Handle; 3],
}

impl Drop for Described<'_> {
    fn drop(&mut self) {
        let layouts = self.layouts.map(|layout| (self.api.cublasLtMatrixLayoutDestroy, layout));
        for (destroy, object) in layouts.into_iter().chain([(self.api.cublasLtMatmulDescDestroy, self.operation)]) {
            if !object.is_null() {
                // SAFETY: the object is ours, and no queued call reads it.
                unsafe { destroy(object) };
            }
        }
    }
}

impl CublasLt {
    pub fn open(stream: Handle, workspace: (*mut c_void, usize)) -> Result<Self> {
        let api = Api::of(open(
            NAME,
            &["libcublasLt.so.13", "libcublasLt.so.12", "cublasLt64_13.dll", "cublasLt64_12.dll"],
        )?)?;
        let (mut handle, mut preference) = (ptr::null_mut(), ptr::null_mut());
        // SAFETY: both are writable, and the attribute is 64 bits wide.
        unsafe {
            call!(api, cublasLtCreate(&mut handle))?;
            call!(api, cublasLtMatmulPreferenceCreate(&mut preference))?;
            set!(api, cublasLtMatmulPreferenceSetAttribute(preference, MAX_WORKSPACE_BYTES, workspace.1 as u64))?;
        }
        Ok(Self { api, handle, preference, stream, workspace })
    }

    fn describe(&self, shape: &Shape, blas: &Blas, bias: *const c_void) -> Result<Described<'_>, Failure> {
        let epilogue: u32 = match (shape.activation, if shape.bias { 4 } else { 0 }) {
            (Activation::None, bias) => bias.max(1),
            (Activation::Relu, bias) => 2 | bias,
            (Activation::Gelu, bias) => 32 | bias,
            (other, _) => return Err(Failure::Absent(format!("{NAME} has no {other}"))),
        };
        let (api, scale) = (&self.api, data_type(shape.input.accumulator(), NAME)?);
        let mut described = Described { api, operation: ptr::null_mut(), layouts: [ptr::null_mut(); 3] };
        // SAFETY: each object is made before it is used, and each value has its attribute's type.
        unsafe {
            call!(api, cublasLtMatmulDescCreate(&mut described.operation, compute_type(shape), scale))?;
            set!(api, cublasLtMatmulDescSetAttribute(described.operation, TRANSA, blas.op[0]))?;
            set!(api, cublasLtMatmulDescSetAttribute(described.operation, TRANSB, blas.op[1]))?;
            set!(api, cublasLtMatmulDescSetAttribute(described.operation, EPILOGUE, epilogue))?;
            if shape.bias {
                set!(api, cublasLtMatmulDescSetAttribute(described.operation, BIAS_POINTER, bias))?;
            }
            for (at, of) in [shape.input, shape.input, shape.output].into_iter().enumerate() {
                let (layout, of, [rows, columns]) =
                    (&mut described.layouts[at], data_type(of, NAME)?, shape.stored()[at]);
                call!(api, cublasLtMatrixLayoutCreate(layout, of, rows, columns, blas.ld[at].into()))?;
                if blas.batch > 1 {
                    set!(api, cublasLtMatrixLayoutSetAttribute(*layout, BATCH_COUNT, blas.batch))?;
                    set!(api, cublasLtMatrixLayoutSetAttribute(*layout, STRIDED_BATCH_OFFSET, blas.stride[at]))?;
                }
            }
        }
        Ok(described)
    }

    pub fn heuristics(&self, shape: &Shape, bias: *const c_void) -> Result<Vec<Contender<'_>>, Failure> {
        let blas = Blas::with_epilogue(shape, NAME)?;
        let described = Rc::new(self.describe(shape, &blas, bias)?);
        let (mut found, mut count, [a, b, d]) = ([Heuristic::default(); HEURISTICS], 0, described.layouts);
        // SAFETY: the descriptors are alive, and there is room for that many results.
        let asked = unsafe {
            call!(
                self.api,
                cublasLtMatmulAlgoGetHeuristic(
                    self.handle,
                    described.operation,
                    a,
                    b,
                    d,
                    d,
                    self.preference,
                    HEURISTICS as c_int,
                    found.as_mut_ptr(),
                    &mut count,
                )
            )
        };
        asked.map_err(|error| Failure::Absent(error.to_string()))?;
        let usable = found.into_iter().take(count as usize).enumerate().filter(|(_, found)| found.status == 0);
        let contender = |(rank, found): (usize, Heuristic)| {
            let described = described.clone();
            Contender::peer(format!("{NAME} #{}", rank + 1), move |Addresses { a, b, d, .. }| {
                let ([of_a, of_b, of_d], (workspace, bytes)) = (described.layouts, self.workspace);
                // SAFETY: the operands have the described shape, and the alignment that the heuristic assumes.
                unsafe {
                    call!(
                        self.api,
                        cublasLtMatmul(
                            self.handle,
                            described.operation,
                            blas.alpha.as_ptr(),
                            a,
                            of_a,
                            b,
                            of_b,
                            blas.beta.as_ptr(),
                            d,
                            of_d,
                            d,
                            of_d,
                            &found.algorithm,
                            workspace,
                            bytes,
                            self.stream,
                        )
                    )
                }
            })
        };
        Ok(usable.map(contender).collect())
    }
}
