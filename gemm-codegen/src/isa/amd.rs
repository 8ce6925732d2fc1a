//! AMD's multiply, dot-product and matrix instructions.

use static_gemm_core::{MatrixUnit, Target, Type};

use crate::builder::{Scalar, Ty, Val};

/// `sum` plus the product of two `f32`, or of two words that hold an `i8` each, as fast as the chip can.
pub fn multiply_add<'k>(a: Val<'k>, b: Val<'k>, sum: Val<'k>) -> Val<'k> {
    match sum.scalar() {
        // The 24-bit multiplier is four times as fast. Left to itself, the compiler splits it and regroups the sums.
        Scalar::U32 => sum.k.pure_assembly("v_mad_i32_i24 %0, %1, %2, %3", &[Scalar::U32], &[a, b, sum])[0],
        // gfx803 fuses at a quarter of its rate, and its unfused `v_mac_f32` flushes subnormals.
        Scalar::F32 if sum.k.chip.target == Target::Gfx(0x803) => a * b + sum,
        _ => a.mul_add(b, sum),
    }
}

/// `sum` plus the dot product of two words of f16 or of i8.
pub fn dot<'k>(operand: Type, a: Val<'k>, b: Val<'k>, sum: Val<'k>) -> Val<'k> {
    let k = sum.k;
    let (signed, clamp) = (k.bool(true), k.bool(false));
    if operand == Type::F16 {
        let [a, b] = [a, b].map(|word| word.bits_as(Scalar::F16.times(2)));
        k.builtin("__builtin_amdgcn_fdot2", Scalar::F32, &[a, b, sum, clamp])
    } else if matches!(k.chip.matrix, MatrixUnit::Rdna3 | MatrixUnit::Rdna4) {
        k.builtin("__builtin_amdgcn_sudot4", Scalar::U32, &[signed, a, signed, b, sum, clamp])
    } else {
        k.builtin("__builtin_amdgcn_sdot4", Scalar::U32, &[a, b, sum, clamp])
    }
}

/// An MFMA or WMMA instruction whose result is 16×16.
#[derive(Clone, Copy)]
pub struct MatrixInstruction {
    builtin: &'static str,
    /// What each lane gives it of A, and of B.
    input: Ty,
    /// The words in that.
    pub words: usize,
}

impl MatrixInstruction {
    /// The deepest one for a type, or for the parts of a complex one.
    pub fn of(unit: MatrixUnit, operand: Type) -> Self {
        use MatrixUnit::{Cdna1, Cdna2, Cdna4, Rdna3, Rdna4};
        use Scalar::{Bf16, F16, F32, F64, I16, I32, U64};
        let (builtin, scalar, words) = match (operand, unit) {
            (Type::F16, Rdna3) => ("__builtin_amdgcn_wmma_f32_16x16x16_f16_w32", F16, 8),
            (Type::F16, Rdna4) => ("__builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12", F16, 4),
            (Type::F16, Cdna4) => ("__builtin_amdgcn_mfma_f32_16x16x32_f16", F16, 4),
            (Type::F16, _) => ("__builtin_amdgcn_mfma_f32_16x16x16f16", F16, 2),
            (Type::Bf16, Rdna3) => ("__builtin_amdgcn_wmma_f32_16x16x16_bf16_w32", I16, 8),
            (Type::Bf16, Rdna4) => ("__builtin_amdgcn_wmma_f32_16x16x16_bf16_w32_gfx12", I16, 4),
            (Type::Bf16, Cdna1) => ("__builtin_amdgcn_mfma_f32_16x16x8bf16", I16, 1),
            (Type::Bf16, Cdna4) => ("__builtin_amdgcn_mfma_f32_16x16x32_bf16", Bf16, 4),
            (Type::Bf16, _) => ("__builtin_amdgcn_mfma_f32_16x16x16bf16_1k", I16, 2),
            (Type::I8, Rdna3) => ("__builtin_amdgcn_wmma_i32_16x16x16_iu8_w32", I32, 4),
            (Type::I8, Rdna4) => ("__builtin_amdgcn_wmma_i32_16x16x16_iu8_w32_gfx12", I32, 2),
            (Type::I8, Cdna1 | Cdna2) => ("__builtin_amdgcn_mfma_i32_16x16x16i8", I32, 1),
            (Type::I8, Cdna4) => ("__builtin_amdgcn_mfma_i32_16x16x64_i8", I32, 4),
            (Type::I8, _) => ("__builtin_amdgcn_mfma_i32_16x16x32_i8", U64, 2),
            (Type::F8E4M3, Rdna4) => ("__builtin_amdgcn_wmma_f32_16x16x16_fp8_fp8_w32_gfx12", I32, 2),
            (Type::F8E5M2, Rdna4) => ("__builtin_amdgcn_wmma_f32_16x16x16_bf8_bf8_w32_gfx12", I32, 2),
            (Type::F8E4M3 | Type::F8E4M3Fnuz, _) => ("__builtin_amdgcn_mfma_f32_16x16x32_fp8_fp8", U64, 2),
            (Type::F8E5M2 | Type::F8E5M2Fnuz, _) => ("__builtin_amdgcn_mfma_f32_16x16x32_bf8_bf8", U64, 2),
            (Type::F64 | Type::C64, _) => ("__builtin_amdgcn_mfma_f64_16x16x4f64", F64, 2),
            (Type::F32 | Type::C32 | Type::I32, _) => ("__builtin_amdgcn_mfma_f32_16x16x4f32", F32, 1),
        };
        let lanes = match scalar {
            F16 | Bf16 | I16 => 2 * words,
            F64 | U64 => words / 2,
            _ => words,
        };
        Self { builtin, input: scalar.times(lanes), words: words as usize }
    }

    /// `sums` plus the product. `a` and `b` may have any type of the right size.
    pub fn multiply<'k>(self, a: Val<'k>, b: Val<'k>, sums: &[Val<'k>]) -> Vec<Val<'k>> {
        let (k, part, count) = (a.k, sums[0].scalar(), sums.len() as u32);
        let ty = if part == Scalar::U32 { Scalar::I32 } else { part }.times(count);
        let (a, b, sums) = (a.bits_as(self.input), b.bits_as(self.input), k.vector(sums).bits_as(ty));
        let (signed, clamp, no_broadcast) = (k.bool(true), k.bool(false), k.u32(0));
        let arguments: &[Val<'k>] = match k.chip.matrix {
            MatrixUnit::Rdna3 | MatrixUnit::Rdna4 if part == Scalar::U32 => &[signed, a, signed, b, sums, clamp],
            MatrixUnit::Rdna3 | MatrixUnit::Rdna4 => &[a, b, sums],
            _ => &[a, b, sums, no_broadcast, no_broadcast, no_broadcast],
        };
        k.builtin(self.builtin, ty, arguments).bits_as(part.times(count)).lanes()
    }
}
