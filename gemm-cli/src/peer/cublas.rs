//! cuBLAS with its default settings and a workspace of 32 MiB.

use std::cell::OnceCell;
use std::ffi::{c_char, c_int, c_void};
use std::ptr;

use anyhow::Result;
use static_gemm::{Buffer, Device, Precision, Type};

use super::cublas_lt::CublasLt;
use super::{Blas, Handle, Peer, call, functions, no_such_type, open};
use crate::measure::{Addresses, Contender, Failure};
use crate::shapes::Shape;

const NAME: &str = "cuBLAS";
const WORKSPACE_BYTES: usize = 32 << 20;
const DEFAULT_ALGORITHM: c_int = -1;

type In = *const c_void;

functions! {
    struct Api {
        cublasGetStatusString(c_int) -> *const c_char;
        cublasCreate_v2(*mut Handle) -> c_int;
        cublasSetStream_v2(Handle, Handle) -> c_int;
        cublasSetWorkspace_v2(Handle, *mut c_void, usize) -> c_int;
        cublasGemmEx(
            Handle, c_int, c_int, c_int, c_int, c_int, In,
            In, c_int, c_int, In, c_int, c_int, In, *mut c_void, c_int, c_int, c_int, c_int
        ) -> c_int;
        cublasGemmStridedBatchedEx(
            Handle, c_int, c_int, c_int, c_int, c_int, In,
            In, c_int, c_int, i64, In, c_int, c_int, i64, In, *mut c_void, c_int, c_int, i64, c_int, c_int, c_int
        ) -> c_int;
    }
}

impl Api {
    fn words(&self, status: c_int) -> *const c_char {
        // SAFETY: it takes any number.
        unsafe { (self.cublasGetStatusString)(status) }
    }
}

pub struct Cublas {
    api: Api,
    handle: Handle,
    device: Device,
    workspace: Buffer<i8>,
    lt: OnceCell<Result<CublasLt, Failure>>,
}

/// The `cudaDataType`.
pub fn data_type(of: Type, library: &str) -> Result<c_int, Failure> {
    Ok(match of {
        Type::F32 => 0,
        Type::F64 => 1,
        Type::F16 => 2,
        Type::I8 => 3,
        Type::C32 => 4,
        Type::C64 => 5,
        Type::I32 => 10,
        Type::Bf16 => 14,
        Type::F8E4M3 => 28,
        Type::F8E5M2 => 29,
        _ => return Err(no_such_type(library, of)),
    })
}

/// The `cublasComputeType_t` with the same sums as ours. It has none with three products of bf16, so that gets f32.
pub fn compute_type(shape: &Shape) -> c_int {
    match shape.input.accumulator() {
        _ if shape.precision == Precision::Tf32 => 77,
        Type::F64 | Type::C64 => 70,
        Type::I32 => 72,
        _ => 68,
    }
}

impl Cublas {
    pub fn open(device: &Device) -> Result<Self> {
        let api = Api::of(open(NAME, &["libcublas.so.13", "libcublas.so.12", "cublas64_13.dll", "cublas64_12.dll"])?)?;
        let (mut handle, workspace) = (ptr::null_mut(), device.zeros(WORKSPACE_BYTES)?);
        // SAFETY: the stream and the workspace outlive the handle's use. Setting the stream resets the workspace.
        unsafe {
            call!(api, cublasCreate_v2(&mut handle))?;
            call!(api, cublasSetStream_v2(handle, device.stream().as_raw()))?;
            call!(api, cublasSetWorkspace_v2(handle, workspace.span().as_raw()?, WORKSPACE_BYTES))?;
        }
        Ok(Self { api, handle, device: device.clone(), workspace, lt: OnceCell::new() })
    }
}

impl Peer for Cublas {
    fn usual(&self, shape: &Shape) -> Result<Contender<'_>, Failure> {
        let Blas { op: [op_a, op_b], size: [m, n, k], batch, ld: [lda, ldb, ldd], stride, alpha, beta } =
            Blas::plain(shape, NAME)?;
        if shape.input.is_f8() {
            return Err(no_such_type(NAME, shape.input));
        }
        let (input, output, compute) =
            (data_type(shape.input, NAME)?, data_type(shape.output, NAME)?, compute_type(shape));
        let (api, handle, [stride_a, stride_b, stride_d]) = (&self.api, self.handle, stride);
        Ok(Contender::peer(NAME, move |Addresses { a, b, d, .. }| {
            let (alpha, beta) = (alpha.as_ptr(), beta.as_ptr());
            // SAFETY: the operands have this shape.
            unsafe {
                if batch == 1 {
                    call!(
                        api,
                        cublasGemmEx(
                            handle,
                            op_a,
                            op_b,
                            m,
                            n,
                            k,
                            alpha,
                            a,
                            input,
                            lda,
                            b,
                            input,
                            ldb,
                            beta,
                            d,
                            output,
                            ldd,
                            compute,
                            DEFAULT_ALGORITHM,
                        )
                    )
                } else {
                    call!(
                        api,
                        cublasGemmStridedBatchedEx(
                            handle,
                            op_a,
                            op_b,
                            m,
                            n,
                            k,
                            alpha,
                            a,
                            input,
                            lda,
                            stride_a,
                            b,
                            input,
                            ldb,
                            stride_b,
                            beta,
                            d,
                            output,
                            ldd,
                            stride_d,
                            batch,
                            compute,
                            DEFAULT_ALGORITHM,
                        )
                    )
                }
            }
        }))
    }

    fn others(&self, shape: &Shape, bias: *const c_void) -> Result<Vec<Contender<'_>>, Failure> {
        let workspace = (self.workspace.span().as_raw()?, WORKSPACE_BYTES);
        let lt = self.lt.get_or_init(|| Ok(CublasLt::open(self.device.stream().as_raw(), workspace)?));
        lt.as_ref().map_err(Failure::clone)?.heuristics(shape, bias)
    }
}
