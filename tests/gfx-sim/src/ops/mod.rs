//! What each arithmetic instruction computes for one lane. A closure's types give its operands' formats.

mod compare;
mod float;
mod integer;
mod scalar;

use std::sync::Arc;

use crate::Isa;
use crate::float::{from_f16, to_f16};
use crate::registers::Row;
use crate::simd::vectorised;

/// The operation of a scalar instruction, by its name without `s_`.
pub fn scalar(name: &str, isa: Isa) -> Option<Op> {
    compare::find(name).or_else(|| scalar::find(name)).or_else(|| float::find(name, isa))
}

/// The operation of a vector instruction, by its name without `v_`.
pub fn vector(name: &str, isa: Isa) -> Option<Op> {
    compare::find(name).or_else(|| integer::find(name)).or_else(|| float::find(name, isa))
}

pub use integer::truth_table;

/// The format of an operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// One bit: SCC, or a lane's bit of a mask.
    Flag,
    B16,
    B32,
    U64,
    I64,
    F16,
    F32,
    F64,
}

impl Kind {
    pub const fn bits(self) -> u32 {
        match self {
            Self::Flag => 1,
            Self::B16 | Self::F16 => 16,
            Self::B32 | Self::F32 => 32,
            Self::U64 | Self::I64 | Self::F64 => 64,
        }
    }
}

/// The low and high words of each source.
pub type Inputs<'a> = [[&'a Row; 2]; 3];

/// The low and high words of the result, then its flag.
pub type Outputs = [Row; 3];

type Run = dyn Fn(&Inputs<'_>, &mut Outputs, usize) + Send + Sync;

#[derive(Clone)]
pub struct Op {
    pub sources: Vec<Kind>,
    pub result: Option<Kind>,
    /// Whether it also gives a carry, a comparison or SCC.
    pub flag: bool,
    /// Computes the first so many lanes.
    pub run: Arc<Run>,
}

trait Value: Copy + 'static {
    const KIND: Kind;
    fn from_bits(bits: u64) -> Self;
    fn to_bits(self) -> u64;
}

/// An f16, held widened.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Half(f32);

macro_rules! values {
    ($($type:ty: $kind:ident, $from:expr, $to:expr;)*) => {$(
        impl Value for $type {
            const KIND: Kind = Kind::$kind;
            #[inline(always)]
            fn from_bits(bits: u64) -> Self {
                $from(bits)
            }
            #[inline(always)]
            fn to_bits(self) -> u64 {
                $to(self)
            }
        }
    )*};
}

values! {
    bool: Flag, |bits| bits as u32 != 0, u64::from;
    u16: B16, |bits| bits as u16, u64::from;
    i16: B16, |bits| bits as i16, |value| u64::from(value as u16);
    u32: B32, |bits| bits as u32, u64::from;
    i32: B32, |bits| bits as i32, |value| u64::from(value as u32);
    u64: U64, u64::from, u64::from;
    i64: I64, u64::cast_signed, i64::cast_unsigned;
    Half: F16, |bits| Half(from_f16(bits as u32)), |Half(value)| to_f16(value).into();
    f32: F32, |bits| f32::from_bits(bits as u32), |value| f32::to_bits(value).into();
    f64: F64, f64::from_bits, f64::to_bits;
}

/// What a closure returns: a value, a flag, or both.
trait Outcome {
    const RESULT: Option<Kind>;
    const FLAG: bool;
    fn split(self) -> (u64, bool);
}

impl<T: Value> Outcome for T {
    const RESULT: Option<Kind> = if Self::FLAG { None } else { Some(T::KIND) };
    const FLAG: bool = matches!(T::KIND, Kind::Flag);
    #[inline(always)]
    fn split(self) -> (u64, bool) {
        let bits = self.to_bits();
        (bits, bits != 0)
    }
}

impl<T: Value> Outcome for (T, bool) {
    const RESULT: Option<Kind> = Some(T::KIND);
    const FLAG: bool = true;
    #[inline(always)]
    fn split(self) -> (u64, bool) {
        (self.0.to_bits(), self.1)
    }
}

#[inline(always)]
fn lane_of<T: Value>([low, high]: [&Row; 2], lane: usize) -> T {
    T::from_bits(u64::from(low[lane]) | if T::KIND.bits() == 64 { u64::from(high[lane]) << 32 } else { 0 })
}

fn op3<A: Value, B: Value, C: Value, D: Outcome>(compute: impl Fn(A, B, C) -> D + Send + Sync + 'static) -> Op {
    let run = move |&[a, b, c]: &Inputs<'_>, [low, high, flags]: &mut Outputs, lanes: usize| {
        vectorised(
            #[inline(always)]
            || {
                for lane in 0..lanes.min(64) {
                    let (bits, flag) = compute(lane_of(a, lane), lane_of(b, lane), lane_of(c, lane)).split();
                    low[lane] = bits as u32;
                    if D::RESULT.is_some_and(|kind| kind.bits() == 64) {
                        high[lane] = (bits >> 32) as u32;
                    }
                    if D::FLAG {
                        flags[lane] = flag.into();
                    }
                }
            },
        );
    };
    Op { sources: vec![A::KIND, B::KIND, C::KIND], result: D::RESULT, flag: D::FLAG, run: Arc::new(run) }
}

fn op2<A: Value, B: Value, D: Outcome>(compute: impl Fn(A, B) -> D + Send + Sync + 'static) -> Op {
    Op { sources: vec![A::KIND, B::KIND], ..op3(move |a, b, _: u32| compute(a, b)) }
}

fn op1<A: Value, D: Outcome>(compute: impl Fn(A) -> D + Send + Sync + 'static) -> Op {
    Op { sources: vec![A::KIND], ..op2(move |a, _: u32| compute(a)) }
}

/// A mask of the low `bits`, which are fewer than 64.
#[inline(always)]
fn ones(bits: u32) -> u64 {
    (1 << bits) - 1
}

/// The low `bits` of `value` as a signed number.
#[inline(always)]
fn sign_extend(value: u64, bits: u32) -> i64 {
    if bits == 0 { 0 } else { (value << (64 - bits)) as i64 >> (64 - bits) }
}
