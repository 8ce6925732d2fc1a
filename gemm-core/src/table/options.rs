//! The parts of a query that only Tensile's logic asks about.

use crate::named::named_enum;
use crate::{Problem, Type};

named_enum! {
    /// An element type as Tensile knows it, in the order of hipBLASLt's codes.
    pub enum DataType {
        /// IEEE binary32.
        F32 = "f32",
        /// IEEE binary64.
        F64 = "f64",
        /// Two `f32`.
        C32 = "c32",
        /// Two `f64`.
        C64 = "c64",
        /// IEEE binary16.
        F16 = "f16",
        /// Four `i8` packed along k.
        I8x4 = "i8x4",
        /// A signed 32-bit integer.
        I32 = "i32",
        /// bfloat16.
        Bf16 = "bf16",
        /// A signed 8-bit integer.
        I8 = "i8",
        /// A signed 64-bit integer.
        I64 = "i64",
        /// `f32` multiplied with a shorter mantissa.
        Xf32 = "xf32",
        /// The chip's 8-bit float with 4 exponent bits.
        F8 = "f8",
        /// The chip's 8-bit float with 5 exponent bits.
        Bf8 = "bf8",
        /// A is `f8` and B is `bf8`.
        F8Bf8 = "f8bf8",
        /// A is `bf8` and B is `f8`.
        Bf8F8 = "bf8f8",
    }
}

impl DataType {
    /// Tensile's name for one of our types.
    #[inline(always)]
    pub const fn of(element: Type) -> Self {
        match element {
            Type::F32 => Self::F32,
            Type::F64 => Self::F64,
            Type::C32 => Self::C32,
            Type::C64 => Self::C64,
            Type::F16 => Self::F16,
            Type::Bf16 => Self::Bf16,
            Type::I8 => Self::I8,
            Type::I32 => Self::I32,
            Type::F8E4M3 | Type::F8E4M3Fnuz => Self::F8,
            Type::F8E5M2 | Type::F8E5M2Fnuz => Self::Bf8,
        }
    }

    /// The size of one element.
    #[inline(always)]
    pub const fn bytes(self) -> u32 {
        match self {
            Self::I8 | Self::F8 | Self::Bf8 | Self::F8Bf8 | Self::Bf8F8 => 1,
            Self::F16 | Self::Bf16 => 2,
            Self::F32 | Self::I8x4 | Self::I32 | Self::Xf32 => 4,
            Self::F64 | Self::C32 | Self::I64 => 8,
            Self::C64 => 16,
        }
    }

    /// The types of A and of B.
    pub const fn sides(self) -> [Self; 2] {
        match self {
            Self::F8Bf8 => [Self::F8, Self::Bf8],
            Self::Bf8F8 => [Self::Bf8, Self::F8],
            both => [both; 2],
        }
    }

    /// Whether its products are normally summed in a wider type.
    #[inline(always)]
    pub const fn widens(self) -> bool {
        self.bytes() < 4 || self.is(Self::I8x4)
    }
}

named_enum! {
    /// What Tensile's logic was tuned for.
    pub enum Metric {
        /// The speed of the whole device. Such files serve every query.
        DeviceEfficiency = "DeviceEfficiency",
        /// The speed for each compute unit in use.
        CuEfficiency = "CUEfficiency",
        /// The files that hold decision trees.
        DecisionTree = "ExperimentalDTree",
        /// In a query: `CUEfficiency` for small problems, as rocBLAS asks by default.
        Auto = "Auto",
    }
}

named_enum! {
    /// What makes a hipBLASLt file serve something other than a plain GEMM, by its key in the problem type.
    pub enum Special {
        /// The backward pass of the epilogue.
        Gradient = "Gradient",
        /// An extra matrix holds the values before the activation.
        Auxiliary = "UseE",
        /// Several problems in one launch.
        Grouped = "GroupedGemm",
        /// One operand is structured-sparse.
        Sparse = "Sparse",
        /// The activation is computed without its guard.
        Unguarded = "ActivationNoGuard",
        /// The largest magnitude in D is an output.
        Amax = "OutputAmaxD",
    }
}

impl Special {
    /// Its bit in [`Options::special`].
    pub const fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// What Tensile's logic can ask of a query beyond its [`Problem`]. Start from [`Options::of`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
// In this order a `Signature` takes few loads.
#[repr(C)]
pub struct Options {
    /// The type in which A is stored.
    pub a: DataType,
    /// The type in which B is stored.
    pub b: DataType,
    /// The type of C and D.
    pub output: DataType,
    /// The type in which A and B are multiplied: `DataType`.
    pub input: DataType,
    /// Whether sums are wider than the input: `HighPrecisionAccumulate`.
    pub high_precision: bool,
    /// Whether `f32` may be multiplied as `xf32`.
    pub xf32: bool,
    /// Whether the output is rounded stochastically.
    pub stochastic: bool,
    /// The [`Special`] operations asked for, each as its [`Special::bit`]. A file must have exactly these.
    pub special: u8,
    /// Which files besides the default ones may answer.
    pub metric: Metric,
    /// Asks for `Fp16AltImpl`.
    pub alt: bool,
    /// Asks for `Fp16AltImplRound`.
    pub alt_round: bool,
    /// Forbids solutions that add with atomics.
    pub deterministic: bool,
}

impl Options {
    /// The problem's own types, wide sums for narrow types, the default metric and no flags.
    #[inline(always)]
    pub const fn of(problem: &Problem) -> Self {
        Self::with_types(DataType::of(problem.input), DataType::of(problem.output))
    }

    /// The same for any of Tensile's types.
    #[inline(always)]
    pub const fn with_types(input: DataType, output: DataType) -> Self {
        let [a, b] = input.sides();
        Self {
            input,
            a,
            b,
            output,
            high_precision: input.widens(),
            xf32: false,
            stochastic: false,
            metric: Metric::DeviceEfficiency,
            alt: false,
            alt_round: false,
            deterministic: false,
            special: 0,
        }
    }
}
