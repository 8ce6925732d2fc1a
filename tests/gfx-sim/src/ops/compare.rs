//! Comparisons, scalar and vector.

use std::num::FpCategory;

use super::{Half, Op, Value, op2};

const LESS: u8 = 1;
const EQUAL: u8 = 2;
const GREATER: u8 = 4;
const UNORDERED: u8 = 8;

pub fn find(name: &str) -> Option<Op> {
    let (predicate, format) = name.strip_prefix("cmp_")?.split_once('_')?;
    let holds = match (predicate, format) {
        ("class", "f32") => return Some(op2(|a: f32, set: u32| in_class(a.classify(), a.is_sign_negative(), set))),
        ("class", "f64") => return Some(op2(|a: f64, set: u32| in_class(a.classify(), a.is_sign_negative(), set))),
        ("ne", _) => LESS | GREATER,
        ("u", _) => UNORDERED,
        _ => ordered(predicate).or_else(|| Some(!ordered(predicate.strip_prefix('n')?)?))?,
    };
    Some(match format {
        "u16" => compare::<u16>(holds),
        "i16" => compare::<i16>(holds),
        "u32" => compare::<u32>(holds),
        "i32" => compare::<i32>(holds),
        "u64" => compare::<u64>(holds),
        "i64" => compare::<i64>(holds),
        "f16" => compare::<Half>(holds),
        "f32" => compare::<f32>(holds),
        "f64" => compare::<f64>(holds),
        _ => return None,
    })
}

/// The relations under which a predicate holds. Their bits are its place in this list.
fn ordered(predicate: &str) -> Option<u8> {
    ["f", "lt", "eq", "le", "gt", "lg", "ge", "o"].iter().position(|&known| known == predicate).map(|bits| bits as u8)
}

fn compare<T: Value + PartialOrd>(holds: u8) -> Op {
    op2(move |a: T, b: T| {
        let relation = (u8::from(a < b) * LESS) | (u8::from(a == b) * EQUAL) | (u8::from(a > b) * GREATER);
        holds & if relation == 0 { UNORDERED } else { relation } != 0
    })
}

/// The set's bits are the two NaNs, then the classes from negative infinity to positive infinity.
fn in_class(category: FpCategory, negative: bool, set: u32) -> bool {
    let rank = match category {
        FpCategory::Nan => return set & 2 != 0,
        FpCategory::Zero => 0,
        FpCategory::Subnormal => 1,
        FpCategory::Normal => 2,
        FpCategory::Infinite => 3,
    };
    set >> if negative { 5 - rank } else { 6 + rank } & 1 != 0
}
