//! The activation functions.

use std::f64::consts::{LN_2, LOG2_E, PI};

use static_gemm_core::Activation;

use crate::builder::{Scalar, Val};

/// Applies the function that `activation` names, which is not the identity, to real values.
pub fn activate<'k>(activation: Val<'k>, values: &[Val<'k>]) -> Vec<Val<'k>> {
    let is = |wanted: Activation| activation.equals(wanted as u32);
    if values[0].scalar() == Scalar::U32 {
        return values.iter().map(|&x| x.to(Scalar::I32).at_least(0).pick(x, 0)).collect();
    }
    let relu = || values.iter().map(|&x| x.below(0).pick(x.like(0), x)).collect();
    // Both are x / (1 + 2^(x (linear + cubic x²))).
    let gelu_or_silu = || {
        let (gelu, scale) = (is(Activation::Gelu), -LOG2_E * (8.0 / PI).sqrt());
        let linear = gelu.pick(values[0].like(scale), -LOG2_E);
        let cubic = gelu.pick(values[0].like(0.044715 * scale), 0);
        let curve = |&x: &Val<'k>| {
            // An infinite x must not meet SiLU's cubic factor of 0.
            let power = x * gelu.pick((x * x).mul_add(cubic, linear), linear);
            if x.scalar() == Scalar::F32 { x * (power.exp2() + 1).reciprocal() } else { x / (exp2_f64(power) + 1) }
        };
        values.iter().map(curve).collect()
    };
    activation.k.choose(is(Activation::Relu), relu, gelu_or_silu)
}

/// Two to a power, where results too small to matter beside 1 need only stay so.
fn exp2_f64(power: Val) -> Val {
    const LIMIT: f64 = 1023.0;
    // Adding this leaves the nearest integer in the low bits.
    const ROUNDER: f64 = (3u64 << 51) as f64;
    let bounded = power.above(-1000.0).pick(power, -1000.0).min(LIMIT);
    let rounded = bounded + ROUNDER;
    let fraction = (bounded - (rounded - ROUNDER)) * LN_2;
    let coefficient = |degree: u32| power.like(1.0 / (1..=degree).map(f64::from).product::<f64>());
    let series = (0..13).rev().fold(coefficient(13), |sum, degree| sum.mul_add(fraction, coefficient(degree)));
    let scale = ((rounded.bits_as(Scalar::U64) + 1023) << 52).bits_as(Scalar::F64);
    power.at_most(LIMIT).pick(series * scale, f64::INFINITY)
}
