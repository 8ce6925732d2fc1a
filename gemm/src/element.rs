//! The Rust types that matrices hold, and which may be combined.

use std::fmt::Debug;

use half::{bf16, f16};
use num_complex::Complex;
use static_gemm_core::Type;

use crate::f8::{F8E4M3, F8E4M3Fnuz, F8E5M2, F8E5M2Fnuz};

mod sealed {
    pub trait Sealed {}
}

/// A type that a matrix can hold. It has no padding, every bit pattern is a value, and zero bytes are zero.
#[diagnostic::on_unimplemented(
    message = "a matrix cannot hold `{Self}`",
    note = "use f32, f64, Complex<f32>, Complex<f64>, f16, bf16, i8, i32 or one of the 8-bit floats"
)]
pub trait Element: sealed::Sealed + Copy + Default + PartialEq + Debug + Send + Sync + 'static {
    /// The name of this type at run time.
    const TYPE: Type;

    /// The same value in the one type that holds all the others exactly.
    fn to_c64(self) -> Complex<f64>;

    /// A value next to this one, and this one itself if the type has it. Real types drop the imaginary part.
    fn from_c64(value: Complex<f64>) -> Self;
}

/// A type that A and B can hold.
#[diagnostic::on_unimplemented(
    message = "A and B cannot hold `{Self}`",
    note = "use f32, f64, Complex<f32>, Complex<f64>, f16, bf16, i8 or one of the 8-bit floats"
)]
pub trait Input: Element {
    /// The type in which products are summed. Alpha and beta have it too.
    type Accumulator: Element;
}

/// A type that C, D and the bias can hold when A and B hold `I`.
#[diagnostic::on_unimplemented(
    message = "a GEMM of `{I}` cannot give `{Self}`",
    label = "change the element type of D",
    note = "f32, f64 and the complex types give themselves; f16 and bf16 give themselves or f32; i8 gives i32; \
            the 8-bit floats give bf16, f16 or f32"
)]
pub trait Output<I: Input>: Element {}

/// An 8-bit float: an input that takes scale factors.
#[diagnostic::on_unimplemented(
    message = "only 8-bit floats take scale factors, and `{Self}` is not one",
    note = "multiply the factor into alpha"
)]
pub trait Float8: Input<Accumulator = f32> {}

macro_rules! elements {
    ($($rust:ty = $name:ident, $widen:expr, $narrow:expr;)*) => {$(
        impl sealed::Sealed for $rust {}

        impl Element for $rust {
            const TYPE: Type = Type::$name;

            #[inline]
            fn to_c64(self) -> Complex<f64> {
                Complex::from(($widen)(self))
            }

            #[inline]
            fn from_c64(value: Complex<f64>) -> Self {
                ($narrow)(value)
            }
        }
    )*};
}

type C32 = Complex<f32>;
type C64 = Complex<f64>;

elements! {
    f32 = F32, f64::from, |z: C64| z.re as f32;
    f64 = F64, f64::from, |z: C64| z.re;
    C32 = C32, |z: C32| C64::new(z.re.into(), z.im.into()), |z: C64| C32::new(z.re as f32, z.im as f32);
    C64 = C64, C64::from, C64::from;
    f16 = F16, f64::from, |z: C64| f16::from_f32(z.re as f32);
    bf16 = Bf16, f64::from, |z: C64| bf16::from_f32(z.re as f32);
    i8 = I8, f64::from, |z: C64| z.re.round() as i8;
    i32 = I32, f64::from, |z: C64| z.re.round() as i32;
    F8E4M3 = F8E4M3, f64::from, |z: C64| F8E4M3::from_f32(z.re as f32);
    F8E5M2 = F8E5M2, f64::from, |z: C64| F8E5M2::from_f32(z.re as f32);
    F8E4M3Fnuz = F8E4M3Fnuz, f64::from, |z: C64| F8E4M3Fnuz::from_f32(z.re as f32);
    F8E5M2Fnuz = F8E5M2Fnuz, f64::from, |z: C64| F8E5M2Fnuz::from_f32(z.re as f32);
}

macro_rules! inputs {
    ($($input:ty, summed in $accumulator:ty => $($output:ty),*;)*) => {
        $(
            impl Input for $input {
                type Accumulator = $accumulator;
            }

            $(impl Output<$input> for $output {})*
        )*

        #[test]
        fn the_traits_agree_with_the_run_time_types() {
            $(
                assert_eq!(<$input>::TYPE.bytes() as usize, size_of::<$input>());
                assert_eq!(<$input>::TYPE.accumulator(), <$accumulator>::TYPE);
                assert_eq!(<$input>::TYPE.outputs(), [$(<$output>::TYPE),*]);
            )*
        }
    };
}

inputs! {
    f32, summed in f32 => f32;
    f64, summed in f64 => f64;
    C32, summed in C32 => C32;
    C64, summed in C64 => C64;
    f16, summed in f32 => f16, f32;
    bf16, summed in f32 => bf16, f32;
    i8, summed in i32 => i32;
    F8E4M3, summed in f32 => bf16, f16, f32;
    F8E5M2, summed in f32 => bf16, f16, f32;
    F8E4M3Fnuz, summed in f32 => bf16, f16, f32;
    F8E5M2Fnuz, summed in f32 => bf16, f16, f32;
}

impl Float8 for F8E4M3 {}
impl Float8 for F8E5M2 {}
impl Float8 for F8E4M3Fnuz {}
impl Float8 for F8E5M2Fnuz {}
