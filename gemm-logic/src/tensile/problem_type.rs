//! A file's operation and types.

use static_gemm_core::table::{DataType, Fact, Options, Special};
use static_gemm_core::{Batching, Op};

use super::Dialect;
use super::fields::{Fields, LEAVE_OUT, list, unsupported};
use crate::error::Fault;
use crate::yaml::Node;

/// The problems that a [`TensileFile`](super::TensileFile) is for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProblemType {
    /// What is done to A and to B.
    pub ops: [Op; 2],
    /// How the matrices of a batch are found.
    pub batching: Batching,
    /// The types and flags of a query that the file serves.
    pub options: Options,
    /// The type of the sums.
    pub compute: DataType,
    pub(crate) batched: bool,
    /// The facts that all its solutions forbid.
    pub(crate) forbids: u16,
    pub(crate) epilogue: Epilogue,
}

/// What a lite file offers, in the order that such files are tried.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Epilogue {
    activation: (u8, String),
    activation_compute: Option<DataType>,
    bias: i64,
    scale_ab: String,
    scale_cd: bool,
    scale_alpha: i64,
    user_arguments: bool,
}

fn data_type(node: Node, dialect: Dialect) -> Result<DataType, Fault> {
    let code = node.integer().ok_or_else(|| node.expected("the number of a data type"))?;
    // Only TensileLite has a code for i64.
    let index = if dialect == Dialect::Classic && code >= DataType::I64 as i64 { code.saturating_add(1) } else { code };
    let found = usize::try_from(index).ok().and_then(|index| DataType::ALL.get(index));
    found.copied().ok_or_else(|| unsupported(node, format!("the data type with code {code}"), LEAVE_OUT))
}

pub fn read(node: Node, dialect: Dialect) -> Result<ProblemType, Fault> {
    let (fields, lite) = (Fields::new(node, "the problem type")?, dialect == Dialect::Lite);
    let typed = |key| fields.get(key).map(|node| data_type(node, dialect)).transpose();
    let input = typed("DataType")?.ok_or_else(|| fields.missing("DataType"))?;
    let mut options = Options::with_types(input, typed("DestDataType")?.unwrap_or(input));
    options.high_precision = fields.flag("HighPrecisionAccumulate", false)?;
    options.xf32 = typed("F32XdlMathOp")? == Some(DataType::Xf32);
    options.stochastic = !lite && fields.flag("StochasticRounding", false)?;
    let mut compute = typed("ComputeDataType")?.unwrap_or(options.output);
    if compute == input && matches!(input, DataType::F16 | DataType::Bf16) && options.high_precision {
        compute = DataType::F32;
    }
    let op = |transpose, conjugate| {
        fields.required(transpose)?;
        Ok::<_, Fault>(Op::new(fields.flag(transpose, false)?, fields.flag(conjugate, false)?))
    };
    let strided = fields.flag("StridedBatched", true)?;
    let mut found = ProblemType {
        ops: [op("TransposeA", "ComplexConjugateA")?, op("TransposeB", "ComplexConjugateB")?],
        batching: if strided { Batching::Strided } else { Batching::Pointers },
        options,
        compute,
        batched: fields.flag("Batched", true)?,
        forbids: Fact::Strided.bit(!strided)
            | Fact::Pointers.bit(strided)
            | Fact::BetaNotZero.bit(!fields.flag("UseBeta", true)?),
        epilogue: Epilogue::default(),
    };
    refuse_other_operations(&fields)?;
    let mut offered = 0;
    if lite {
        found.options.a = typed("DataTypeA")?.unwrap_or(input).sides()[0];
        found.options.b = typed("DataTypeB")?.unwrap_or(input).sides()[1];
        for (key, side) in ["MacDataTypeA", "MacDataTypeB"].into_iter().zip(input.sides()) {
            if typed(key)?.is_some_and(|given| given != side && given != input) {
                return Err(unsupported(fields.required(key)?, format!("a `{key}` other than `DataType`"), LEAVE_OUT));
            }
        }
        offered = epilogue(&fields, &mut found)?;
    }
    found.forbids |= Fact::EPILOGUES & !offered;
    Ok(found)
}

fn refuse_other_operations(fields: &Fields) -> Result<(), Fault> {
    for key in ["SwizzleTensorA", "SwizzleTensorB", "MXBlockA", "MXBlockB"] {
        if fields.flag(key, false)? {
            return Err(unsupported(fields.required(key)?, format!("`{key}`"), LEAVE_OUT));
        }
    }
    match fields.get("TotalIndices").filter(|node| node.integer().is_some_and(|indices| indices > 4)) {
        Some(node) => Err(unsupported(node, "a contraction of more than four indices (`TotalIndices`)", LEAVE_OUT)),
        None => Ok(()),
    }
}

/// Fills in what a lite file adds, and returns the facts that it can serve.
fn epilogue(fields: &Fields, found: &mut ProblemType) -> Result<u16, Fault> {
    for special in Special::ALL {
        found.options.special |= if fields.flag(special.name(), false)? { special.bit() } else { 0 };
    }
    // Older files have booleans where newer ones have a choice.
    let level =
        |key| Ok::<_, Fault>(fields.get(key).and_then(Node::integer).unwrap_or(fields.flag(key, false)?.into()));
    let scale_ab = match fields.get("UseScaleAB").and_then(Node::boolean) {
        Some(on) => {
            if on {
                "Scalar"
            } else {
                ""
            }
        }
        None => fields.text("UseScaleAB")?.unwrap_or_default(),
    };
    let activation = fields.text("ActivationType")?.unwrap_or("none").to_ascii_lowercase();
    let rank = ["all", "hipblaslt_all"].iter().position(|name| *name == activation).unwrap_or(2) as u8;
    let activation_compute = fields.get("ActivationComputeDataType").map(|node| data_type(node, Dialect::Lite));
    let activation_compute = activation_compute.transpose()?.unwrap_or(found.compute);
    let covers = |name, in_all| activation_compute == found.compute && (activation == name || in_all && rank < 2);
    let bias_types = fields.get("BiasDataTypeList").map(|node| list(node, "a list of data types")).transpose()?;
    let takes_bias = bias_types.into_iter().flatten().any(|node| node.integer() == Some(found.options.output as i64));
    let offered = Fact::Bias.bit(takes_bias && level("UseBias")? != 0)
        | Fact::Scaled.bit(scale_ab == "Scalar")
        | Fact::Relu.bit(covers("relu", true))
        | Fact::Gelu.bit(covers("gelu", true))
        | Fact::Silu.bit(covers("silu", false));
    found.epilogue = Epilogue {
        activation: (rank, if rank < 2 || activation == "none" { String::new() } else { activation }),
        activation_compute: Some(activation_compute),
        bias: level("UseBias")?,
        scale_ab: scale_ab.to_owned(),
        scale_cd: fields.flag("UseScaleCD", false)?,
        scale_alpha: level("UseScaleAlphaVec")?,
        user_arguments: fields.flag("SupportUserArgs", true)?,
    };
    Ok(offered)
}
