//! What the macros' output refers to. None of it is stable.

pub use static_gemm_core::kernel::foreign;
use static_gemm_core::table::{Logic, Selection};
use static_gemm_core::{Hardware, Problem};
pub use static_gemm_core::{KernelConfig, Target};

pub use static_gemm_macros::{config, include_library, include_logic};

pub use super::kernel::Object;
pub use super::narrow::{Narrowed, Pick, Wanted, filled, trim};
pub use super::tensile::{TENSILE_CODE, TensileKernel};
use super::{Kernel, Library, Origin};

/// One target's tables, and the kernels that they select.
#[derive(Clone, Copy)]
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

impl Shelf {
    /// Asks the tables, and touches no kernel.
    #[inline]
    pub(super) const fn find(&self, hardware: &Hardware<'_>, problem: &Problem) -> Option<Selection> {
        self.logic.select(hardware, problem)
    }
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
    Kernel { name, target, config, helpers, object, origin: Origin::Ours }
}

/// One of our kernels, standing for a solution of Tensile's.
pub const fn carried(kernel: Kernel) -> Kernel {
    Kernel { origin: Origin::Carried, ..kernel }
}

/// A kernel in a user's code object.
pub const fn built_by_tensile(
    symbol: &'static str,
    target: Target,
    config: KernelConfig,
    tensile: &'static TensileKernel,
) -> Kernel {
    Kernel { origin: Origin::Tensile(tensile), ..kernel(symbol, target, config, &[], None) }
}

/// A library.
pub const fn library(shelves: &'static [&'static Shelf]) -> Library {
    Library { shelves, layers: &[] }
}

/// The object of the kernel, or helper, with this config that is built in or in reserve.
pub const fn builtin_object(target: Target, config: &KernelConfig) -> Option<Object> {
    match object_in(Library::builtin(), target, config) {
        None => object_in(&super::targets::RESERVE, target, config),
        found => found,
    }
}

const fn object_in(library: &Library, target: Target, config: &KernelConfig) -> Option<Object> {
    match library.shelf(target) {
        Some(shelf) => object_among(shelf.kernels, config),
        None => None,
    }
}

const fn object_among(mut kernels: &[&Kernel], config: &KernelConfig) -> Option<Object> {
    while let [kernel, rest @ ..] = kernels {
        if same_bytes(&kernel.config.to_bytes(), &config.to_bytes()) {
            return kernel.object;
        }
        if let Some(object) = object_among(kernel.helpers, config) {
            return Some(object);
        }
        kernels = rest;
    }
    None
}

/// `==` for const code.
pub(crate) const fn same_bytes(mut a: &[u8], mut b: &[u8]) -> bool {
    while let ([first_a, rest_a @ ..], [first_b, rest_b @ ..]) = (a, b) {
        if *first_a != *first_b {
            return false;
        }
        (a, b) = (rest_a, rest_b);
    }
    a.is_empty() && b.is_empty()
}
