//! Whether a target can run a kernel config.

use core::fmt;

use super::{Family, KernelConfig, Step, cpu};
use crate::{Chip, Target, Type};

/// Why a config cannot be a kernel of some target. It displays as a sentence that says what to change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are the words of the message")]
pub enum ConfigError {
    /// It breaks this rule.
    Rule(&'static str),
    /// The target has no such instruction for the type.
    Instruction { step: Step, input: Type, target: Target },
    /// Some wave would have less than one instruction's worth of the tile.
    TileTooSmall { least: [u32; 3] },
    /// It needs more shared memory than a block can have.
    SharedMemory { needed: u32, limit: u32, target: Target },
    /// It needs more threads than a block can have.
    Threads { needed: u32 },
}

impl ConfigError {
    pub(super) fn unless(holds: bool, rule: &'static str) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(Self::Rule(rule)) }
    }
}

impl fmt::Display for ConfigError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rule(rule) => f.write_str(rule),
            Self::Instruction { step, input, target } => {
                write!(
                    f,
                    "{target} has no {step} instruction for {input} in this family: use `family: tiled` and `step: fma`"
                )
            }
            Self::TileTooSmall { least: [m, n, k] } => {
                write!(f, "with these `waves` and this `step`, `tile` must be at least [{m}, {n}, {k}]")
            }
            Self::SharedMemory { needed, limit, target } => write!(
                f,
                "it needs {needed} bytes of shared memory (LDS) and {target} has {limit}: use a smaller `tile` or fewer `stages`"
            ),
            Self::Threads { needed } => {
                write!(f, "it needs {needed} threads and a block has at most {}: use fewer `waves`", Chip::MAX_THREADS)
            }
        }
    }
}

impl core::error::Error for ConfigError {}

impl KernelConfig {
    /// Checks a config that logic names. A target with no description gets the checks that need none.
    pub fn validate(&self, target: Target) -> Result<(), ConfigError> {
        let rule = ConfigError::unless;
        let family = self.family;
        rule(!self.input.outputs().is_empty(), "i32 is an output type: for integers use `type: i8`")?;
        rule(
            !self.tile.contains(&0) && !self.waves.contains(&0),
            "every size in `tile` and `waves` must be at least 1",
        )?;
        rule(family.is_cpu() || target != Target::Cpu, "this `family` is for GPUs, and the target is the CPU")?;
        rule(!family.is_cpu() || target == Target::Cpu, "this `family` is for the CPU: use `tiled` or `streamed`")?;
        rule(family != Family::Tensile, "Tensile's kernels are named by Tensile's logic: use `tiled`")?;
        rule(!matches!(family, Family::Reduce | Family::Pack), "helper kernels come by themselves: remove this one")?;
        rule(family == Family::Hopper || self.cluster == [1, 1], "only the hopper family has a `cluster`")?;
        rule(
            family == Family::Hopper || (self.widths, self.turns) == (1, 1),
            "only the hopper family has `widths` and `turns`",
        )?;
        rule(family == Family::Streamed || self.lanes == 1, "only the streamed family has `lanes`")?;
        let is_portable = !matches!(self.step, Step::Bf16x3 | Step::Tf32 | Step::F64);
        rule(family == Family::Hopper || is_portable, "only the hopper family has `step` bf16x3, tf32 and f64")?;
        rule(
            !matches!(self.step, Step::Bf16x3 | Step::F64) || matches!(self.input, Type::F32 | Type::C32),
            "`step: bf16x3` and `step: f64` are for f32 and c32: use `step: matrix`",
        )?;
        rule(self.step != Step::Tf32 || self.input == Type::F32, "`step: tf32` is for f32: use `step: matrix`")?;
        rule(!self.cluster.contains(&0), "each size in `cluster` is 1 or 2")?;
        if family.is_cpu() {
            return cpu::validate(self);
        }
        if family == Family::Streamed {
            let unused = self.step == Step::Fma && self.waves == [1, 1] && self.stages == 1;
            rule(unused, "the streamed family has no `step`, `waves` or `stages`")?;
            let sizes = self.tile.iter().all(|size| size.is_power_of_two() && *size <= 16);
            rule(sizes, "the sizes in a streamed `tile` must be powers of two, at most 16")?;
            rule(self.lanes.is_power_of_two() && self.lanes <= 32, "`lanes` must be a power of two, at most 32")?;
            rule(self.lanes == 1 || !target.is_opencl(), "OpenCL 1.2 cannot sum over `lanes`: remove that key")?;
        }
        let Some(chip) = target.chip() else { return Ok(()) };
        let block = self.block(chip)?;
        if block.threads > Chip::MAX_THREADS {
            return Err(ConfigError::Threads { needed: block.threads });
        }
        if block.shared_bytes > chip.shared_bytes {
            return Err(ConfigError::SharedMemory { needed: block.shared_bytes, limit: chip.shared_bytes, target });
        }
        Ok(())
    }
}
