//! The four 8-bit floats, and their conversion to and from `f32`.

use std::fmt;

/// How the 256 bytes of one format are spent.
struct Format {
    mantissa_bits: u32,
    bias: i32,
    /// The byte of the largest finite value.
    largest: u8,
    /// The byte that NaN converts to. If it is `0x80` there is no negative zero.
    nan: u8,
    /// Whether the byte after the largest is infinity.
    infinity: bool,
}

const SIGN: u8 = 0x80;

const fn power_of_two(exponent: i32) -> f32 {
    f32::from_bits(((exponent + 127) as u32) << 23)
}

impl Format {
    const fn decode(&self, byte: u8) -> f32 {
        let magnitude = byte & !SIGN;
        let (exponent, mantissa) = (magnitude >> self.mantissa_bits, magnitude % (1 << self.mantissa_bits));
        let value = if self.infinity && magnitude == self.largest + 1 {
            f32::INFINITY
        } else if byte == self.nan || magnitude > self.largest {
            return f32::NAN;
        } else if exponent == 0 {
            mantissa as f32 * self.step(1)
        } else {
            (mantissa + (1 << self.mantissa_bits)) as f32 * self.step(exponent as i32)
        };
        if byte & SIGN == 0 { value } else { -value }
    }

    /// The distance between neighbours that have this stored exponent.
    const fn step(&self, exponent: i32) -> f32 {
        power_of_two(exponent - self.bias - self.mantissa_bits as i32)
    }

    const fn table(&self) -> [f32; 256] {
        let (mut table, mut byte) = ([0.0; 256], 0);
        while byte < table.len() {
            table[byte] = self.decode(byte as u8);
            byte += 1;
        }
        table
    }

    fn encode(&self, value: f32) -> u8 {
        let magnitude = if value.is_finite() {
            let size = value.abs().min(self.decode(self.largest));
            let exponent = ((size.to_bits() >> 23) as i32 - 127 + self.bias).max(1);
            // The count of steps includes the hidden bit, and a carry out of it lands in the exponent.
            (((exponent - 1) << self.mantissa_bits) + (size / self.step(exponent)).round_ties_even() as i32) as u8
        } else if value.is_infinite() && self.infinity {
            self.largest + 1
        } else {
            return self.nan;
        };
        let byte = if value.is_sign_negative() { SIGN | magnitude } else { magnitude };
        if byte == self.nan { 0 } else { byte }
    }
}

macro_rules! float8 {
    ($($(#[$doc:meta])* $name:ident = $format:expr;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Default)]
        #[repr(transparent)]
        pub struct $name(u8);

        impl $name {
            const FORMAT: Format = $format;
            const VALUES: &'static [f32; 256] = &Self::FORMAT.table();

            /// The largest finite value.
            pub const MAX: Self = Self(Self::FORMAT.largest);

            /// Not a number.
            pub const NAN: Self = Self(Self::FORMAT.nan);

            /// The value that this byte encodes.
            pub const fn from_bits(bits: u8) -> Self {
                Self(bits)
            }

            /// The byte that encodes this value.
            pub const fn to_bits(self) -> u8 {
                self.0
            }

            /// The nearest finite value, with ties to even. Infinity becomes NaN if the type has none.
            pub fn from_f32(value: f32) -> Self {
                Self(Self::FORMAT.encode(value))
            }

            /// The same value, exactly.
            #[inline]
            pub const fn to_f32(self) -> f32 {
                Self::VALUES[self.0 as usize]
            }
        }

        impl From<$name> for f32 {
            #[inline]
            fn from(value: $name) -> Self {
                value.to_f32()
            }
        }

        impl From<$name> for f64 {
            #[inline]
            fn from(value: $name) -> Self {
                value.to_f32().into()
            }
        }

        impl PartialEq for $name {
            fn eq(&self, other: &Self) -> bool {
                self.to_f32() == other.to_f32()
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Debug::fmt(&self.to_f32(), f)
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(&self.to_f32(), f)
            }
        }
    )*};
}

float8! {
    /// OCP's 8-bit float with 4 exponent bits. It has no infinity, and its largest value is 448.
    F8E4M3 = Format { mantissa_bits: 3, bias: 7, largest: 0x7e, nan: 0x7f, infinity: false };
    /// OCP's 8-bit float with 5 exponent bits: the upper byte of an `f16`. Its largest finite value is 57344.
    F8E5M2 = Format { mantissa_bits: 2, bias: 15, largest: 0x7b, nan: 0x7f, infinity: true };
    /// gfx942's 8-bit float with 4 exponent bits. It has no infinity or negative zero, and its largest value is 240.
    F8E4M3Fnuz = Format { mantissa_bits: 3, bias: 8, largest: 0x7f, nan: SIGN, infinity: false };
    /// gfx942's 8-bit float with 5 exponent bits. It has no infinity or negative zero, and its largest value is 57344.
    F8E5M2Fnuz = Format { mantissa_bits: 2, bias: 16, largest: 0x7f, nan: SIGN, infinity: false };
}

#[cfg(test)]
mod tests {
    use super::*;

    const FORMATS: [Format; 4] = [F8E4M3::FORMAT, F8E5M2::FORMAT, F8E4M3Fnuz::FORMAT, F8E5M2Fnuz::FORMAT];

    #[test]
    fn ranges_are_the_published_ones() {
        assert_eq!(FORMATS.map(|format| format.decode(format.largest)), [448.0, 57344.0, 240.0, 57344.0]);
        assert_eq!(FORMATS.map(|format| format.decode(1)), [-9, -16, -10, -17].map(power_of_two));
        assert_eq!(FORMATS.map(|format| format.table().iter().filter(|x| x.is_nan()).count()), [2, 6, 1, 1]);
    }

    #[test]
    fn e5m2_is_the_upper_byte_of_f16() {
        for byte in 0..=u8::MAX {
            let (ours, half) = (F8E5M2(byte).to_f32(), half::f16::from_bits(u16::from(byte) << 8).to_f32());
            assert!(ours.to_bits() == half.to_bits() || ours.is_nan() && half.is_nan(), "{byte:#x}");
        }
    }

    #[test]
    fn encoding_rounds_to_nearest_even_and_saturates() {
        for format in FORMATS {
            for byte in (0..=u8::MAX).filter(|&byte| !format.decode(byte).is_nan()) {
                assert_eq!(format.encode(format.decode(byte)), byte);
            }
            for low in 0..format.largest {
                let middle = (format.decode(low) + format.decode(low + 1)) / 2.0;
                let rounded = [middle.next_down(), middle, middle.next_up()].map(|x| format.encode(x));
                assert_eq!(rounded, [low, low + low % 2, low + 1]);
            }
            assert_eq!(format.encode(f32::MIN), SIGN | format.largest);
            assert_eq!(format.decode(format.encode(-1e-30)), 0.0);
            assert!(format.decode(format.encode(f32::NAN)).is_nan());
        }
    }
}
