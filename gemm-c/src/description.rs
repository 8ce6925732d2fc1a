//! A GEMM as C describes it, and the one way from there to the Rust API.
//!
//! C may store any number in an enum, so fields and arguments are integers, and the enums only name the values.

use std::ffi::{c_int, c_void};
use std::mem::ManuallyDrop;
use std::ptr::null_mut;

use static_gemm::{AnyInput, Device, Element, Gemm, Mat, MatMut, Output, Pointers, PointersMut, Span, SpanMut, Stream};

use crate::handle::Handle;
use crate::status::{Failure, invalid};

/// How all the matrices of a GEMM are stored.
#[repr(C)]
pub enum Order {
    ColMajor = 0,
    RowMajor = 1,
}

/// What is done to A or B: nothing, transposition, or that with conjugation.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum Op {
    N = 0,
    T = 1,
    C = 2,
}

#[cfg(any(feature = "blas", feature = "rocblas"))]
impl Op {
    /// From CBLAS's numbers, which are rocBLAS's too.
    #[inline(always)]
    pub(crate) fn from_cblas(number: c_int) -> Option<Self> {
        match number {
            111 => Some(Self::N),
            112 => Some(Self::T),
            113 => Some(Self::C),
            _ => None,
        }
    }
}

/// The type of a matrix's elements. A complex number is its real part and then its imaginary part.
#[repr(C)]
#[allow(dead_code, reason = "it names for C the indices of `static_gemm::Type::ALL`")]
pub enum Type {
    F32 = 0,
    F64 = 1,
    C32 = 2,
    C64 = 3,
    F16 = 4,
    Bf16 = 5,
    I8 = 6,
    I32 = 7,
    F8e4m3 = 8,
    F8e5m2 = 9,
    F8e4m3fnuz = 10,
    F8e5m2fnuz = 11,
}

/// The function that is applied last. GELU is the tanh form.
#[repr(C)]
#[allow(dead_code, reason = "it names for C the indices of `static_gemm::Activation::ALL`")]
pub enum Activation {
    None = 0,
    Relu = 1,
    Gelu = 2,
    Silu = 3,
}

/// How much accuracy a GEMM of `float`, real or complex, may give up for speed. A more exact kernel may always serve.
#[repr(C)]
#[allow(dead_code, reason = "it names for C the indices of `static_gemm::Precision::ALL`")]
pub enum Precision {
    Full = 0,
    /// Three products of bf16 parts: about 16 bits of each input.
    Bf16x3 = 1,
    /// 11 bits of each input.
    Tf32 = 2,
}

/// One operand, in the device's memory. Distances count elements.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Matrix {
    /// The first element or, if `pointers`, an array of the address of each matrix.
    pub data: *const c_void,
    /// The distance between stored columns, or rows.
    pub ld: i64,
    /// The distance between the matrices of a batch, unless `pointers`. With 0 they share an input.
    pub stride: i64,
    pub pointers: bool,
}

/// Values in the device's memory, or with a null address none.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Vector {
    pub data: *mut c_void,
    pub length: usize,
}

/// D = activation(alpha op(A) op(B) + beta C + bias). Start from all zeros, and set what you need.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Description {
    /// A `static_gemm_order`.
    pub order: c_int,
    /// A `static_gemm_op`.
    pub op_a: c_int,
    /// A `static_gemm_op`.
    pub op_b: c_int,
    /// The `static_gemm_type` of A and B.
    pub input: c_int,
    /// The `static_gemm_type` of C, D and the bias.
    pub output: c_int,
    /// A `static_gemm_activation`.
    pub activation: c_int,
    pub m: i64,
    pub n: i64,
    pub k: i64,
    /// The number of products: 1 for a single one. With 0 nothing is done.
    pub batch: i64,
    /// On the host, of the input's type; but `float` for 16-bit and 8-bit floats, and `int32_t` for i8. Null means 1.
    pub alpha: *const c_void,
    /// The same, but null means 0.
    pub beta: *const c_void,
    pub a: Matrix,
    pub b: Matrix,
    /// If its `data` is null, C is D.
    pub c: Matrix,
    /// It must not overlap any other operand, except by being C.
    pub d: Matrix,
    /// m values, one for each row of D.
    pub bias_per_row: Vector,
    /// Or n values, one for each column.
    pub bias_per_column: Vector,
    /// For 8-bit floats: 1 or m of `float`.
    pub scale_a: Vector,
    /// For 8-bit floats: 1 or n of `float`.
    pub scale_b: Vector,
    /// Bytes of scratch memory to use in place of the handle's.
    pub workspace: Vector,
}

impl Matrix {
    #[inline(always)]
    pub(crate) fn single<T>(data: *const T, ld: impl Into<i64>) -> Self {
        Self { data: data.cast(), ld: ld.into(), stride: 0, pointers: false }
    }

    /// The leading dimension, the stride, and a length for the span. C gives none, and a GEMM touches only what its
    /// views cover, so that is the most that any memory could hold.
    #[inline(always)]
    fn measure<T>(&self, name: &str, [run, runs]: [usize; 2], batch: usize) -> Result<[usize; 3], Failure> {
        let stride = if self.pointers || batch <= 1 { 0 } else { self.stride };
        let (Ok(ld), Ok(stride)) = (usize::try_from(self.ld), usize::try_from(stride)) else {
            return Err(invalid(format_args!("the leading dimension or the stride of {name} is negative")));
        };
        if run == 0 || runs == 0 || batch == 0 {
            return Ok([ld, stride, 0]);
        }
        if self.data.is_null()
            || !self.data.addr().is_multiple_of(if self.pointers { align_of::<usize>() } else { align_of::<T>() })
        {
            return Err(invalid(format_args!("the address of {name} is null, or not aligned for its type")));
        }
        Ok([ld, stride, isize::MAX as usize / size_of::<T>()])
    }
}

impl Vector {
    const NONE: Self = Self { data: null_mut(), length: 0 };

    #[inline(always)]
    unsafe fn span<'a, T: Element>(&self, device: &Device) -> Result<Option<SpanMut<'a, T>>, Failure> {
        if !self.data.cast::<T>().is_aligned() {
            return Err(invalid("the address of a bias or a scale is not aligned for its type"));
        }
        // SAFETY: the caller vouches for the memory.
        Ok((!self.data.is_null()).then(|| unsafe { SpanMut::from_raw(device, self.data.cast(), self.length) }))
    }
}

/// The value at this index of a list that a C enum names.
#[inline(always)]
pub fn one_of<T: Copy>(all: &[T], index: c_int, name: &str) -> Result<T, Failure> {
    all.get(index as usize)
        .copied()
        .ok_or_else(|| invalid(format_args!("`{name}` is {index}, which is none of its enum's values")))
}

#[inline(always)]
pub unsafe fn factor<T: Element>(address: *const c_void, otherwise: f64) -> T {
    // SAFETY: the caller vouches for the value.
    if address.is_null() { T::from_c64(otherwise.into()) } else { unsafe { address.cast::<T>().read_unaligned() } }
}

impl Description {
    /// `C = alpha op(A) op(B) + beta C`, to which the rest can be added.
    #[inline(always)]
    pub(crate) fn plain(
        [order, op_a, op_b]: [c_int; 3],
        [m, n, k]: [i64; 3],
        [alpha, beta]: [*const c_void; 2],
        [a, b, d]: [Matrix; 3],
    ) -> Self {
        let [bias_per_row, bias_per_column, scale_a, scale_b, workspace] = [Vector::NONE; 5];
        let (c, batch, [input, output, activation]) = (Matrix::single(null_mut::<()>(), 0), 1, [0; 3]);
        Self {
            order,
            op_a,
            op_b,
            input,
            output,
            activation,
            m,
            n,
            k,
            batch,
            alpha,
            beta,
            a,
            b,
            c,
            d,
            bias_per_row,
            bias_per_column,
            scale_a,
            scale_b,
            workspace,
        }
    }

    /// Runs it with the types that its fields name.
    ///
    /// # Safety
    /// Its addresses must hold what it says, until the work has finished.
    pub(crate) unsafe fn run(&self, handle: &Handle) -> Result<(), Failure> {
        let types = static_gemm::Type::ALL;
        let (input, output) = (one_of(types, self.input, "input")?, one_of(types, self.output, "output")?);
        let Handle { device, stream, precision, .. } = handle;
        let ran =
            // SAFETY: the caller's promise.
            static_gemm::with_types!(input, output, |I, O| unsafe { self.run_as::<I, O>(device, stream, *precision) });
        ran.ok_or_else(|| invalid(format_args!("a GEMM of {input} cannot give {output}")))?
    }

    /// Runs it with these types.
    ///
    /// # Safety
    /// As for `run`.
    #[inline(never)]
    pub(crate) unsafe fn run_as<I: AnyInput, O: Output<I>>(
        &self,
        device: &Device,
        stream: &Stream,
        precision: static_gemm::Precision,
    ) -> Result<(), Failure> {
        let row_major = one_of(&[false, true], self.order, "order")?;
        let ops = [(false, false), (true, false), (true, true)];
        let (op_a, op_b) = (one_of(&ops, self.op_a, "op_a")?, one_of(&ops, self.op_b, "op_b")?);
        let activation = one_of(static_gemm::Activation::ALL, self.activation, "activation")?;
        let size = usize::try_from;
        let (Ok(m), Ok(n), Ok(k), Ok(batch)) = (size(self.m), size(self.n), size(self.k), size(self.batch)) else {
            return Err(invalid("m, n, k or the batch count is negative"));
        };
        // SAFETY: the caller vouches for both.
        let (alpha, beta) = unsafe { (factor::<I::Accumulator>(self.alpha, 1.0), factor(self.beta, 0.0)) };
        // A and B may be null if they are not read.
        let k = if alpha == Default::default() && (self.a.data.is_null() || self.b.data.is_null()) || m == 0 || n == 0 {
            0
        } else {
            k
        };

        macro_rules! view {
            ($view:ident, $span:ident, $pointers:ident in $array:ident $($mutable:ident)?, $type:ty, $matrix:expr, $name:literal, $size:expr, $transposed:expr) => {{
                let ([rows, columns], by_rows) = ($size, row_major != $transposed);
                let [ld, stride, len] = $matrix.measure::<$type>($name, if by_rows { [columns, rows] } else { [rows, columns] }, batch)?;
                let span = if $matrix.pointers {
                    // SAFETY: the caller vouches for the array and for what it points to.
                    let array = unsafe { $pointers::<$type>::from_raw(device, $matrix.data.cast(), batch, len, align_of::<$type>()) };
                    $span::from(&$($mutable)? **$array.insert(ManuallyDrop::new(array)))
                } else {
                    // SAFETY: the caller vouches for the elements.
                    unsafe { $span::from_raw(device, $matrix.data.cast_mut().cast::<$type>(), len) }
                };
                if by_rows { $view::row_major(span, rows, columns) } else { $view::col_major(span, rows, columns) }.ld(ld).batch(batch, stride)
            }};
        }
        // An array of the caller's pointers owns nothing, and dropping it would slow the calls that have none.
        let (mut array_a, mut array_b, mut array_c, mut array_d) = (None, None, None, None);
        let a = view!(Mat, Span, Pointers in array_a, I, self.a, "A", [m, k], op_a.0);
        let b = view!(Mat, Span, Pointers in array_b, I, self.b, "B", [k, n], op_b.0);
        let d = view!(MatMut, SpanMut, PointersMut in array_d mut, O, self.d, "D", [m, n], false);
        let mut gemm = Gemm::new(if op_a.1 { a.conj() } else { a }, if op_b.1 { b.conj() } else { b }, d);
        gemm = gemm.alpha(alpha).beta(beta).activation(activation).precision(precision);

        let (c, d) = (&self.c, &self.d);
        if c.data == d.data
            && (c.ld != d.ld || c.pointers != d.pointers || batch > 1 && !c.pointers && c.stride != d.stride)
            && !c.data.is_null()
        {
            return Err(invalid(
                "C and D have the same address, so they must have the same leading dimension and stride",
            ));
        }
        if !c.data.is_null() && c.data != d.data {
            gemm = gemm.c(view!(Mat, Span, Pointers in array_c, O, self.c, "C", [m, n], false));
        }
        // SAFETY: the caller vouches for the vectors.
        unsafe {
            gemm = match (self.bias_per_row.span::<O>(device)?, self.bias_per_column.span::<O>(device)?) {
                (Some(_), Some(_)) => return Err(invalid("a GEMM has at most one bias")),
                (Some(bias), None) => gemm.bias_per_row(bias),
                (None, Some(bias)) => gemm.bias_per_column(bias),
                (None, None) => gemm,
            };
            let scales = [self.scale_a.span(device)?.map(Span::from), self.scale_b.span(device)?.map(Span::from)];
            if !I::TYPE.is_f8() && (scales[0].is_some() || scales[1].is_some()) {
                return Err(invalid("only 8-bit floats take scales; multiply the factor into alpha"));
            }
            gemm = I::add_scales(gemm, scales);
            if let Some(workspace) = self.workspace.span::<i8>(device)? {
                gemm = gemm.workspace(workspace);
            }
        }
        Ok(gemm.run(stream)?)
    }
}
