//! The narrow float formats.

/// Widens the low 16 bits. Unlike `half`'s conversion, this one vectorises.
#[inline(always)]
pub fn from_f16(bits: u32) -> f32 {
    const REBIAS: f32 = f32::from_bits((127 + 112) << 23);
    let moved = (bits & 0x7fff) << 13;
    let magnitude =
        if bits & 0x7c00 == 0x7c00 { moved | 0x7f80_0000 } else { (f32::from_bits(moved) * REBIAS).to_bits() };
    f32::from_bits(magnitude | (bits & 0x8000) << 16)
}

pub fn to_f16(value: f32) -> u32 {
    half::f16::from_f32(value).to_bits().into()
}

#[inline(always)]
pub fn from_bf16(bits: u32) -> f32 {
    f32::from_bits(bits << 16)
}

pub fn to_bf16(value: f32) -> u32 {
    half::bf16::from_f32(value).to_bits().into()
}

/// One of the four 8-bit floats. AMD calls those with 4 exponent bits `fp8` and those with 5 `bf8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct F8 {
    pub exponent_bits: u32,
    pub fnuz: bool,
}

impl F8 {
    pub fn named(name: &str, fnuz: bool) -> Option<Self> {
        let exponent_bits = [("fp8", 4), ("bf8", 5)].iter().find(|known| known.0 == name)?.1;
        Some(Self { exponent_bits, fnuz })
    }

    /// Widens the low 8 bits.
    #[inline(always)]
    pub fn widen(self, bits: u32) -> f32 {
        let bits = bits & 0xff;
        match (self.fnuz, self.exponent_bits, bits) {
            (true, _, 0x80) | (false, 4, 0x7f | 0xff) => return f32::NAN,
            (false, 5, _) => return from_f16(bits << 8),
            _ => {}
        }
        let bias = (1 << (self.exponent_bits - 1)) - 1 + u32::from(self.fnuz);
        let moved = (bits & 0x7f) << (16 + self.exponent_bits) | (bits & 0x80) << 24;
        f32::from_bits(moved) * f32::from_bits((254 - bias) << 23)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_f16_widens_as_in_the_half_crate() {
        for bits in 0..=u16::MAX {
            let (ours, theirs) = (from_f16(bits.into()), half::f16::from_bits(bits).to_f32());
            assert!(ours.to_bits() == theirs.to_bits() || ours.is_nan() && theirs.is_nan(), "{bits:#x}");
        }
    }

    #[test]
    fn the_8_bit_floats_have_their_published_ranges() {
        let formats = [
            (4, false, 0x7e, 448.0, -9),
            (5, false, 0x7b, 57344.0, -16),
            (4, true, 0x7f, 240.0, -10),
            (5, true, 0x7f, 57344.0, -17),
        ];
        for (exponent_bits, fnuz, top, largest, smallest_exponent) in formats {
            let format = F8 { exponent_bits, fnuz };
            assert_eq!((format.widen(top), format.widen(top | 0x80)), (largest, -largest));
            assert_eq!(format.widen(1), 2f32.powi(smallest_exponent));
            assert!(format.widen(if fnuz { 0x80 } else { 0x7f }).is_nan());
        }
    }
}
