//! The parameters that define a kernel.

use core::fmt;

use crate::named::named_enum;
use crate::{Op, Precision, Type};

named_enum! {
    /// The algorithm of a kernel.
    pub enum Family {
        /// The portable kernel: a block stages tiles of A and B in shared memory.
        Tiled = "tiled",
        /// Persistent and warp-specialised, with TMA loads and `wgmma`.
        Hopper = "hopper",
        /// For small and skinny matrices: each thread reads its own tile's operands straight from memory.
        Streamed = "streamed",
        /// A helper that sums the parts of a split k in a fixed order, then applies the epilogue.
        Reduce = "reduce",
        /// A helper that copies an operand into the form that TMA can load.
        Pack = "pack",
        /// On the CPU: packs panels that fit the caches.
        Blocked = "blocked",
        /// On the CPU: reads the operands where they lie.
        Direct = "direct",
        /// A kernel that Tensile built. It has no parameters here but its type, layout and tile.
        Tensile = "tensile",
    }
}

impl Family {
    /// Whether the family runs on the host.
    #[inline(always)]
    pub const fn is_cpu(self) -> bool {
        !matches!(self, Self::Tiled | Self::Hopper | Self::Streamed | Self::Reduce | Self::Pack | Self::Tensile)
    }
}

named_enum! {
    /// The instruction that multiplies.
    #[derive(Default)]
    pub enum Step {
        /// Fused multiply-add in the accumulator's type.
        #[default]
        Fma = "fma",
        /// AMD's dot products of two f16 or four i8.
        Dot = "dot",
        /// The chip's matrix instruction: MFMA, WMMA, `mma.sync` or, in the Hopper family, `wgmma`.
        Matrix = "matrix",
        /// For OpenCL on a CPU: a block is one work-item, which multiplies vectors and shares no memory.
        Vector = "vector",
        /// In the Hopper family, `f32` and `c32` as three products of `bf16` parts.
        Bf16x3 = "bf16x3",
        /// In the Hopper family, `f32` rounded to TF32.
        Tf32 = "tf32",
        /// In the Hopper family, `f32` and `c32` widened to `f64` for its matrix instruction, with no copy.
        F64 = "f64",
    }
}

named_enum! {
    /// The transpositions of A and B that a kernel is compiled for. Conjugation is always an argument.
    #[derive(Default)]
    pub enum Layout {
        /// All four, told apart by an argument.
        #[default]
        Any = "any",
        /// Neither is transposed.
        Nn = "NN",
        /// B is transposed.
        Nt = "NT",
        /// A is transposed.
        Tn = "TN",
        /// Both are transposed.
        Tt = "TT",
    }
}

impl Layout {
    /// The layout of a problem.
    #[inline(always)]
    pub const fn of(op_a: Op, op_b: Op) -> Self {
        Self::ALL[1 + 2 * op_a.transposes() as usize + op_b.transposes() as usize]
    }

    /// Whether A and B are transposed, if that is fixed.
    pub const fn transposes(self) -> Option<[bool; 2]> {
        match self {
            Self::Any => None,
            fixed => Some([matches!(fixed, Self::Tn | Self::Tt), matches!(fixed, Self::Nt | Self::Tt)]),
        }
    }
}

/// A kernel's parameters: the only source of its thread count, shared memory and name, for generator and launcher.
///
/// It displays as the kernel's symbol, such as `tiled_f16_tn_matrix_128x128x32_w2x2_s2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub struct KernelConfig {
    /// The algorithm.
    pub family: Family,
    /// The type of A and B.
    #[cfg_attr(feature = "serde", serde(rename = "type"))]
    pub input: Type,
    /// The transpositions served.
    #[cfg_attr(feature = "serde", serde(default))]
    pub layout: Layout,
    /// The instruction that multiplies.
    #[cfg_attr(feature = "serde", serde(default))]
    pub step: Step,
    /// The m, n and k that a block (in the streamed family, a thread) takes at a time.
    #[cfg_attr(feature = "serde", serde(default = "defaults::tile"))]
    pub tile: [u16; 3],
    /// How many waves (in the Hopper family, warpgroups) share the tile along m and along n. With the `vector` step,
    /// how many vectors and columns of sums the registers hold.
    #[cfg_attr(feature = "serde", serde(default = "defaults::pair"))]
    pub waves: [u8; 2],
    /// How many tiles of A and B shared memory holds at once.
    #[cfg_attr(feature = "serde", serde(default = "defaults::one"))]
    pub stages: u8,
    /// How many blocks, along m and along n, share their loads.
    #[cfg_attr(feature = "serde", serde(default = "defaults::pair"))]
    pub cluster: [u8; 2],
    /// In the streamed family, how many threads share the sums of one tile.
    #[cfg_attr(feature = "serde", serde(default = "defaults::one"))]
    pub lanes: u8,
    /// In the Hopper family, how many widths of tile the kernel has code for, from the tile's n down. With more than
    /// one, each launch takes the width that fills the device best.
    #[cfg_attr(feature = "serde", serde(default = "defaults::one"))]
    pub widths: u8,
    /// In the Hopper family, how many warpgroups take tiles in turn, so that one multiplies while another stores.
    #[cfg_attr(feature = "serde", serde(default = "defaults::one"))]
    pub turns: u8,
}

mod defaults {
    pub const fn tile() -> [u16; 3] {
        [1; 3]
    }

    pub const fn pair() -> [u8; 2] {
        [1; 2]
    }

    pub const fn one() -> u8 {
        1
    }
}

impl KernelConfig {
    /// The size of a config in a table.
    pub const BYTES: usize = 18;

    /// A config with every other parameter at its default.
    pub const fn new(family: Family, input: Type) -> Self {
        let (tile, waves, stages, cluster) = (defaults::tile(), defaults::pair(), defaults::one(), defaults::pair());
        Self {
            family,
            input,
            layout: Layout::Any,
            step: Step::Fma,
            tile,
            waves,
            stages,
            cluster,
            lanes: defaults::one(),
            widths: defaults::one(),
            turns: defaults::one(),
        }
    }

    /// The helper kernels that a launch of this one may need. A library binds them along with it.
    pub fn helpers(&self) -> impl Iterator<Item = Self> + use<> {
        let splits = matches!(self.family, Family::Tiled | Family::Hopper | Family::Streamed) && !self.emulates();
        let reduce = splits.then_some(self.reduce_helper());
        let pack = self.family.is(Family::Hopper).then_some(self.pack_helper());
        [reduce, pack, self.emulates().then_some(self.exact_helper())].into_iter().flatten()
    }

    /// Whether this kernel multiplies f32 as products of bf16 parts.
    #[inline(always)]
    pub const fn emulates(&self) -> bool {
        self.family.is(Family::Hopper)
            && matches!(self.input, Type::F32 | Type::C32)
            && matches!(self.step, Step::Matrix | Step::Bf16x3)
    }

    /// The precision that a problem must allow before this kernel may compute it.
    #[inline(always)]
    pub const fn precision(&self) -> Precision {
        match self.step {
            Step::Fma | Step::Dot | Step::Matrix | Step::Vector | Step::F64 => Precision::Full,
            Step::Bf16x3 => Precision::Bf16x3,
            Step::Tf32 => Precision::Tf32,
        }
    }

    /// A Hopper kernel of this precision, which copies and refuses what any other would.
    #[inline(always)]
    pub(super) const fn any_hopper(input: Type, precision: Precision) -> Self {
        let step = match precision {
            Precision::Full => Step::Matrix,
            Precision::Bf16x3 => Step::Bf16x3,
            Precision::Tf32 => Step::Tf32,
        };
        Self { step, ..Self::new(Family::Hopper, input) }
    }

    /// The helper that finishes a split k.
    pub const fn reduce_helper(&self) -> Self {
        Self::new(Family::Reduce, self.input.accumulator())
    }

    /// The helper that prepares operands for TMA. Where it only realigns bytes, one serves every type. One that also
    /// transposes has the layout TN.
    pub const fn pack_helper(&self) -> Self {
        let realigns = Self::new(Family::Pack, Type::I8);
        match self.step {
            Step::Bf16x3 => Self { input: self.input, step: Step::Bf16x3, ..realigns },
            _ if self.emulates() => Self { input: self.input, ..realigns },
            _ if !self.needs_lines_along_k() || self.layout.is(Layout::Tn) => realigns,
            Step::Tf32 => Self { input: Type::F32, layout: Layout::Tn, ..realigns },
            _ => Self { layout: Layout::Tn, ..realigns },
        }
    }

    /// The helper that takes over when the inputs hold values that emulation cannot serve.
    pub const fn exact_helper(&self) -> Self {
        let tile = if self.input.is_complex() { [64, 64, 8] } else { [128, 128, 8] };
        Self { tile, waves: [2, 4], stages: 2, ..Self::new(Family::Tiled, self.input) }
    }

    /// The form that tables hold.
    pub const fn to_bytes(&self) -> [u8; Self::BYTES] {
        let ([m0, m1], [n0, n1], [k0, k1]) =
            (self.tile[0].to_le_bytes(), self.tile[1].to_le_bytes(), self.tile[2].to_le_bytes());
        let [family, input, layout, step] = [self.family as u8, self.input as u8, self.layout as u8, self.step as u8];
        let ([wm, wn], [cm, cn]) = (self.waves, self.cluster);
        [
            family,
            input,
            layout,
            step,
            m0,
            m1,
            n0,
            n1,
            k0,
            k1,
            wm,
            wn,
            self.stages,
            cm,
            cn,
            self.lanes,
            self.widths,
            self.turns,
        ]
    }

    /// The inverse of [`KernelConfig::to_bytes`].
    ///
    /// # Panics
    /// If that function did not write the bytes.
    #[inline(always)]
    pub const fn from_bytes(bytes: &[u8; Self::BYTES]) -> Self {
        let [family, input, layout, step, m0, m1, n0, n1, k0, k1, wm, wn, stages, cm, cn, lanes, widths, turns] =
            *bytes;
        Self {
            family: Family::ALL[family as usize],
            input: Type::ALL[input as usize],
            layout: Layout::ALL[layout as usize],
            step: Step::ALL[step as usize],
            tile: [u16::from_le_bytes([m0, m1]), u16::from_le_bytes([n0, n1]), u16::from_le_bytes([k0, k1])],
            waves: [wm, wn],
            stages,
            cluster: [cm, cn],
            lanes,
            widths,
            turns,
        }
    }
}

impl fmt::Display for KernelConfig {
    /// Parameters at their defaults are left out, so adding a parameter renames no stored kernel.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { family, input, layout, step, tile: [m, n, k], waves: [wm, wn], stages, cluster: [cm, cn], .. } =
            *self;
        let plain = Self::new(family, input);
        write!(f, "{family}_{input}")?;
        if let Some([a, b]) = layout.transposes() {
            write!(f, "_{}{}", if a { 't' } else { 'n' }, if b { 't' } else { 'n' })?;
        }
        if step != plain.step {
            write!(f, "_{step}")?;
        }
        if self.tile != plain.tile {
            write!(f, "_{m}x{n}x{k}")?;
        }
        if self.waves != plain.waves {
            write!(f, "_w{wm}x{wn}")?;
        }
        if stages != plain.stages {
            write!(f, "_s{stages}")?;
        }
        if self.cluster != plain.cluster {
            write!(f, "_c{cm}x{cn}")?;
        }
        for (letter, count) in [('l', self.lanes), ('v', self.widths), ('t', self.turns)] {
            if count != 1 {
                write!(f, "_{letter}{count}")?;
            }
        }
        Ok(())
    }
}
