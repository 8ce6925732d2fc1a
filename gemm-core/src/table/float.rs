//! The floating-point functions that `core` has no `const` form of. Each agrees with `std` bit for bit.

/// From here on every `f64` is a whole number.
const WHOLE: f64 = (1u64 << 52) as f64;

#[inline(always)]
const fn truncate(x: f64) -> f64 {
    if x.abs() < WHOLE { (x as i64 as f64).copysign(x) } else { x }
}

#[inline(always)]
pub const fn ceil(x: f64) -> f64 {
    let whole = truncate(x);
    if whole < x { whole + 1.0 } else { whole }
}

/// To the nearest whole number, with halves away from zero.
#[inline(always)]
pub const fn round(x: f64) -> f64 {
    let whole = truncate(x);
    if (x - whole).abs() >= 0.5 { whole + 1f64.copysign(x) } else { whole }
}

/// For zero and for positive normal numbers.
pub const fn sqrt(x: f64) -> f64 {
    if x == 0.0 {
        return x;
    }
    let (biased, fraction) = (x.to_bits() >> 52, x.to_bits() & ((1 << 52) - 1));
    // With an even exponent left over, the root of this has the 53 bits that are wanted and one to round by.
    // A root is never exactly halfway, so that bit decides.
    let scaled = ((fraction | 1 << 52) as u128) << (55 - (biased & 1));
    let mantissa = (scaled.isqrt() as u64 + 1) >> 1;
    f64::from_bits((((biased + 1023) / 2 - 1) << 52) + mantissa)
}

#[cfg(test)]
mod tests {
    extern crate std;

    #[test]
    fn each_function_agrees_with_std_bit_for_bit() {
        let edges =
            [0.0, 0.49999999999999994, 0.5, 1.0, 1.5, 2.0, 2.5, 4.0, super::WHOLE - 0.5, super::WHOLE, f64::MAX];
        let spread = (1..200_000u64).map(|at| at.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let spread = spread
            .flat_map(|bits| [(bits >> (bits % 64)) as f64, (bits >> 20) as f64 / 1024.0 / (bits % 999 + 1) as f64]);
        for x in edges.into_iter().chain(spread) {
            assert_eq!(super::sqrt(x).to_bits(), x.sqrt().to_bits(), "{x}");
            assert_eq!(super::sqrt((x.min(9e7) as u64).pow(2) as f64), x.min(9e7).trunc(), "{x}");
            for x in [x, -x, x * f64::MAX] {
                assert_eq!(super::ceil(x).to_bits(), x.ceil().to_bits(), "{x}");
                assert_eq!(super::round(x).to_bits(), x.round().to_bits(), "{x}");
            }
        }
    }
}
