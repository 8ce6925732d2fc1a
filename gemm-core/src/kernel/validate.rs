//! Whether a target can run a kernel config.

use core::fmt;

use super::{Family, KernelConfig};
use crate::Target;

/// Why a config cannot be a kernel of some target. It displays as a sentence that says what to change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ConfigError {
    /// It breaks this rule.
    Rule(&'static str),
}

impl fmt::Display for ConfigError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rule(rule) => f.write_str(rule),
        }
    }
}

impl core::error::Error for ConfigError {}

impl KernelConfig {
    /// Checks a config that logic names. A target with no description gets the checks that need none.
    pub fn validate(&self, target: Target) -> Result<(), ConfigError> {
        if self.tile.contains(&0) {
            return Err(ConfigError::Rule("every size in `tile` must be at least 1"));
        }
        if matches!(self.family, Family::Blocked | Family::Direct) != (target == Target::Cpu) {
            return Err(ConfigError::Rule(
                "the families `blocked` and `direct` are the CPU's, and the others are for GPUs",
            ));
        }
        Ok(())
    }
}
