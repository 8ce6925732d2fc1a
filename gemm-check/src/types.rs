//! From types that are known at run time to generic code.

use static_gemm::{
    Complex, Element, F8E4M3, F8E4M3Fnuz, F8E5M2, F8E5M2Fnuz, Gemm, Input, Output, Span, Type, bf16, f16,
};

/// Evaluates an expression with two names bound to the Rust types of an input and an output [`Type`], or gives `None`
/// if no GEMM has that pair. The caller must depend on `static-gemm`.
///
/// ```
/// use static_gemm::Type;
///
/// let sizes = static_gemm_check::with_types!(Type::I8, Type::I32, |I, O| [size_of::<I>(), size_of::<O>()]);
/// assert_eq!(sizes, Some([1, 4]));
/// ```
#[macro_export]
macro_rules! with_types {
    ($input:expr, $output:expr, |$i:ident, $o:ident| $body:expr) => {{
        use static_gemm::{Complex, F8E4M3, F8E4M3Fnuz, F8E5M2, F8E5M2Fnuz, bf16, f16};
        $crate::with_types!(@each ($input, $output), $i, $o, $body,
            f32 => f32; f64 => f64; Complex<f32> => Complex<f32>; Complex<f64> => Complex<f64>;
            f16 => f16, f32; bf16 => bf16, f32; i8 => i32;
            F8E4M3 => bf16, f16, f32; F8E5M2 => bf16, f16, f32;
            F8E4M3Fnuz => bf16, f16, f32; F8E5M2Fnuz => bf16, f16, f32)
    }};
    (@each $pair:expr, $i:ident, $o:ident, $body:expr, $($input:ty => $($output:ty),*);*) => {
        match $pair {
            $($((<$input as static_gemm::Element>::TYPE, <$output as static_gemm::Element>::TYPE) => {
                type $i = $input;
                type $o = $output;
                Some($body)
            })*)*
            _ => None,
        }
    };
}

/// An input type, for generic code that may have scales to pass.
pub trait AnyInput: Input {
    /// Gives a GEMM the scales of A and B, if this type takes any.
    fn add_scales<'a, O: Output<Self>>(
        gemm: Gemm<'a, Self, O>,
        _scales: [Option<Span<'a, f32>>; 2],
    ) -> Gemm<'a, Self, O> {
        gemm
    }
}

macro_rules! any_input {
    (plain: $($plain:ty),*; scaled: $($scaled:ty),*) => {
        $(impl AnyInput for $plain {})*
        $(impl AnyInput for $scaled {
            fn add_scales<'a, O: Output<Self>>(gemm: Gemm<'a, Self, O>, [a, b]: [Option<Span<'a, f32>>; 2]) -> Gemm<'a, Self, O> {
                b.into_iter().fold(a.into_iter().fold(gemm, Gemm::scale_a), Gemm::scale_b)
            }
        })*
    };
}

any_input!(plain: f32, f64, Complex<f32>, Complex<f64>, f16, bf16, i8; scaled: F8E4M3, F8E5M2, F8E4M3Fnuz, F8E5M2Fnuz);

/// Evaluates `$body` with `$rust` as the Rust type of a [`Type`].
macro_rules! with_type {
    ($of:expr, $rust:ident => $body:expr) => {
        with_type!(@each $of, $rust, $body,
            F32 f32, F64 f64, C32 Complex<f32>, C64 Complex<f64>,
            F16 f16, Bf16 bf16, I8 i8, I32 i32,
            F8E4M3 F8E4M3, F8E5M2 F8E5M2,
            F8E4M3Fnuz F8E4M3Fnuz, F8E5M2Fnuz F8E5M2Fnuz)
    };
    (@each $of:expr, $rust:ident, $body:expr, $($name:ident $type:ty),*) => {
        match $of {
            $(Type::$name => {
                type $rust = $type;
                $body
            })*
        }
    };
}

/// The value of that type next to this one.
pub fn rounded(value: Complex<f64>, to: Type) -> Complex<f64> {
    with_type!(to, T => T::from_c64(value).to_c64())
}

/// Appends the bytes of a value.
pub fn encode(value: Complex<f64>, to: Type, bytes: &mut Vec<u8>) {
    fn append<T: Element>(value: T, bytes: &mut Vec<u8>) {
        // SAFETY: an element has no padding.
        bytes.extend_from_slice(unsafe { std::slice::from_raw_parts((&raw const value).cast(), size_of::<T>()) });
    }
    with_type!(to, T => append(T::from_c64(value), bytes));
}

/// The value at the start of these bytes.
///
/// # Panics
/// If there are too few.
pub fn decode(bytes: &[u8], of: Type) -> Complex<f64> {
    assert!(bytes.len() >= of.bytes() as usize);
    // SAFETY: there are enough bytes, and any bytes make an element.
    with_type!(of, T => unsafe { bytes.as_ptr().cast::<T>().read_unaligned() }.to_c64())
}

/// A byte that, repeated, is NaN, or an integer that spoils any sum.
pub fn poison(of: Type) -> u8 {
    match of {
        Type::F8E4M3Fnuz | Type::F8E5M2Fnuz => 0x80,
        Type::I8 | Type::I32 => 0x77,
        _ => 0xff,
    }
}
