//! The vector integer instructions. A name that ends in ` clamp` is the instruction with that modifier.

use super::{Op, ones, op1, op2, op3, sign_extend};

#[inline(always)]
fn u24(value: u32) -> u64 {
    (value & 0xff_ffff).into()
}

#[inline(always)]
fn i24(value: u32) -> i64 {
    sign_extend(value.into(), 24)
}

#[inline(always)]
fn joined(high: u32, low: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

/// One byte of the result of `v_perm_b32`.
#[inline(always)]
fn permuted(bytes: u64, selector: u8) -> u8 {
    match selector {
        0..8 => (bytes >> (8 * selector)) as u8,
        8..12 => (bytes >> (16 * (selector - 8) + 15) & 1) as u8 * 0xff,
        12 => 0,
        _ => 0xff,
    }
}

#[inline(always)]
fn dot4(a: u32, b: u32, sum: i32) -> i32 {
    let byte = |word: u32, at: u32| i32::from((word >> (8 * at)) as i8);
    sum.wrapping_add(
        byte(a, 0) * byte(b, 0) + byte(a, 1) * byte(b, 1) + byte(a, 2) * byte(b, 2) + byte(a, 3) * byte(b, 3),
    )
}

/// `v_bitop3`: bit `4a + 2b + c` of `table` is the result for the bits a, b and c.
pub fn truth_table(table: u8, half: bool) -> Op {
    let compute = move |a: u32, b: u32, c: u32| {
        let side = |word: u32, wanted: u8| if wanted == 0 { !word } else { word };
        (0..8)
            .filter(|row| table >> row & 1 == 1)
            .fold(0, |all, row| all | side(a, row & 4) & side(b, row & 2) & side(c, row & 1))
    };
    if half { op3(move |a: u16, b: u16, c: u16| compute(a.into(), b.into(), c.into()) as u16) } else { op3(compute) }
}

/// The instructions that exist for both 16 and 32 bits.
macro_rules! sized {
    ($name:expr, $unsigned:ty, $signed:ty) => {
        match $name {
            ("mov", "b") => op1(|a: $unsigned| a),
            ("not", "b") => op1(|a: $unsigned| !a),
            ("and", "b") => op2(|a: $unsigned, b: $unsigned| a & b),
            ("or", "b") => op2(|a: $unsigned, b: $unsigned| a | b),
            ("xor", "b") => op2(|a: $unsigned, b: $unsigned| a ^ b),
            ("cndmask", "b") => op3(|a: $unsigned, b: $unsigned, second: bool| if second { b } else { a }),
            ("lshlrev", "b") => op2(|by: $unsigned, a: $unsigned| a.wrapping_shl(by.into())),
            ("lshrrev", "b") => op2(|by: $unsigned, a: $unsigned| a.wrapping_shr(by.into())),
            ("ashrrev", "i") => op2(|by: $unsigned, a: $signed| a.wrapping_shr(by.into())),
            ("add", "u" | "i") => op2(<$unsigned>::wrapping_add),
            ("sub", "u" | "i") => op2(<$unsigned>::wrapping_sub),
            ("subrev", "u") => op2(|a: $unsigned, b: $unsigned| b.wrapping_sub(a)),
            ("mul_lo", "u") => op2(<$unsigned>::wrapping_mul),
            ("min", "u") => op2(<$unsigned>::min),
            ("max", "u") => op2(<$unsigned>::max),
            ("min", "i") => op2(<$signed>::min),
            ("max", "i") => op2(<$signed>::max),
            _ => return None,
        }
    };
}

/// The instructions that choose among three numbers.
macro_rules! ranked {
    ($name:expr, $type:ty) => {
        match $name {
            "min3" => op3(|a: $type, b: $type, c: $type| a.min(b).min(c)),
            "max3" => op3(|a: $type, b: $type, c: $type| a.max(b).max(c)),
            "med3" => op3(|a: $type, b: $type, c: $type| c.clamp(a.min(b), a.max(b))),
            "minmax" => op3(|a: $type, b: $type, c: $type| a.min(b).max(c)),
            "maxmin" => op3(|a: $type, b: $type, c: $type| a.max(b).min(c)),
            _ => return None,
        }
    };
}

pub fn find(name: &str) -> Option<Op> {
    Some(match name {
        "accvgpr_read_b32" | "accvgpr_write_b32" | "accvgpr_mov_b32" => return find("mov_b32"),
        "mov_b64" => op1(|a: u64| a),
        "add_co_u32" => op2(u32::overflowing_add),
        "sub_co_u32" => op2(u32::overflowing_sub),
        "subrev_co_u32" => op2(|a: u32, b: u32| b.overflowing_sub(a)),
        "addc_co_u32" => op3(u32::carrying_add),
        "subb_co_u32" => op3(u32::borrowing_sub),
        "subbrev_co_u32" => op3(|a: u32, b: u32, borrow| b.borrowing_sub(a, borrow)),
        "add_u32 clamp" => op2(u32::saturating_add),
        "sub_u32 clamp" => op2(u32::saturating_sub),
        "sub_co_u32 clamp" => op2(|a: u32, b: u32| (a.saturating_sub(b), a < b)),
        "add3_u32" => op3(|a: u32, b: u32, c: u32| a.wrapping_add(b).wrapping_add(c)),
        "xad_u32" => op3(|a: u32, b: u32, c: u32| (a ^ b).wrapping_add(c)),
        "add_lshl_u32" => op3(|a: u32, b: u32, by: u32| a.wrapping_add(b).wrapping_shl(by)),
        "lshl_add_u32" => op3(|a: u32, by: u32, c: u32| a.wrapping_shl(by).wrapping_add(c)),
        "lshl_add_u64" => op3(|a: u64, by: u32, c: u64| (a << (by & 7)).wrapping_add(c)),
        "mul_hi_u32" => op2(|a: u32, b: u32| ((u64::from(a) * u64::from(b)) >> 32) as u32),
        "mul_hi_i32" => op2(|a: i32, b: i32| ((i64::from(a) * i64::from(b)) >> 32) as i32),
        "mul_u32_u24" => op2(|a, b| (u24(a) * u24(b)) as u32),
        "mul_i32_i24" => op2(|a, b| (i24(a) * i24(b)) as u32),
        "mul_hi_u32_u24" => op2(|a, b| ((u24(a) * u24(b)) >> 32) as u32),
        "mul_hi_i32_i24" => op2(|a, b| ((i24(a) * i24(b)) >> 32) as u32),
        "mad_u32_u24" => op3(|a, b, c: u32| c.wrapping_add((u24(a) * u24(b)) as u32)),
        "mad_i32_i24" => op3(|a, b, c: u32| c.wrapping_add((i24(a) * i24(b)) as u32)),
        "mad_u16" | "mad_i16" | "mad_legacy_u16" => op3(|a: u16, b: u16, c: u16| a.wrapping_mul(b).wrapping_add(c)),
        "mad_u32_u16" => op3(|a: u16, b: u16, c: u32| c.wrapping_add(u32::from(a) * u32::from(b))),
        "mad_i32_i16" => op3(|a: i16, b: i16, c: i32| c.wrapping_add(i32::from(a) * i32::from(b))),
        "mad_u64_u32" => op3(|a: u32, b: u32, c: u64| c.overflowing_add(u64::from(a) * u64::from(b))),
        "mad_i64_i32" => op3(|a: i32, b: i32, c: i64| c.overflowing_add(i64::from(a) * i64::from(b))),
        "dot4_i32_i8" | "dot4c_i32_i8" => op3(dot4),
        "lshlrev_b64" => op2(|by: u32, a: u64| a.wrapping_shl(by)),
        "lshrrev_b64" => op2(|by: u32, a: u64| a.wrapping_shr(by)),
        "ashrrev_i64" => op2(|by: u32, a: i64| a.wrapping_shr(by)),
        "xnor_b32" => op2(|a: u32, b: u32| !(a ^ b)),
        "or3_b32" => op3(|a: u32, b: u32, c: u32| a | b | c),
        "xor3_b32" => op3(|a: u32, b: u32, c: u32| a ^ b ^ c),
        "and_or_b32" => op3(|a: u32, b: u32, c: u32| a & b | c),
        "lshl_or_b32" => op3(|a: u32, by: u32, c: u32| a.wrapping_shl(by) | c),
        "bfi_b32" => op3(|mask: u32, a: u32, b: u32| mask & a | !mask & b),
        "bfm_b32" => op2(|bits: u32, by: u32| (ones(bits & 31) as u32).wrapping_shl(by)),
        "bfe_u32" => op3(|a: u32, by: u32, bits: u32| a.wrapping_shr(by) & ones(bits & 31) as u32),
        "bfe_i32" => op3(|a: i32, by: u32, bits: u32| sign_extend(a.wrapping_shr(by) as u64, bits & 31) as i32),
        "bfrev_b32" => op1(u32::reverse_bits),
        "bcnt_u32_b32" => op2(|a: u32, b: u32| b.wrapping_add(a.count_ones())),
        "ffbh_u32" | "clz_i32_u32" => return super::scalar::find("flbit_i32_b32"),
        "ffbl_b32" | "ctz_i32_b32" => return super::scalar::find("ff1_i32_b32"),
        "alignbit_b32" => op3(|a, b, by: u32| (joined(a, b) >> (by & 31)) as u32),
        "alignbyte_b32" => op3(|a, b, by: u32| (joined(a, b) >> (8 * (by & 3))) as u32),
        "perm_b32" => {
            op3(|a, b, picks: u32| u32::from_le_bytes(picks.to_le_bytes().map(|pick| permuted(joined(a, b), pick))))
        }
        "cvt_u32_u16" => op1(|a: u16| u32::from(a)),
        "cvt_i32_i16" => op1(|a: i16| i32::from(a)),
        _ => {
            let (stem, format) = name.rsplit_once('_')?;
            let three = stem.ends_with('3') || stem.len() == 6 && stem.contains("min");
            match format.split_at_checked(1)? {
                ("u", "32") if three => ranked!(stem, u32),
                ("i", "32") if three => ranked!(stem, i32),
                (class, "16") => sized!((stem, class), u16, i16),
                (class, "32") => sized!((stem, class), u32, i32),
                _ => return None,
            }
        }
    })
}
