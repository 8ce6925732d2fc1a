//! The floating-point instructions, scalar and vector.

use super::{Half, Op, op1, op2, op3};
use crate::Isa;
use crate::float::{F8, from_bf16, from_f16, to_bf16};

#[inline(always)]
fn dot2(widen: impl Fn(u32) -> f32, a: u32, b: u32, sum: f32) -> f32 {
    widen(a >> 16).mul_add(widen(b >> 16), widen(a).mul_add(widen(b), sum))
}

/// The instructions that exist for both f32 and f64.
macro_rules! arithmetic {
    ($name:expr, $type:ty) => {
        match $name {
            "add" => op2(|a: $type, b: $type| a + b),
            "sub" => op2(|a: $type, b: $type| a - b),
            "subrev" => op2(|a: $type, b: $type| b - a),
            "mul" => op2(|a: $type, b: $type| a * b),
            "fma" | "fmac" | "fmaak" | "fmamk" => op3(<$type>::mul_add),
            "mad" | "mac" | "madak" | "madmk" => op3(|a: $type, b: $type, c: $type| a * b + c),
            "min" => op2(<$type>::min),
            "max" => op2(<$type>::max),
            "minimum" => op2(|a: $type, b: $type| if a.is_nan() || a < b { a } else { b }),
            "maximum" => op2(|a: $type, b: $type| if a.is_nan() || a > b { a } else { b }),
            "trunc" => op1(<$type>::trunc),
            "floor" => op1(<$type>::floor),
            "ceil" => op1(<$type>::ceil),
            "rndne" => op1(<$type>::round_ties_even),
            "rcp" | "rcp_iflag" | "s_rcp" => op1(<$type>::recip),
            "sqrt" => op1(<$type>::sqrt),
            "exp" | "s_exp" => op1(<$type>::exp2),
            "log" => op1(<$type>::log2),
            // Two steps, since the power of two may be out of range when the result is not.
            "ldexp" => op2(|a: $type, by: i32| a * <$type>::powi(2.0, by / 2) * <$type>::powi(2.0, by - by / 2)),
            // Hardware scales extreme operands so that the Newton steps between these three stay in range. Here
            // nothing is scaled, and the last instruction divides such operands afresh.
            "div_scale" => op3(|a: $type, _: $type, _: $type| (a, false)),
            "div_fmas" => op3(<$type>::mul_add),
            "div_fixup" => op3(|quotient: $type, below: $type, above: $type| {
                let moderate = |value: $type| (1e-12..1e12).contains(&value.abs());
                if moderate(above) && moderate(below) { quotient } else { above / below }
            }),
            _ => return None,
        }
    };
}

pub fn find(name: &str, isa: Isa) -> Option<Op> {
    Some(match name {
        "cvt_f32_u32" => op1(|a: u32| a as f32),
        "cvt_f32_i32" => op1(|a: i32| a as f32),
        "cvt_u32_f32" => op1(|a: f32| a as u32),
        "cvt_i32_f32" => op1(|a: f32| a as i32),
        "cvt_f64_u32" => op1(|a: u32| f64::from(a)),
        "cvt_f64_i32" => op1(|a: i32| f64::from(a)),
        "cvt_u32_f64" => op1(|a: f64| a as u32),
        "cvt_i32_f64" => op1(|a: f64| a as i32),
        "cvt_f64_f32" => op1(|a: f32| f64::from(a)),
        "cvt_f32_f64" => op1(|a: f64| a as f32),
        "cvt_f32_f16" => op1(|Half(a)| a),
        "cvt_hi_f32_f16" => op1(|a: u32| from_f16(a >> 16)),
        "cvt_f16_f32" => op1(Half),
        "cvt_f16_u16" => op1(|a: u16| Half(a.into())),
        "cvt_f16_i16" => op1(|a: i16| Half(a.into())),
        "cvt_f32_bf16" => op1(|a: u16| from_bf16(a.into())),
        "cvt_pk_f16_f32" => op2(|a: f32, b: f32| crate::float::to_f16(a) | crate::float::to_f16(b) << 16),
        "cvt_pk_bf16_f32" => op2(|a: f32, b: f32| to_bf16(a) | to_bf16(b) << 16),
        "cvt_f32_ubyte0" | "cvt_f32_ubyte1" | "cvt_f32_ubyte2" | "cvt_f32_ubyte3" => {
            let shift = 8 * (name.as_bytes()[13] - b'0');
            op1(move |a: u32| f32::from((a >> shift) as u8))
        }
        "cvt_f32_fp8" | "cvt_f32_bf8" => {
            let format = F8::named(&name[8..], isa.fnuz())?;
            op1(move |a: u32| format.widen(a))
        }
        "cvt_pk_f32_fp8" | "cvt_pk_f32_bf8" => {
            let format = F8::named(&name[11..], isa.fnuz())?;
            let widen = move |byte: u16| u64::from(format.widen(byte.into()).to_bits());
            op1(move |a: u16| widen(a) | widen(a >> 8) << 32)
        }
        "pack_b32_f16" => op2(|a: u16, b: u16| u32::from(a) | u32::from(b) << 16),
        "dot2_f32_f16" | "dot2c_f32_f16" | "dot2acc_f32_f16" => op3(|a, b, sum| dot2(from_f16, a, b, sum)),
        "dot2_f32_bf16" | "dot2c_f32_bf16" | "dot2acc_f32_bf16" => op3(|a, b, sum| dot2(from_bf16, a, b, sum)),
        "add_f16" => op2(|Half(a), Half(b)| Half(a + b)),
        "sub_f16" => op2(|Half(a), Half(b)| Half(a - b)),
        "mul_f16" => op2(|Half(a), Half(b)| Half(a * b)),
        "min_f16" => op2(|Half(a), Half(b)| Half(a.min(b))),
        "max_f16" => op2(|Half(a), Half(b)| Half(a.max(b))),
        "fma_f16" | "fmac_f16" => op3(|Half(a), Half(b), Half(c)| Half(a.mul_add(b, c))),
        "fma_mix_f32" => return find("fma_f32", isa),
        "mad_mix_f32" => return find("mad_f32", isa),
        "fma_mixlo_f16" | "fma_mixhi_f16" => op3(|a: f32, b: f32, c: f32| Half(a.mul_add(b, c))),
        "mad_mixlo_f16" | "mad_mixhi_f16" => op3(|a: f32, b: f32, c: f32| Half(a * b + c)),
        "med3_f32" => op3(|a: f32, b: f32, c: f32| a.min(b).max(a.max(b).min(c))),
        "minmax_f32" => op3(|a: f32, b: f32, c: f32| a.min(b).max(c)),
        "maxmin_f32" => op3(|a: f32, b: f32, c: f32| a.max(b).min(c)),
        _ => match name.rsplit_once('_')? {
            (stem, "f32") => arithmetic!(stem, f32),
            (stem, "f64") => arithmetic!(stem, f64),
            _ => return None,
        },
    })
}
