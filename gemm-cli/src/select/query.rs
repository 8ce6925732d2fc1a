//! One query, from options or from a row of a CSV, with the gaps filled from the logic.

use std::fmt;

use anyhow::{Result, anyhow, bail};
use static_gemm_core::table::{DataType, Metric, Options};
use static_gemm_core::{Activation, Batching, Hardware, Op, Precision, Problem, Target, Type};
use static_gemm_logic::TensileFile;

use super::tables::Tables;
use crate::shapes::{count, element_type, factor, flag, number, operations, precision};

/// Declares each value once, as an option and as a column.
macro_rules! given {
    ($($(#[$meta:meta])* $name:ident $(or $alias:literal)*: $type:ty = $parse:expr,)*) => {
        #[derive(Clone, Debug, Default, clap::Args)]
        pub struct Given {
            $($(#[$meta])* #[arg(long, value_parser = $parse $(, alias = $alias)*)] pub $name: Option<$type>,)*
        }

        impl Given {
            /// The value that a column holds, if it is one of ours.
            pub fn column(heading: &str) -> Option<&'static str> {
                fn plain(name: &str) -> impl Iterator<Item = char> {
                    name.trim_start_matches("r#").chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase)
                }
                // Every cell is asked, to find the header, and most are numbers.
                heading.strip_prefix(|first: char| !first.is_ascii_digit())?;
                $(if [stringify!($name) $(, $alias)*].iter().any(|name| plain(name).eq(plain(heading))) {
                    return Some(stringify!($name).trim_start_matches("r#"));
                })*
                None
            }

            /// Sets the value that `column` named.
            pub fn set(&mut self, name: &str, text: &str) -> Result<()> {
                let named = |cure| anyhow!("{name} is `{text}`: {cure}");
                $(if name == stringify!($name).trim_start_matches("r#") {
                    self.$name = Some($parse(text).map_err(|cure| named(cure.to_string()))?);
                })*
                Ok(())
            }
        }
    };
}

given! {
    /// Rows of D
    #[arg(short)]
    m: u64 = count,
    /// Columns of D
    #[arg(short)]
    n: u64 = count,
    /// The length of each sum
    #[arg(short)]
    k: u64 = count,
    /// The number of products [default: 1]
    batch or "batch-count": u64 = count,
    /// The device's architecture: cpu, sm90 or any gfx name
    target or "arch": Target = str::parse::<Target>,
    /// The device's compute units, or the CPU's threads [default: a typical device's]
    #[arg(value_name = "COUNT")]
    cu or "compute-units": u64 = count,
    /// The device's name, for logic that is restricted to one
    device_name: String = str::parse::<String>,
    /// Whether the device shares the host's memory
    #[arg(num_args = 0..=1, default_missing_value = "1", value_name = "0|1")]
    apu: bool = flag,
    /// The type of A and B: one of ours, or Tensile's i8x4, f8, bf8, f8bf8 or bf8f8
    #[arg(value_name = "TYPE")]
    r#type or "dtype" or "type-in" or "input": AnyType = any_type,
    /// The type in which A is stored, if another
    #[arg(value_name = "TYPE")]
    type_a: AnyType = any_type,
    /// The type in which B is stored, if another
    #[arg(value_name = "TYPE")]
    type_b: AnyType = any_type,
    /// The type of C and D
    #[arg(value_name = "TYPE")]
    output or "type-c": AnyType = any_type,
    /// N, T or C for A and then for B, such as TN [default: NN]
    op: [Op; 2] = operations,
    /// N, T or C for A alone
    #[arg(value_name = "OP")]
    trans_a or "transa" or "transposeA": Op = str::parse::<Op>,
    /// N, T or C for B alone
    #[arg(value_name = "OP")]
    trans_b or "transb" or "transposeB": Op = str::parse::<Op>,
    /// A's leading dimension [default: its rows]
    lda: u64 = count,
    /// B's leading dimension
    ldb: u64 = count,
    /// C's leading dimension
    ldc: u64 = count,
    /// D's leading dimension
    ldd: u64 = count,
    /// [default: 1]
    #[arg(allow_negative_numbers = true)]
    alpha: f64 = number,
    /// [default: 0]
    #[arg(allow_negative_numbers = true)]
    beta: f64 = number,
    /// Whether C and D are one buffer [default: 1]
    #[arg(num_args = 0..=1, default_missing_value = "1", value_name = "0|1")]
    c_is_d: bool = flag,
    /// 0 if the batch is arrays of pointers [default: 1]
    #[arg(num_args = 0..=1, default_missing_value = "1", value_name = "0|1")]
    strided: bool = flag,
    /// Whether a bias is added
    #[arg(num_args = 0..=1, default_missing_value = "1", value_name = "0|1")]
    bias: bool = flag,
    /// Whether A and B have scale factors
    #[arg(num_args = 0..=1, default_missing_value = "1", value_name = "0|1")]
    scaled: bool = flag,
    /// none, relu, gelu or silu
    activation: Activation = str::parse::<Activation>,
    /// The least exact arithmetic allowed: full, bf16x3 or tf32 [default: full]
    precision: Precision = precision,
    /// The scratch memory that a kernel may use [default: 1073741824]
    #[arg(value_name = "BYTES")]
    workspace: u64 = count,
    /// Forbid solutions that add with atomics
    #[arg(help_heading = "Query, for Tensile's logic", num_args = 0..=1, default_missing_value = "1", value_name = "0|1")]
    deterministic: bool = flag,
    /// Whether sums are wider than the input [default: 1 for types below 32 bits]
    #[arg(help_heading = "Query, for Tensile's logic", num_args = 0..=1, default_missing_value = "1", value_name = "0|1")]
    hpa: bool = flag,
    /// Ask for xf32 arithmetic
    #[arg(help_heading = "Query, for Tensile's logic", num_args = 0..=1, default_missing_value = "1", value_name = "0|1")]
    xf32: bool = flag,
    /// Ask for stochastic rounding
    #[arg(help_heading = "Query, for Tensile's logic", num_args = 0..=1, default_missing_value = "1", value_name = "0|1")]
    stochastic: bool = flag,
    /// Ask for Fp16AltImpl
    #[arg(help_heading = "Query, for Tensile's logic", num_args = 0..=1, default_missing_value = "1", value_name = "0|1")]
    alt: bool = flag,
    /// Ask for Fp16AltImplRound
    #[arg(help_heading = "Query, for Tensile's logic", num_args = 0..=1, default_missing_value = "1", value_name = "0|1")]
    alt_round: bool = flag,
    /// DeviceEfficiency, CUEfficiency, Auto or ExperimentalDTree
    #[arg(help_heading = "Query, for Tensile's logic")]
    metric: Metric = str::parse::<Metric>,
}

/// A type by Tensile's name, and by ours if it was given so.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AnyType(DataType, Option<Type>);

fn any_type(text: &str) -> Result<AnyType, String> {
    match (element_type(text), text.parse()) {
        (Some(ours), _) => Ok(AnyType::from(ours)),
        (None, Ok(theirs)) => Ok(AnyType(theirs, None)),
        (None, Err(known)) => Err(format!("{known}, f8e4m3, f8e5m2, f8e4m3fnuz, f8e5m2fnuz")),
    }
}

impl From<Type> for AnyType {
    fn from(ours: Type) -> Self {
        Self(DataType::of(ours), Some(ours))
    }
}

impl AnyType {
    /// The type that stands for it in a `Problem`. Only Tensile's logic serves one that is not ours.
    fn ours(self) -> Type {
        self.1.or(Type::ALL.iter().copied().find(|&ours| DataType::of(ours) == self.0)).unwrap_or(Type::I32)
    }
}

pub struct Query {
    pub target: Target,
    compute_units: u32,
    apu: bool,
    device_name: String,
    pub problem: Problem,
    pub options: Options,
}

impl Query {
    pub fn hardware(&self) -> Hardware<'_> {
        Hardware { target: self.target, compute_units: self.compute_units, apu: self.apu, name: &self.device_name }
    }
}

impl fmt::Display for Query {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Problem { op_a, op_b, m, n, k, batch, .. }, Options { input, output, .. }) = (self.problem, self.options);
        let (target, units) = (self.target, self.compute_units);
        write!(f, "{input} to {output} {op_a}{op_b} {m}x{n}x{k}, batch {batch}, ")?;
        if self.problem.precision != Precision::Full {
            write!(f, "precision {}, ", self.problem.precision)?;
        }
        write!(f, "on {target} with {units} compute units")
    }
}

/// The one value that all have, if there are any.
fn agreed<T: PartialEq>(values: impl IntoIterator<Item = T>) -> Option<T> {
    let mut values = values.into_iter();
    values.next().filter(|first| values.all(|value| value == *first))
}

impl Given {
    pub fn size(&self) -> Result<[u64; 3]> {
        match (self.m, self.n, self.k) {
            (Some(m), Some(n), Some(k)) => Ok([m, n, k]),
            _ => bail!("m, n and k are needed: give -m, -n and -k, or a file of --queries with those columns"),
        }
    }

    /// Whether it says which of a folder's files it is about.
    pub fn has_problem_type(&self) -> bool {
        self.r#type.or(self.type_a).is_some()
    }

    pub fn complete(&self, tables: &Tables) -> Result<Query> {
        let sources = tables.sources();
        let Some(target) =
            self.target.or_else(|| sources.map_or(Some(Target::Cpu), |sources| agreed(sources.targets())))
        else {
            let targets: Vec<_> =
                sources.iter().flat_map(|sources| sources.targets()).map(|one| one.to_string()).collect();
            bail!(
                "give --target: the logic is for {}",
                if targets.is_empty() { "any AMD GPU".into() } else { targets.join(", ") }
            );
        };
        let documents = sources.iter().flat_map(|sources| sources.documents()).map(|(_, document)| document);
        let documents: Vec<_> =
            documents.filter(|document| document.targets.iter().any(|&one| target.runs(one))).collect();
        let all_files = sources.map_or(&[][..], |sources| sources.tensile_files());
        let files: Vec<_> =
            all_files.iter().filter(|file| file.is_fallback() || file.targets.contains(&target)).collect();

        let kernels = documents.iter().flat_map(|document| &document.kernels).map(|kernel| kernel.config.input.into());
        let listed = || kernels.clone().chain(files.iter().map(|file| AnyType(file.problem_type.options.input, None)));
        let input = match self.r#type.or(self.type_a).or_else(|| agreed(listed())) {
            Some(input) => input,
            None if listed().next().is_none() => Type::F32.into(),
            None => bail!("give --type: the logic is for several"),
        };
        let (problem, options) = self.problem(input, &files)?;

        let counts =
            documents.iter().map(|document| document.compute_units).chain(files.iter().map(|file| file.compute_units));
        let threads = std::thread::available_parallelism().ok().filter(|_| target == Target::Cpu);
        let typical = threads.map_or(target.typical_compute_units(), |count| count.get() as u32);
        let given = self.cu.map(|count| u32::try_from(count).ok().filter(|&count| count > 0));
        let given = given.map(|count| count.ok_or_else(|| anyhow!("cu must be from 1 to {}", u32::MAX))).transpose()?;
        let device_name = self.device_name.clone().or_else(|| agreed(documents.iter().map(|one| &one.device))?.clone());
        Ok(Query {
            target,
            compute_units: given.or(agreed(counts).flatten()).unwrap_or(typical),
            apu: self.apu.or(agreed(files.iter().map(|file| file.apu)).flatten()).unwrap_or(false),
            device_name: device_name.unwrap_or_default(),
            problem,
            options,
        })
    }

    fn problem(&self, input: AnyType, files: &[&TensileFile]) -> Result<(Problem, Options)> {
        let types = files.iter().map(|file| &file.problem_type).filter(|of| of.options.input == input.0);
        // What was given, or else what the files for this input agree on, or else the usual.
        macro_rules! fill {
            ($given:expr, $($field:tt).+ $([$at:literal])?, $usual:expr) => {
                $given.or_else(|| agreed(types.clone().map(|of| of.$($field).+ $([$at])?))).unwrap_or($usual)
            };
        }
        let usual_output = input.ours().outputs().first().copied().unwrap_or(Type::I32);
        let output = fill!(self.output.map(|of| of.0), options.output, DataType::of(usual_output));
        let usual = Options::with_types(input.0, output);
        // A row that names its types is a whole query, for which a file's special purpose is no default.
        let special = if self.has_problem_type() { Some(0) } else { None };
        let options = Options {
            a: fill!(self.type_a.map(|of| of.0), options.a, usual.a),
            b: fill!(self.type_b.map(|of| of.0), options.b, usual.b),
            high_precision: fill!(self.hpa, options.high_precision, usual.high_precision),
            xf32: fill!(self.xf32, options.xf32, false),
            stochastic: fill!(self.stochastic, options.stochastic, false),
            metric: fill!(self.metric, options.metric, usual.metric),
            alt: fill!(self.alt, options.alt, false),
            alt_round: fill!(self.alt_round, options.alt_round, false),
            special: fill!(special, options.special, 0),
            deterministic: self.deterministic.unwrap_or(false),
            ..usual
        };
        let op_a = fill!(self.trans_a.or(self.op.map(|op| op[0])), ops[0], Op::N);
        let op_b = fill!(self.trans_b.or(self.op.map(|op| op[1])), ops[1], Op::N);
        let batching = self.strided.map(|strided| if strided { Batching::Strided } else { Batching::Pointers });
        let (input, output) = (input.ours(), self.output.unwrap_or(AnyType(output, None)).ours());
        let tight = Problem::tight(input, output, [op_a, op_b], self.size()?, self.batch.unwrap_or(1));
        let (lda, ldb) = (self.lda.unwrap_or(tight.lda), self.ldb.unwrap_or(tight.ldb));
        let (ldc, ldd) = (self.ldc.or(self.ldd).unwrap_or(tight.m), self.ldd.or(self.ldc).unwrap_or(tight.m));
        let problem = Problem {
            batching: fill!(batching, batching, Batching::Strided),
            lda,
            ldb,
            ldc,
            ldd,
            stride_a: lda.saturating_mul(tight.stored_a()[1]),
            stride_b: ldb.saturating_mul(tight.stored_b()[1]),
            stride_c: ldc.saturating_mul(tight.n),
            stride_d: ldd.saturating_mul(tight.n),
            aligned_a: Problem::is_aligned(lda, input),
            aligned_b: Problem::is_aligned(ldb, input),
            aligned_d: Problem::is_aligned(ldc | ldd, output),
            alpha: factor(self.alpha.unwrap_or(1.0)),
            beta: factor(self.beta.unwrap_or(0.0)),
            c_is_d: self.c_is_d.unwrap_or(true),
            bias: self.bias.unwrap_or(false),
            scaled: self.scaled.unwrap_or(false),
            activation: self.activation.unwrap_or(Activation::None),
            precision: self.precision.unwrap_or_default(),
            workspace: self.workspace.unwrap_or(tight.workspace),
            ..tight
        };
        Ok((problem, options))
    }
}
