//! Our kernels: their parameters, what they accept, what they cost and how they are launched.

mod accept;
mod amd;
pub mod args;
mod config;
mod cost;
mod cpu;
mod floor;
pub mod foreign;
mod hopper;
mod limits;
mod model;
mod packed;
mod quartet;
mod tiled;
mod validate;
mod vector;
mod work;
mod workload;

pub use accept::KernelRefusal;
pub use config::{Family, KernelConfig, Layout, Step};
pub use cost::{Estimate, KernelRates, MachineRates};
pub use cpu::CpuRoute;
#[doc(hidden)]
pub use floor::Floors;
pub use hopper::HopperShape;
pub use limits::Limits;
pub(crate) use model::bar;
pub use packed::PackedOperand;
#[doc(hidden)]
pub use quartet::Quartet;
pub use tiled::{Atom, TiledShape};
pub use validate::ConfigError;
pub use vector::VectorShape;
pub use work::{Block, Split, Workspace};
pub(crate) use workload::Workload;
