//! AMD's dot-product and matrix instructions.

use static_gemm_core::Type;

use crate::builder::{Scalar, Val};

/// `sum` plus the dot product of two words of f16 or of i8.
pub fn dot<'k>(operand: Type, a: Val<'k>, b: Val<'k>, sum: Val<'k>) -> Val<'k> {
    let k = sum.k;
    let clamp = k.bool(false);
    if operand == Type::F16 {
        let [a, b] = [a, b].map(|word| word.bits_as(Scalar::F16.times(2)));
        k.builtin("__builtin_amdgcn_fdot2", Scalar::F32, &[a, b, sum, clamp])
    } else {
        k.builtin("__builtin_amdgcn_sdot4", Scalar::U32, &[a, b, sum, clamp])
    }
}

/// The words that each lane gives to one 16×16 MFMA.
pub fn mfma_words(operand: Type) -> usize {
    if operand == Type::F32 { 1 } else { 2 }
}

/// `sums` plus a 16×16 product.
pub fn mfma<'k>(operand: Type, a: &[Val<'k>], b: &[Val<'k>], sums: Val<'k>) -> Val<'k> {
    let k = sums.k;
    let (name, ty) = match operand {
        Type::F16 => ("__builtin_amdgcn_mfma_f32_16x16x16f16", Scalar::F16.times(4)),
        Type::Bf16 => ("__builtin_amdgcn_mfma_f32_16x16x16bf16_1k", Scalar::I16.times(4)),
        _ => ("__builtin_amdgcn_mfma_f32_16x16x4f32", Scalar::F32.into()),
    };
    let [a, b] = [a, b].map(|words| k.vector(words).bits_as(ty));
    k.builtin(name, Scalar::F32.times(4), &[a, b, sums, k.u32(0), k.u32(0), k.u32(0)])
}
