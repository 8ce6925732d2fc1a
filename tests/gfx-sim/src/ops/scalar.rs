//! The scalar integer instructions. A returned flag is SCC.

use super::{Op, Value, ones, op1, op2, op3, sign_extend};

/// Most logic sets SCC to whether its result is not zero.
#[inline(always)]
fn tested<T: Value>(value: T) -> (T, bool) {
    (value, value.to_bits() != 0)
}

/// The instructions that exist for both 32 and 64 bits.
macro_rules! bitwise {
    ($name:expr, $type:ty) => {
        match $name {
            "mov" => op1(|a: $type| a),
            "cmov" => op3(|a: $type, old: $type, scc: bool| if scc { a } else { old }),
            "cselect" => op3(|a: $type, b: $type, scc: bool| if scc { a } else { b }),
            "not" => op1(|a: $type| tested(!a)),
            "brev" => op1(<$type>::reverse_bits),
            "and" => op2(|a: $type, b: $type| tested(a & b)),
            "or" => op2(|a: $type, b: $type| tested(a | b)),
            "xor" => op2(|a: $type, b: $type| tested(a ^ b)),
            "nand" => op2(|a: $type, b: $type| tested(!(a & b))),
            "nor" => op2(|a: $type, b: $type| tested(!(a | b))),
            "xnor" => op2(|a: $type, b: $type| tested(!(a ^ b))),
            "andn2" => op2(|a: $type, b: $type| tested(a & !b)),
            "orn2" => op2(|a: $type, b: $type| tested(a | !b)),
            "lshl" => op2(|a: $type, by: u32| tested(a.wrapping_shl(by))),
            "lshr" => op2(|a: $type, by: u32| tested(a.wrapping_shr(by))),
            "bitcmp0" => op2(|a: $type, bit: u32| a.wrapping_shr(bit) & 1 == 0),
            "bitcmp1" => op2(|a: $type, bit: u32| a.wrapping_shr(bit) & 1 == 1),
            "bitset0" => op2(|bit: u32, old: $type| old & !<$type>::wrapping_shl(1, bit)),
            "bitset1" => op2(|bit: u32, old: $type| old | <$type>::wrapping_shl(1, bit)),
            "bfm" => op2(|bits: u32, by: u32| (<$type>::wrapping_shl(1, bits) - 1).wrapping_shl(by)),
            "bcnt1_i32" => op1(|a: $type| tested(a.count_ones())),
            "ff1_i32" | "ctz_i32" => op1(|a: $type| if a == 0 { !0 } else { a.trailing_zeros() }),
            "flbit_i32" => op1(|a: $type| if a == 0 { !0 } else { a.leading_zeros() }),
            _ => return None,
        }
    };
}

/// The width of the field that `s_bfe` takes.
fn width(field: u32) -> u32 {
    (field >> 16 & 0x7f).min(63)
}

pub fn find(name: &str) -> Option<Op> {
    Some(match name {
        "movk_i32" | "sext_i32_i16" => op1(|a: i16| i32::from(a)),
        "sext_i32_i8" => op1(|a: i32| i32::from(a as i8)),
        "add_u32" => op2(u32::overflowing_add),
        "sub_u32" => op2(u32::overflowing_sub),
        "add_i32" => op2(i32::overflowing_add),
        "sub_i32" => op2(i32::overflowing_sub),
        "addk_i32" => op2(|k: i16, old: i32| old.overflowing_add(k.into())),
        "mulk_i32" => op2(|k: i16, old: i32| old.wrapping_mul(k.into())),
        "addc_u32" => op3(u32::carrying_add),
        "subb_u32" => op3(u32::borrowing_sub),
        "add_u64" => op2(u64::wrapping_add),
        "sub_u64" => op2(u64::wrapping_sub),
        "mul_u64" => op2(u64::wrapping_mul),
        "mul_i32" => op2(u32::wrapping_mul),
        "mul_hi_u32" | "mul_hi_i32" => return super::integer::find(name),
        "abs_i32" => op1(|a: i32| tested(a.wrapping_abs())),
        "min_u32" => op2(|a: u32, b: u32| (a.min(b), a < b)),
        "min_i32" => op2(|a: i32, b: i32| (a.min(b), a < b)),
        "max_u32" => op2(|a: u32, b: u32| (a.max(b), a >= b)),
        "max_i32" => op2(|a: i32, b: i32| (a.max(b), a >= b)),
        "ashr_i32" => op2(|a: i32, by: u32| tested(a.wrapping_shr(by))),
        "ashr_i64" => op2(|a: i64, by: u32| tested(a.wrapping_shr(by))),
        "bfe_u32" => op2(|a: u32, field: u32| tested(a.wrapping_shr(field) & ones(width(field)) as u32)),
        "bfe_i32" => op2(|a: i32, field: u32| tested(sign_extend(a.wrapping_shr(field) as u64, width(field)) as i32)),
        "bfe_u64" => op2(|a: u64, field: u32| tested(a.wrapping_shr(field) & ones(width(field)))),
        "bfe_i64" => op2(|a: i64, field: u32| tested(sign_extend(a.wrapping_shr(field) as u64, width(field)))),
        "lshl1_add_u32" | "lshl2_add_u32" | "lshl3_add_u32" | "lshl4_add_u32" => {
            let by = name.as_bytes()[4] - b'0';
            op2(move |a: u32, b: u32| {
                let sum = (u64::from(a) << by) + u64::from(b);
                (sum as u32, sum >> 32 != 0)
            })
        }
        "pack_ll_b32_b16" => op2(|a: u32, b: u32| a & 0xffff | b << 16),
        "pack_lh_b32_b16" => op2(|a: u32, b: u32| a & 0xffff | b & !0xffff),
        "pack_hl_b32_b16" => op2(|a: u32, b: u32| a >> 16 | b << 16),
        "pack_hh_b32_b16" => op2(|a: u32, b: u32| a >> 16 | b & !0xffff),
        "clz_i32_u32" => return find("flbit_i32_b32"),
        "clz_i32_u64" => return find("flbit_i32_b64"),
        _ => match name.rsplit_once('_')? {
            (stem, "b32") => bitwise!(stem, u32),
            (stem, "b64") => bitwise!(stem, u64),
            _ => return None,
        },
    })
}
