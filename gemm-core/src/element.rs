//! Element types, and which may be combined.

use crate::named::named_enum;

named_enum! {
    /// The type of a matrix's elements.
    // Stored kernels read these numbers as an argument: add new types at the end.
    pub enum Type {
        /// IEEE binary32.
        F32 = "f32",
        /// IEEE binary64.
        F64 = "f64",
        /// A complex number of two `f32`, real part first.
        C32 = "c32",
        /// A complex number of two `f64`, real part first.
        C64 = "c64",
        /// IEEE binary16.
        F16 = "f16",
        /// bfloat16.
        Bf16 = "bf16",
        /// A signed 8-bit integer.
        I8 = "i8",
        /// A signed 32-bit integer.
        I32 = "i32",
        /// OCP's 8-bit float with 4 exponent bits: no infinity, largest value 448.
        F8E4M3 = "f8e4m3",
        /// OCP's 8-bit float with 5 exponent bits: the upper byte of an `f16`.
        F8E5M2 = "f8e5m2",
        /// gfx942's 8-bit float with 4 exponent bits: bias 8, and `0x80` is the only NaN.
        F8E4M3Fnuz = "f8e4m3fnuz",
        /// gfx942's 8-bit float with 5 exponent bits: bias 16, and `0x80` is the only NaN.
        F8E5M2Fnuz = "f8e5m2fnuz",
    }
}

impl Type {
    /// The size of one element.
    pub const fn bytes(self) -> u32 {
        match self {
            Self::I8 | Self::F8E4M3 | Self::F8E5M2 | Self::F8E4M3Fnuz | Self::F8E5M2Fnuz => 1,
            Self::F16 | Self::Bf16 => 2,
            Self::F32 | Self::I32 => 4,
            Self::F64 | Self::C32 => 8,
            Self::C64 => 16,
        }
    }

    /// Whether an element has a real and an imaginary part.
    pub const fn is_complex(self) -> bool {
        matches!(self, Self::C32 | Self::C64)
    }

    /// Whether this is one of the four 8-bit floats.
    pub const fn is_f8(self) -> bool {
        self.bytes() == 1 && !self.is(Self::I8)
    }

    /// The type in which products of this type are summed. Alpha and beta have it too.
    pub const fn accumulator(self) -> Self {
        match self {
            Self::F64 | Self::C32 | Self::C64 => self,
            Self::I8 | Self::I32 => Self::I32,
            _ => Self::F32,
        }
    }

    /// The types that C and D may have when A and B have this one, the usual one first.
    pub const fn outputs(self) -> &'static [Self] {
        match self {
            Self::F32 => &[Self::F32],
            Self::F64 => &[Self::F64],
            Self::C32 => &[Self::C32],
            Self::C64 => &[Self::C64],
            Self::F16 => &[Self::F16, Self::F32],
            Self::Bf16 => &[Self::Bf16, Self::F32],
            Self::I8 => &[Self::I32],
            Self::I32 => &[],
            Self::F8E4M3 | Self::F8E5M2 | Self::F8E4M3Fnuz | Self::F8E5M2Fnuz => &[Self::Bf16, Self::F16, Self::F32],
        }
    }
}
