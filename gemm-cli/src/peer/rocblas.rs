//! rocBLAS with its default settings.

use std::ffi::{c_char, c_int, c_void};
use std::ptr;

use anyhow::Result;
use static_gemm::{Device, Precision, Type};

use super::{Blas, Handle, Peer, call, functions, no_such_type, open};
use crate::measure::{Addresses, Contender, Failure};
use crate::shapes::Shape;

const NAME: &str = "rocBLAS";
const OPERATION_NONE: c_int = 111;

type In = *const c_void;

functions! {
    struct Api {
        rocblas_status_to_string(c_int) -> *const c_char;
        rocblas_create_handle(*mut Handle) -> c_int;
        rocblas_set_stream(Handle, Handle) -> c_int;
        rocblas_gemm_strided_batched_ex(
            Handle, c_int, c_int, c_int, c_int, c_int, In, In, c_int, c_int, i64, In, c_int, c_int, i64,
            In, In, c_int, c_int, i64, *mut c_void, c_int, c_int, i64, c_int, c_int, c_int, i32, u32
        ) -> c_int;
    }
}

functions! {
    struct Modes {
        rocblas_set_math_mode(Handle, c_int) -> c_int;
    }
}

impl Api {
    fn words(&self, status: c_int) -> *const c_char {
        // SAFETY: it takes any number.
        unsafe { (self.rocblas_status_to_string)(status) }
    }
}

pub struct RocBlas {
    api: Api,
    handle: Handle,
    /// Older versions have none.
    modes: Option<Modes>,
}

/// The `rocblas_datatype`.
fn data_type(of: Type) -> Result<c_int, Failure> {
    Ok(match of {
        Type::F16 => 150,
        Type::F32 => 151,
        Type::F64 => 152,
        Type::C32 => 154,
        Type::C64 => 155,
        Type::I8 => 160,
        Type::I32 => 162,
        Type::Bf16 => 168,
        _ => return Err(no_such_type(NAME, of)),
    })
}

impl RocBlas {
    pub fn open(device: &Device) -> Result<Self> {
        let names = [
            "librocblas.so.5",
            "librocblas.so.4",
            "librocblas.so.3",
            "librocblas.so.0",
            "/opt/rocm/lib/librocblas.so",
            "rocblas.dll",
        ];
        let library = open(NAME, &names)?;
        let (api, mut handle) = (Api::of(library)?, ptr::null_mut());
        // SAFETY: `handle` is writable, and a default stream is never destroyed.
        unsafe {
            call!(api, rocblas_create_handle(&mut handle))?;
            call!(api, rocblas_set_stream(handle, device.stream().as_raw()))?;
        }
        Ok(Self { api, handle, modes: Modes::of(library).ok() })
    }
}

impl Peer for RocBlas {
    fn usual(&self, shape: &Shape) -> Result<Contender<'_>, Failure> {
        let Blas {
            op,
            size: [m, n, k],
            batch,
            ld: [lda, ldb, ldd],
            stride: [stride_a, stride_b, stride_d],
            alpha,
            beta,
        } = Blas::plain(shape, NAME)?;
        let (input, output, compute) =
            (data_type(shape.input)?, data_type(shape.output)?, data_type(shape.input.accumulator())?);
        if let Some(modes) = &self.modes {
            // SAFETY: the handle is open. 1 is `rocblas_xf32_xdl_math_op`, which a card without xf32 ignores.
            unsafe { (modes.rocblas_set_math_mode)(self.handle, (shape.precision == Precision::Tf32).into()) };
        }
        let [op_a, op_b] = op.map(|op| OPERATION_NONE + op);
        // SAFETY: the operands have this shape. The last three are the standard algorithm, no solution and no flags.
        Ok(Contender::peer(NAME, move |Addresses { a, b, d, .. }| unsafe {
            call!(
                self.api,
                rocblas_gemm_strided_batched_ex(
                    self.handle,
                    op_a,
                    op_b,
                    m,
                    n,
                    k,
                    alpha.as_ptr(),
                    a,
                    input,
                    lda,
                    stride_a,
                    b,
                    input,
                    ldb,
                    stride_b,
                    beta.as_ptr(),
                    d,
                    output,
                    ldd,
                    stride_d,
                    d,
                    output,
                    ldd,
                    stride_d,
                    batch,
                    compute,
                    0,
                    0,
                    0,
                )
            )
        }))
    }
}
