//! Elements whose type is known only at run time.

use static_gemm::{Complex, Element, F8E4M3, F8E4M3Fnuz, F8E5M2, F8E5M2Fnuz, Type, bf16, f16};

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
