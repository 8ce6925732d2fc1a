//! What the macros' output refers to. None of it is stable.

use static_gemm_core::table::Logic;
pub use static_gemm_core::{KernelConfig, Target};

pub use super::kernel::Object;
use super::{Kernel, Library};

/// One target's tables, and the kernels that they select.
pub struct Shelf {
    /// The target.
    pub target: Target,
    /// Its tables.
    pub logic: Logic<'static>,
    /// The kernel of each solution.
    pub solutions: &'static [&'static Kernel],
    /// Each kernel once.
    pub kernels: &'static [&'static Kernel],
}

/// The target with a code.
pub const fn target(code: u32) -> Target {
    Target::from_code(code).expect("the macros write only the codes of targets")
}

/// A kernel.
pub const fn kernel(
    name: &'static str,
    target: Target,
    config: KernelConfig,
    helpers: &'static [&'static Kernel],
    object: Option<Object>,
) -> Kernel {
    Kernel { name, target, config, helpers, object }
}

/// A library.
pub const fn library(shelves: &'static [&'static Shelf]) -> Library {
    Library { shelves, layers: &[] }
}
