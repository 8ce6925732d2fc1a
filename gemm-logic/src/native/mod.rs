//! Our own logic format.

mod read;

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize, Serializer};
use static_gemm_core::kernel::{KernelRates, Layout, MachineRates};
use static_gemm_core::table::Source;
use static_gemm_core::{KernelConfig, Op, Precision, Problem, Target, Type};

pub(crate) use read::{Located, read, target, version};

use crate::{Errors, Filter, yaml};

/// One logic file in our own format.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Document {
    /// The version of the format: [`Document::VERSION`].
    pub version: u32,
    /// The targets that it serves. The file's key is `target`, with one name or a list.
    #[serde(rename = "target", serialize_with = "one_or_many")]
    pub targets: Vec<Target>,
    /// Whether its sizes and rates were measured.
    pub source: Source,
    /// Restricts it to devices with this name, where it outranks other files.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub device: Option<String>,
    /// Restricts it to devices with this many compute units, where it outranks unrestricted files.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub compute_units: Option<u32>,
    /// A note that restricts nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub measured_on: Option<String>,
    /// The device's constants. Without them it takes those of another file for the target, or the defaults.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub machine: Option<MachineRates>,
    /// The kernels, in the order that breaks the cost model's ties. The file has them as a map by name.
    #[serde(serialize_with = "by_name")]
    pub kernels: Vec<KernelEntry>,
    /// The sizes that have a kernel of their own.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sizes: Vec<SizeEntry>,
}

/// A named kernel in a [`Document`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct KernelEntry {
    /// The name that sizes call it by. In all of a target's files it must mean the same config.
    #[serde(skip)]
    pub name: String,
    /// Its parameters.
    #[serde(flatten)]
    pub config: KernelConfig,
    /// Its constants in the cost model.
    pub rates: KernelRates,
}

/// An exact size in a [`Document`]. Its input type is its kernel's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SizeEntry {
    /// The name of a kernel in the same file.
    pub kernel: String,
    /// The transpositions of A and B.
    pub op: Transposes,
    /// m, n and k.
    pub size: [u32; 3],
    /// The number of products.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub batch: u32,
    /// The precision that the calls allow.
    #[serde(default, skip_serializing_if = "is_full")]
    pub precision: Precision,
    /// The parts that k is cut into.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub split_k: u32,
    /// A note of the measured time, in microseconds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub us: Option<f64>,
}

/// Whether A and B are transposed. Conjugation plays no part in the key of a size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Transposes {
    /// Neither is.
    NN,
    /// B is.
    NT,
    /// A is.
    TN,
    /// Both are.
    TT,
}

impl Transposes {
    /// All four.
    pub const ALL: [Self; 4] = [Self::NN, Self::NT, Self::TN, Self::TT];

    /// The transpositions that two operations make.
    pub fn of(op_a: Op, op_b: Op) -> Self {
        Self::ALL[2 * usize::from(op_a.transposes()) + usize::from(op_b.transposes())]
    }

    /// The operations on A and on B.
    pub fn ops(self) -> [Op; 2] {
        [Op::new(self as u8 & 2 != 0, false), Op::new(self as u8 & 1 != 0, false)]
    }

    /// Whether a kernel with this layout can take them.
    pub fn fit(self, layout: Layout) -> bool {
        layout.transposes().is_none_or(|fixed| fixed == self.ops().map(Op::transposes))
    }
}

impl SizeEntry {
    /// The tightly packed problem of this size.
    pub fn problem(&self, input: Type) -> Problem {
        let output = input.outputs().first().copied().unwrap_or(input);
        let tight = Problem::tight(input, output, self.op.ops(), self.size.map(u64::from), self.batch.into());
        Problem { precision: self.precision, ..tight }
    }
}

impl Document {
    /// The newest version of the format that this release reads, and the one that it writes.
    pub const VERSION: u32 = 1;

    /// An unrestricted document with no kernels.
    pub fn new(target: Target, source: Source) -> Self {
        Self {
            version: Self::VERSION,
            targets: vec![target],
            source,
            device: None,
            compute_units: None,
            measured_on: None,
            machine: None,
            kernels: Vec::new(),
            sizes: Vec::new(),
        }
    }

    /// Reads and checks a file.
    pub fn read(path: &Path) -> Result<Self, Errors> {
        Self::parse(path, &yaml::read(path)?)
    }

    /// Checks a file's bytes. `path` is only for errors.
    pub fn parse(path: &Path, bytes: &[u8]) -> Result<Self, Errors> {
        yaml::lower(path, bytes, |root, faults| read(root, &Filter::default(), faults)).map(|located| located.document)
    }

    /// The file's text, with one line for each kernel and each size.
    #[cfg(feature = "write")]
    pub fn to_yaml(&self) -> String {
        yaml::to_yaml(self)
    }

    /// Writes the file, replacing any old one in a single step.
    #[cfg(feature = "write")]
    pub fn write(&self, path: &Path) -> std::io::Result<()> {
        yaml::save(path, &self.to_yaml())
    }

    /// The position in `kernels` of each name.
    pub fn kernel_positions(&self) -> BTreeMap<&str, usize> {
        self.kernels.iter().enumerate().map(|(at, kernel)| (kernel.name.as_str(), at)).collect()
    }
}

fn one() -> u32 {
    1
}

fn is_one(value: &u32) -> bool {
    *value == 1
}

fn is_full(precision: &Precision) -> bool {
    *precision == Precision::Full
}

fn one_or_many<S: Serializer>(targets: &[Target], serializer: S) -> Result<S::Ok, S::Error> {
    match targets {
        [target] => serializer.collect_str(target),
        _ => serializer.collect_seq(targets.iter().map(Target::to_string)),
    }
}

fn by_name<S: Serializer>(kernels: &[KernelEntry], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(kernels.iter().map(|kernel| (&kernel.name, kernel)))
}
