//! Named values, which every format is lowered to, and the one place that makes a shape of them.

use std::borrow::Cow;
use std::collections::BTreeMap;

use static_gemm_core::{Activation, Op, Precision, Type};

use super::Shape;

/// Why a line gives no shape.
#[derive(Debug)]
pub enum Refusal {
    /// It is well formed, and not something to time.
    Unsupported(Cow<'static, str>),
    Malformed(String),
}

impl Refusal {
    pub const NOT_A_GEMM: Self = Self::Unsupported(Cow::Borrowed("not a GEMM"));

    pub fn reason(&self) -> &str {
        match self {
            Self::Unsupported(reason) => reason,
            Self::Malformed(reason) => reason,
        }
    }
}

fn unsupported<T>(reason: String) -> Result<T, Refusal> {
    Err(Refusal::Unsupported(reason.into()))
}

/// Our name for each value, then the others that it goes by, in lower case and with only letters and digits.
const NAMES: &[&[&str]] = &[
    &["family"],
    &["type", "dtype", "datatype", "input"],
    &["precision", "r"],
    &["a_type", "atype"],
    &["b_type", "btype"],
    &["output", "outputtype"],
    &["c_type", "ctype"],
    &["op", "layout"],
    &["transa", "transposea", "opa"],
    &["transb", "transposeb", "opb"],
    &["m", "sizem"],
    &["n", "sizen"],
    &["k", "sizek"],
    &["batch", "batchcount", "batchsize"],
    &["lda"],
    &["ldb"],
    &["ldc"],
    &["ldd"],
    &["stride_a", "stridea"],
    &["stride_b", "strideb"],
    &["stride_c", "stridec"],
    &["stride_d", "strided"],
    &["alpha"],
    &["alphai"],
    &["beta"],
    &["betai"],
    &["bias", "biasvector"],
    &["activation", "activationtype"],
    &["compute_type", "computetype"],
    &["math_mode", "mathmode"],
    &["function", "f", "rocblasfunction"],
];

/// Our name for a column, flag or key, if it means anything to us.
pub fn known_name(written: &str) -> Option<&'static str> {
    // AMD's `d_type` is the type of D, and everyone else's `dtype` that of the inputs.
    if written.trim_matches(['-', ' ']).eq_ignore_ascii_case("d_type") {
        return Some("output");
    }
    let plain: String = written.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect();
    NAMES.iter().find(|names| names.contains(&&*plain)).map(|names| names[0])
}

/// Where a `precision` that is one of ours is kept. In AMD's programs that name is for the type.
const ALLOWED: &str = "allowed";

#[derive(Debug, Default)]
pub struct Fields(BTreeMap<&'static str, String>);

impl Fields {
    /// Names that mean nothing to us, and empty values, are ignored.
    pub fn set(&mut self, name: &str, value: &str) {
        if let Some(name) = known_name(name).filter(|_| !value.trim().is_empty()) {
            let name = if name == "precision" && precision(value.trim()).is_ok() { ALLOWED } else { name };
            self.0.insert(name, value.trim().to_owned());
        }
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    /// Reads the first of `names` that is there.
    fn parsed<T>(&self, names: &[&str], parse: fn(&str) -> Result<T, &'static str>) -> Result<Option<T>, Refusal> {
        let found = names.iter().find_map(|name| Some((name, self.get(name)?)));
        let parsed = found.map(|(name, text)| parse(text).map_err(|cure| format!("{name} is `{text}`: {cure}")));
        parsed.transpose().map_err(Refusal::Malformed)
    }

    fn element_type(&self, names: &[&str]) -> Result<Option<Type>, Refusal> {
        let Some(text) = names.iter().find_map(|name| self.get(name)) else { return Ok(None) };
        let known = || Type::ALL.iter().map(|known| known.name()).collect::<Vec<_>>().join(", ");
        let of = element_type(text).or((precision(text) == Ok(Precision::Tf32)).then_some(Type::F32));
        of.map_or_else(|| unsupported(format!("the type `{text}` is none of {}", known())), |of| Ok(Some(of)))
    }

    /// Ours if it is given, or else TF32 as PyTorch, hipBLASLt and rocBLAS ask for it.
    fn precision(&self, input: Type) -> Result<Precision, Refusal> {
        // Beside a type, a `precision` that is no type is one of ours, mistyped.
        let is_type = self.get("precision").is_none_or(|text| element_type(text).is_some());
        let names: &[&str] = if is_type || self.get("type").is_none() { &[ALLOWED] } else { &["precision"] };
        let names_tf32 = |name| self.get(name).is_some_and(|text| precision(text) == Ok(Precision::Tf32));
        let is_tf32 = ["type", "a_type", "compute_type"].into_iter().any(names_tf32)
            || input == Type::F32 && matches!(self.get("math_mode"), Some("1" | "rocblas_xf32_xdl_math_op"));
        let allowed = self.parsed(names, precision)?.or(is_tf32.then_some(Precision::Tf32));
        Ok(allowed.filter(|_| input.has_precisions()).unwrap_or_default())
    }

    /// Applies what a name such as `rocblas_sgemm_strided_batched` or `gemm_ex` says.
    pub fn apply_function(&mut self) -> Result<(), Refusal> {
        let name = self.get("function").unwrap_or("gemm").to_ascii_lowercase();
        let name = name.trim_start_matches("rocblas_").trim_end_matches("_64");
        if name == "matmul" {
            return Ok(());
        }
        let (letter, variant) = name.split_once("gemm").ok_or(Refusal::NOT_A_GEMM)?;
        let batching = variant.trim_end_matches("_ex3").trim_end_matches("_ex");
        if !["", "h", "s", "d", "c", "z"].contains(&letter) || !["", "_batched", "_strided_batched"].contains(&batching)
        {
            return Err(Refusal::NOT_A_GEMM);
        }
        self.set("precision", letter);
        if batching.is_empty() {
            self.0.remove("batch");
        }
        if batching != "_strided_batched" {
            self.0.retain(|name, _| !name.starts_with("stride"));
        }
        Ok(())
    }

    pub fn shape(&self) -> Result<Shape, Refusal> {
        let missing = |name: &str| Refusal::Malformed(format!("{name} is missing"));
        let size_of = |name| self.parsed(&[name], count)?.ok_or_else(|| missing(name));
        let (size, batch) =
            ([size_of("m")?, size_of("n")?, size_of("k")?], self.parsed(&["batch"], count)?.unwrap_or(1));
        let input = self.element_type(&["type", "a_type", "precision"])?.ok_or_else(|| missing("type"))?;
        if let Some(other) = self.element_type(&["b_type"])?.filter(|&other| other != input) {
            return unsupported(format!("A is {input} and B is {other}, and both must have one type"));
        }
        let output = self.element_type(&["output", "c_type"])?.or(input.outputs().first().copied()).unwrap_or(input);
        if !input.outputs().contains(&output) {
            return unsupported(format!("there is no GEMM from {input} to {output}"));
        }
        let factor = |real, imaginary, default| {
            let imaginary = self.parsed(&[imaginary], number)?.filter(|_| input.is_complex());
            let real = self.parsed(&[real], number)?.unwrap_or(default);
            if output == Type::I32 && real.fract() != 0.0 {
                return Err(Refusal::Malformed(format!(
                    "alpha and beta of an i8 GEMM are whole numbers, and {real} is not"
                )));
            }
            Ok([real, imaginary.unwrap_or(0.0)])
        };
        let (alpha, beta) = (factor("alpha", "alphai", 1.0)?, factor("beta", "betai", 0.0)?);
        if size.contains(&0) || batch == 0 || alpha == [0.0; 2] {
            return unsupported("there is nothing to multiply, since a size or alpha is 0".into());
        }
        let activation = match self.get("activation").map(str::to_ascii_lowercase).as_deref() {
            None => Activation::None,
            Some("swish") => Activation::Silu,
            Some(name) => name.parse().or_else(|known| unsupported(format!("the activation is `{name}`: {known}")))?,
        };
        if !activation.applies_to(output) {
            return unsupported(format!("{activation} has no meaning for {output}"));
        }
        let single = |name| Ok(self.parsed(&[name], operation)?.unwrap_or(Op::N));
        let op = self.parsed(&["op"], operations)?.map_or_else(|| Ok([single("transa")?, single("transb")?]), Ok)?;
        let op = op.map(|op| Op::new(op.transposes(), op.conjugates() && input.is_complex()));
        let (family, bias) =
            (self.get("family").unwrap_or_default().to_owned(), self.parsed(&["bias"], flag)?.unwrap_or(false));
        let (precision, [ld, stride]) = (self.precision(input)?, [[0; 3]; 2]);
        let shape =
            Shape { family, input, output, op, size, batch, ld, stride, alpha, beta, bias, activation, precision };
        self.with_layout(shape)
    }

    fn with_layout(&self, mut shape: Shape) -> Result<Shape, Refusal> {
        let names: [[&[&str]; 2]; 3] =
            [[&["lda"], &["stride_a"]], [&["ldb"], &["stride_b"]], [&["ldd", "ldc"], &["stride_d", "stride_c"]]];
        for (at, ([ld_names, stride_names], [rows, columns])) in names.into_iter().zip(shape.stored()).enumerate() {
            let ld = self.parsed(ld_names, count)?.unwrap_or(rows);
            if ld < rows && columns > 1 {
                return unsupported(format!("{} is less than the rows of its matrix", ld_names[0]));
            }
            shape.ld[at] = ld.max(rows);
            // hipBLASLt logs 0 for a stride that was never set, and D's matrices cannot be one.
            let stride = self.parsed(stride_names, count)?.filter(|&stride| shape.batch > 1 && (stride > 0 || at < 2));
            shape.stride[at] = stride.unwrap_or(shape.ld[at].saturating_mul(columns));
        }
        if shape.size.iter().chain([&shape.batch]).any(|&size| size > u32::MAX.into())
            || shape.extents().iter().any(|&n| n >= 1 << 40)
        {
            return unsupported(
                "it is too large: a size must be below 2^32, and an operand below 2^40 elements".into(),
            );
        }
        Ok(shape)
    }
}

/// Our names, AMD's, BLAS's letters, and PyTorch's.
pub fn element_type(text: &str) -> Option<Type> {
    Some(match &*text.to_ascii_lowercase() {
        "f32_r" | "s" | "float" | "float32" | "fp32" => Type::F32,
        "f64_r" | "d" | "double" | "float64" | "fp64" => Type::F64,
        "f32_c" | "c" | "c10::complex<float>" | "complex64" => Type::C32,
        "f64_c" | "z" | "c10::complex<double>" | "complex128" => Type::C64,
        "f16_r" | "h" | "half" | "float16" | "fp16" => Type::F16,
        "bf16_r" | "bfloat16" => Type::Bf16,
        "i8_r" | "int8" => Type::I8,
        "i32_r" | "int32" => Type::I32,
        "f8_r" | "float8_e4m3fn" => Type::F8E4M3,
        "bf8_r" | "float8_e5m2" => Type::F8E5M2,
        "f8_fnuz_r" | "float8_e4m3fnuz" => Type::F8E4M3Fnuz,
        "bf8_fnuz_r" | "float8_e5m2fnuz" => Type::F8E5M2Fnuz,
        other => return other.parse().ok(),
    })
}

/// Our names, and AMD's for TF32.
pub fn precision(text: &str) -> Result<Precision, &'static str> {
    match &*text.to_ascii_lowercase() {
        "xf32" | "xf32_r" | "c_xf32_r" => Ok(Precision::Tf32),
        other => other.parse().map_err(|_| "write full, bf16x3 or tf32"),
    }
}

/// A whole number, as typed or as a spreadsheet formats it: `4096`, `4096.00` or `4,096`.
pub fn count(text: &str) -> Result<u64, &'static str> {
    const CURE: &str = "write a whole number that is not negative, with all its digits, such as 4096";
    let mut groups: Vec<_> = text.split([',', '.', ' ', '\'', '’', '\u{a0}', '\u{202f}']).collect();
    let zeros = |group: &str| !group.is_empty() && group.bytes().all(|digit| digit == b'0');
    match groups[..] {
        [first, "000"] if first.len() <= 3 && text.contains([',', '.']) => {
            return Err("that may be thousands or decimals; write it with no separator");
        }
        [first, .., last] if zeros(last) && (last.len() != 3 || first.len() > 3) => _ = groups.pop(),
        _ => {}
    }
    if groups.len() > 1
        && (!(1..=3).contains(&groups[0].len())
            || groups[0].starts_with('0')
            || groups[1..].iter().any(|group| group.len() != 3))
    {
        return Err(CURE);
    }
    groups.concat().parse().map_err(|_| CURE)
}

pub fn number(text: &str) -> Result<f64, &'static str> {
    let number = text.replace(',', ".").replace('−', "-").parse().ok();
    number.filter(|number: &f64| number.is_finite()).ok_or("write a number, such as 0.5")
}

pub fn flag(text: &str) -> Result<bool, &'static str> {
    match &*text.to_ascii_lowercase() {
        "1" | "true" | "yes" => Ok(true),
        "0" | "false" | "no" | "none" => Ok(false),
        _ => Err("write 1 or 0"),
    }
}

fn operation(text: &str) -> Result<Op, &'static str> {
    text.parse().map_err(|_| "write N, T or C")
}

pub fn operations(text: &str) -> Result<[Op; 2], &'static str> {
    let pair = text.split_at_checked(1).and_then(|(a, b)| Some([a.parse().ok()?, b.parse().ok()?]));
    pair.ok_or("write N, T or C for A and then for B, such as TN")
}
