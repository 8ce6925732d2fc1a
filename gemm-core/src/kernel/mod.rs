//! Our kernels: their parameters, what they accept and what they cost.

mod accept;
mod config;
mod cost;
mod validate;

pub use accept::KernelRefusal;
pub use config::{Family, KernelConfig, Layout, Step};
pub use cost::{Estimate, KernelRates, MachineRates};
pub use validate::ConfigError;
