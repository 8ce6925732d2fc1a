//! From types that are known only at run time to generic code.

use crate::{Complex, F8E4M3, F8E4M3Fnuz, F8E5M2, F8E5M2Fnuz, Gemm, Input, Output, Span, bf16, f16};

/// Evaluates an expression with two names bound to the Rust types of an input and an output [`Type`](crate::Type), or gives `None`
/// if no GEMM has that pair.
///
/// ```
/// use static_gemm::Type;
///
/// let sizes = static_gemm::with_types!(Type::I8, Type::I32, |I, O| [size_of::<I>(), size_of::<O>()]);
/// assert_eq!(sizes, Some([1, 4]));
/// ```
#[macro_export]
macro_rules! with_types {
    ($input:expr, $output:expr, |$i:ident, $o:ident| $body:expr) => {{
        use $crate::{Complex, F8E4M3, F8E4M3Fnuz, F8E5M2, F8E5M2Fnuz, bf16, f16};
        $crate::with_types!(@each ($input, $output), $i, $o, $body,
            f32 => f32; f64 => f64; Complex<f32> => Complex<f32>; Complex<f64> => Complex<f64>;
            f16 => f16, f32; bf16 => bf16, f32; i8 => i32;
            F8E4M3 => bf16, f16, f32; F8E5M2 => bf16, f16, f32;
            F8E4M3Fnuz => bf16, f16, f32; F8E5M2Fnuz => bf16, f16, f32)
    }};
    (@each $pair:expr, $i:ident, $o:ident, $body:expr, $($input:ty => $($output:ty),*);*) => {
        match $pair {
            $($((<$input as $crate::Element>::TYPE, <$output as $crate::Element>::TYPE) => {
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
