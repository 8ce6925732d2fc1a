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
mod tiled;
mod validate;
mod vector;
mod work;

pub use accept::KernelRefusal;
pub use config::{Family, KernelConfig, Layout, Step};
pub use cost::{Estimate, KernelRates, MachineRates};
pub use cpu::CpuRoute;
#[doc(hidden)]
pub use floor::Floors;
pub use hopper::HopperShape;
pub use limits::Limits;
#[doc(hidden)]
pub use model::Quartet;
pub(crate) use model::{Workload, bar};
pub use packed::PackedOperand;
pub use tiled::{Atom, TiledShape};
pub use validate::ConfigError;
pub use vector::VectorShape;
pub use work::{Block, Split, Workspace};
