//! Arithmetic in an accumulator's type, and the conversions between that and stored elements.

use static_gemm_core::Type;

use crate::builder::{Builder, Scalar, Val, Var};
use crate::bytes::Bytes;

/// An f32, f64, c32, c64 or i32. The last is held unsigned, so that it wraps.
///
/// Its parts may be vectors, and the left factor of a product is spread over the lanes of the right one.
#[derive(Clone, Copy)]
pub struct Number<'k> {
    pub re: Val<'k>,
    pub im: Option<Val<'k>>,
}

impl<'k> From<Val<'k>> for Number<'k> {
    fn from(re: Val<'k>) -> Self {
        Self { re, im: None }
    }
}

/// The type of each part of the numbers that this type is summed in.
pub fn part_type(ty: Type) -> Scalar {
    match ty.accumulator() {
        Type::F64 | Type::C64 => Scalar::F64,
        Type::I32 => Scalar::U32,
        _ => Scalar::F32,
    }
}

/// Numbers as a flat list of their parts, which is what branches and variables hold.
pub fn parts<'k>(numbers: &[Number<'k>]) -> Vec<Val<'k>> {
    numbers.iter().flat_map(|number| [Some(number.re), number.im]).flatten().collect()
}

/// The inverse of [`parts`].
pub fn from_parts<'k>(ty: Type, parts: &[Val<'k>]) -> Vec<Number<'k>> {
    parts
        .chunks(1 + usize::from(ty.is_complex()))
        .map(|parts| Number { re: parts[0], im: parts.get(1).copied() })
        .collect()
}

impl<'k> Number<'k> {
    pub fn zero(k: &'k Builder, ty: Type) -> Self {
        let zero = k.constant(part_type(ty), 0);
        Self { re: zero, im: ty.is_complex().then_some(zero) }
    }

    pub fn plus(self, other: Self) -> Self {
        Self { re: self.re + other.re, im: self.im.zip(other.im).map(|(left, right)| left + right) }
    }

    /// The number whose parts are made from these.
    pub fn map(self, mut part: impl FnMut(Val<'k>) -> Val<'k>) -> Self {
        Self { re: part(self.re), im: self.im.map(part) }
    }

    pub fn times(self, other: Self) -> Self {
        let Self { re, im } = self.map(|part| part.spread_like(other.re));
        match im.zip(other.im) {
            Some((im, other_im)) => {
                Self { re: (-im).mul_add(other_im, re * other.re), im: Some(im.mul_add(other.re, re * other_im)) }
            }
            None => (re * other.re).into(),
        }
    }

    /// `self * factor + sum`.
    pub fn mul_add(self, factor: Self, sum: Self) -> Self {
        let left = self.map(|part| part.spread_like(factor.re));
        let re = left.re.mul_add(factor.re, sum.re);
        match (left.im, factor.im, sum.im) {
            (Some(im), Some(factor_im), Some(sum_im)) => Self {
                re: (-im).mul_add(factor_im, re),
                im: Some(im.mul_add(factor.re, left.re.mul_add(factor_im, sum_im))),
            },
            _ => re.into(),
        }
    }

    pub fn conjugate_if(self, condition: Val<'k>) -> Self {
        Self { im: self.im.map(|im| im.negate_if(condition)), ..self }
    }
}

/// Numbers that a loop updates.
pub struct Sums<'k> {
    ty: Type,
    /// With `n` of these, each holds every `n`th part.
    parts: Vec<Var<'k>>,
}

impl<'k> Sums<'k> {
    pub fn zeros(k: &'k Builder, ty: Type, count: usize) -> Self {
        Self { ty, parts: parts(&vec![Number::zero(k, ty); count]).into_iter().map(|zero| k.var(zero)).collect() }
    }

    /// The same, held as a vector of real parts and one of imaginary parts. That is how AMD's matrix instructions
    /// take them, and in any other form the compiler copies them at each pass of the loop.
    pub fn zero_vectors(k: &'k Builder, ty: Type, count: usize) -> Self {
        Self {
            ty,
            parts: parts(&[Number::zero(k, ty)]).into_iter().map(|zero| k.var(k.vector(&vec![zero; count]))).collect(),
        }
    }

    pub fn get(&self) -> Vec<Number<'k>> {
        let lanes: Vec<_> = self.parts.iter().map(|part| part.get().lanes()).collect();
        let parts: Vec<_> = (0..lanes[0].len()).flat_map(|lane| lanes.iter().map(move |part| part[lane])).collect();
        from_parts(self.ty, &parts)
    }

    pub fn set(&self, numbers: &[Number<'k>]) {
        let parts = parts(numbers);
        for (first, var) in self.parts.iter().enumerate() {
            var.set(parts[0].k.vector(&parts[first..].iter().copied().step_by(self.parts.len()).collect::<Vec<_>>()));
        }
    }
}

/// The exact value of each element.
pub fn decode<'k>(ty: Type, bytes: &Bytes<'k>) -> Vec<Number<'k>> {
    let part_bytes = ty.bytes() / (1 + u32::from(ty.is_complex()));
    let parts: Vec<_> = bytes.chunks(part_bytes).map(|part| decode_part(ty, &part.words())).collect();
    from_parts(ty, &parts)
}

fn decode_part<'k>(ty: Type, words: &[Val<'k>]) -> Val<'k> {
    let (k, bits) = (words[0].k, words[0]);
    // The fields go to the bottom of an f32's, and a power of two makes up the bias. Subnormals come out right too.
    let byte = |mantissa_bits: u32, bias: i32, is_nan: Val<'k>| {
        if k.is_opencl() {
            // An OpenCL device may flush subnormals, so none may arise on the way.
            let fields = bits & 0x7f;
            let normal = ((fields << (23 - mantissa_bits)) + ((127 - bias as u32) << 23)).bits_as(Scalar::F32);
            let tiny = fields.to(Scalar::F32) * 2f64.powi(1 - bias - mantissa_bits as i32);
            let value = fields.below(1 << mantissa_bits).pick(tiny, normal).negate_if(bits.has(0x80));
            return (!is_nan).pick(value, f64::NAN);
        }
        let unscaled = (((bits & 0x80) << 24) | ((bits & 0x7f) << (23 - mantissa_bits))).bits_as(Scalar::F32);
        (!is_nan).pick(unscaled * 2f64.powi(127 - bias), f64::NAN)
    };
    match ty {
        Type::F32 | Type::C32 | Type::F64 | Type::C64 => k.vector(words).bits_as(part_type(ty)),
        Type::F16 => bits.widen_f16(),
        Type::Bf16 => (bits << 16).bits_as(Scalar::F32),
        Type::I32 => bits,
        Type::I8 => ((bits << 24).to(Scalar::I32) >> 24).narrow(),
        Type::F8E5M2 => (bits << 8).widen_f16(),
        Type::F8E4M3 => byte(3, 7, (bits & 0x7f).equals(0x7f)),
        Type::F8E4M3Fnuz => byte(3, 8, bits.equals(0x80)),
        Type::F8E5M2Fnuz => byte(2, 16, bits.equals(0x80)),
    }
}

/// The numbers as elements of an accumulator's type or of a 16-bit one, rounded to nearest even.
pub fn encode<'k>(ty: Type, numbers: &[Number<'k>]) -> Bytes<'k> {
    let parts = parts(numbers);
    let words: Vec<_> = match ty {
        Type::F16 => parts.chunks(2).map(|pair| pair[0].f16_pair(pair[pair.len() - 1])).collect(),
        Type::Bf16 => parts.chunks(2).map(|pair| pair[0].bf16_pair(pair[pair.len() - 1])).collect(),
        Type::F64 | Type::C64 => parts.iter().flat_map(|part| part.bits_as(Scalar::U32.times(2)).lanes()).collect(),
        _ => parts.iter().map(|part| part.bits_as(Scalar::U32)).collect(),
    };
    Bytes::from_words(&words).slice(0, numbers.len() as u32 * ty.bytes())
}
