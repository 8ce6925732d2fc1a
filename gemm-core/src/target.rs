//! What code is compiled for, and the one description of each chip.

use core::fmt;

/// A processor architecture. Any well-formed name is a target; [`Target::chip`] describes those we generate for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Target {
    /// The host.
    Cpu,
    /// An AMD GPU. The digits of its name are read as hexadecimal: gfx90a is `Gfx(0x90a)`.
    Gfx(u16),
    /// An NVIDIA GPU, by compute capability: 9.0 is `Sm(90)`.
    Sm(u16),
    /// An OpenCL device that is not a CPU.
    OpenCl,
    /// An OpenCL device that is a CPU. It runs [`Target::OpenCl`]'s kernels too, and has the same Cargo feature.
    OpenClCpu,
}

/// A word that is not the name of a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MalformedTarget;

impl fmt::Display for MalformedTarget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("expected a target such as cpu, gfx90a, gfx1031, sm90 or opencl")
    }
}

impl core::error::Error for MalformedTarget {}

impl Target {
    /// Reads `cpu`, `opencl`, `opencl_cpu`, `gfx` and three or four digits, or `sm` and two or three.
    pub const fn parse(name: &str) -> Result<Self, MalformedTarget> {
        let (digits, radix) = match name.as_bytes() {
            b"cpu" => return Ok(Self::Cpu),
            b"opencl" => return Ok(Self::OpenCl),
            b"opencl_cpu" => return Ok(Self::OpenClCpu),
            [b'g', b'f', b'x', digits @ ..]
                if matches!(digits, [b'0'..=b'9', _, _] | [b'1'..=b'9', b'0'..=b'9', _, _]) =>
            {
                (digits, 16)
            }
            [b's', b'm', digits @ ..] if matches!(digits, [b'1'..=b'9', _] | [b'1'..=b'9', _, _]) => (digits, 10),
            _ => return Err(MalformedTarget),
        };
        let (mut number, mut at) = (0, 0);
        while at < digits.len() {
            match (digits[at] as char).to_digit(radix) {
                Some(digit) => number = number * radix + digit,
                None => return Err(MalformedTarget),
            }
            at += 1;
        }
        Ok(if radix == 16 { Self::Gfx(number as u16) } else { Self::Sm(number as u16) })
    }

    /// A number that no other target has, for tables and const comparison.
    pub const fn code(self) -> u32 {
        match self {
            Self::Cpu => 1,
            Self::Gfx(number) => 1 << 16 | number as u32,
            Self::Sm(number) => 2 << 16 | number as u32,
            Self::OpenCl => 3 << 16,
            Self::OpenClCpu => 4 << 16,
        }
    }

    /// The inverse of [`Target::code`].
    pub const fn from_code(code: u32) -> Option<Self> {
        match (code >> 16, code as u16) {
            (0, 1) => Some(Self::Cpu),
            (1, number) => Some(Self::Gfx(number)),
            (2, number) => Some(Self::Sm(number)),
            (3, 0) => Some(Self::OpenCl),
            (4, 0) => Some(Self::OpenClCpu),
            _ => None,
        }
    }

    /// Whether a device of this architecture runs code built for `code`. Besides a target's own code, that is sm80's
    /// on every later NVIDIA card, since it comes as PTX too, and opencl's on opencl_cpu.
    pub const fn runs(self, code: Self) -> bool {
        self.code() == code.code() || matches!(self.falls_back_to(), Some(other) if other.code() == code.code())
    }

    /// The other target whose code it runs, which serves it where its own does not.
    pub const fn falls_back_to(self) -> Option<Self> {
        match self {
            Self::Sm(81..) => Some(Self::Sm(80)),
            Self::OpenClCpu if cfg!(feature = "opencl") => Some(Self::OpenCl),
            _ => None,
        }
    }

    /// Whether it is a CPU, with or without OpenCL.
    pub const fn is_cpu(self) -> bool {
        matches!(self, Self::Cpu | Self::OpenClCpu)
    }

    /// Whether its kernels are OpenCL C, which the driver compiles.
    pub const fn is_opencl(self) -> bool {
        matches!(self, Self::OpenCl | Self::OpenClCpu)
    }

    /// The target whose name is this one's Cargo feature.
    pub const fn feature(self) -> Self {
        if self.is_opencl() { Self::OpenCl } else { self }
    }

    /// The description of this GPU, if the generator has one.
    pub const fn chip(self) -> Option<&'static Chip> {
        let mut at = 0;
        while at < Chip::ALL.len() {
            if Chip::ALL[at].target.code() == self.code() {
                return Some(&Chip::ALL[at]);
            }
            at += 1;
        }
        None
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cpu => f.write_str("cpu"),
            Self::Gfx(number) => write!(f, "gfx{number:03x}"),
            Self::Sm(number) => write!(f, "sm{number}"),
            Self::OpenCl => f.write_str("opencl"),
            Self::OpenClCpu => f.write_str("opencl_cpu"),
        }
    }
}

impl fmt::Debug for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::str::FromStr for Target {
    type Err = MalformedTarget;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::parse(name)
    }
}

/// What selection knows of one device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hardware<'a> {
    /// Its architecture.
    pub target: Target,
    /// Compute units, multiprocessors or threads, as the driver counts them.
    pub compute_units: u32,
    /// Whether it shares the host's memory.
    pub apu: bool,
    /// The name that its driver gives, or nothing.
    pub name: &'a str,
}

/// The generation of a chip's matrix instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MatrixUnit {
    /// It has none.
    None,
    /// MFMA for f32, f16, bf16 and i8.
    Cdna1,
    /// Adds f64 and a full-rate bf16.
    Cdna2,
    /// Adds the fnuz 8-bit floats.
    Cdna3,
    /// Doubles the depth of the 16-bit and i8 instructions. Its 8-bit floats are OCP's.
    Cdna4,
    /// WMMA for f16, bf16 and i8, with the inputs repeated in both halves of a wave.
    Rdna3,
    /// WMMA with no repetition, and for OCP's 8-bit floats too.
    Rdna4,
    /// `mma.sync` for f16, bf16, i8 and f64.
    Ampere,
    /// Adds `wgmma`, the tensor memory accelerator and clusters.
    Hopper,
}

/// A device that the generator can write kernels for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chip {
    /// Its name.
    pub target: Target,
    /// Threads that run in lock step.
    pub wave: u32,
    /// The most shared memory (LDS) that one block can have.
    pub shared_bytes: u32,
    /// Its matrix instructions.
    pub matrix: MatrixUnit,
    /// Whether it has the dot-product instructions for f16 and i8.
    pub dot: bool,
    /// The compute units of a typical card, for selecting with no device at hand.
    pub compute_units: u32,
}

impl Chip {
    /// The most threads in a block, on every chip.
    pub const MAX_THREADS: u32 = 1024;

    /// Any OpenCL device. A wave is only a way to share out the tile, and each device has [`Limits`](crate::Limits) of
    /// its own.
    pub const OPENCL: Self = Self { target: Target::OpenCl, ..amd(0x803, MatrixUnit::None, false, 36) };

    /// Every described chip.
    pub const ALL: &'static [Self] = &[
        amd(0x803, MatrixUnit::None, false, 36),
        amd(0x900, MatrixUnit::None, false, 64),
        amd(0x906, MatrixUnit::None, true, 60),
        amd(0x908, MatrixUnit::Cdna1, true, 120),
        amd(0x90a, MatrixUnit::Cdna2, true, 104),
        amd(0x90c, MatrixUnit::None, false, 8),
        amd(0x942, MatrixUnit::Cdna3, true, 304),
        amd(0x950, MatrixUnit::Cdna4, true, 256),
        amd(0x1010, MatrixUnit::None, false, 20),
        amd(0x1011, MatrixUnit::None, true, 20),
        amd(0x1012, MatrixUnit::None, true, 11),
        amd(0x1013, MatrixUnit::None, false, 12),
        amd(0x1030, MatrixUnit::None, true, 40),
        amd(0x1031, MatrixUnit::None, true, 20),
        amd(0x1032, MatrixUnit::None, true, 16),
        amd(0x1033, MatrixUnit::None, true, 4),
        amd(0x1034, MatrixUnit::None, true, 8),
        amd(0x1035, MatrixUnit::None, true, 6),
        amd(0x1036, MatrixUnit::None, true, 1),
        amd(0x1100, MatrixUnit::Rdna3, true, 48),
        amd(0x1101, MatrixUnit::Rdna3, true, 30),
        amd(0x1102, MatrixUnit::Rdna3, true, 16),
        amd(0x1103, MatrixUnit::Rdna3, true, 6),
        amd(0x1150, MatrixUnit::Rdna3, true, 8),
        amd(0x1151, MatrixUnit::Rdna3, true, 20),
        amd(0x1152, MatrixUnit::Rdna3, true, 4),
        amd(0x1153, MatrixUnit::Rdna3, true, 2),
        amd(0x1200, MatrixUnit::Rdna4, true, 16),
        amd(0x1201, MatrixUnit::Rdna4, true, 32),
        // The shared memory is that of sm86 and sm89, which run this code too.
        nvidia(80, MatrixUnit::Ampere, 99, 108),
        nvidia(90, MatrixUnit::Hopper, 227, 132),
        Self::OPENCL,
        Self { target: Target::OpenClCpu, compute_units: 4, ..Self::OPENCL },
    ];

    /// An earlier chip for which the compiler gives the same instructions, so that their kernels are stored once.
    pub const fn twin(&self) -> Option<Target> {
        Some(Target::Gfx(match self.target {
            Target::Gfx(0x90c) => 0x900,
            Target::Gfx(0x1012) => 0x1011,
            Target::Gfx(0x1013) => 0x1010,
            Target::Gfx(0x1031..=0x1036) => 0x1030,
            Target::Gfx(0x1152 | 0x1153) => 0x1150,
            Target::Gfx(0x1201) => 0x1200,
            _ => return None,
        }))
    }

    /// A typical card with this chip.
    pub const fn hardware(&self) -> Hardware<'static> {
        Hardware { target: self.target, compute_units: self.compute_units, apu: false, name: "" }
    }
}

/// From gfx10 on, the driver counts each pair of compute units as one.
const fn amd(number: u16, matrix: MatrixUnit, dot: bool, compute_units: u32) -> Chip {
    let wave = if number < 0x1000 { 64 } else { 32 };
    let shared_kib = if matches!(matrix, MatrixUnit::Cdna4) { 160 } else { 64 };
    Chip { target: Target::Gfx(number), wave, shared_bytes: shared_kib << 10, matrix, dot, compute_units }
}

const fn nvidia(number: u16, matrix: MatrixUnit, shared_kib: u32, compute_units: u32) -> Chip {
    Chip { target: Target::Sm(number), wave: 32, shared_bytes: shared_kib << 10, matrix, dot: false, compute_units }
}

#[cfg(test)]
mod tests {
    extern crate std;
    use super::*;
    use std::string::ToString;

    #[test]
    fn well_formed_names_survive_parsing_and_coding() {
        for name in ["cpu", "gfx000", "gfx803", "gfx90a", "gfx1031", "gfx13ff", "sm80", "sm120", "opencl", "opencl_cpu"]
        {
            let target = Target::parse(name).unwrap();
            assert_eq!(target.to_string(), name);
            assert_eq!(Target::from_code(target.code()), Some(target));
        }
    }

    #[test]
    fn malformed_names_are_refused() {
        for name in ["", "gfx", "gfx10", "gfx0900", "gfx10300", "gfx+30", "gfxa00", "gfx90g", "sm9", "sm9a", "navi21"] {
            assert_eq!(Target::parse(name), Err(MalformedTarget), "{name}");
        }
    }
}
