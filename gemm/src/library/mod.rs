//! Logic bound to kernels.

mod demands;
mod include;
mod kernel;
pub(crate) mod narrow;
#[doc(hidden)]
pub mod private;
mod table;
pub mod targets;

use std::fmt;

use static_gemm_core::table::{Logic, Reason};
use static_gemm_core::{Hardware, Op, Problem, Target, Type};

pub use kernel::{Kernel, ObjectError, Resources};
use private::Shelf;
pub use table::Table;

/// Logic whose every solution is bound to a kernel in the program.
#[derive(Clone, Copy)]
pub struct Library {
    shelves: &'static [&'static Shelf],
    /// Asked in order, after the shelves.
    layers: &'static [&'static Library],
}

/// The kernel that a [`Library`] picks for a problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    /// The kernel.
    pub kernel: &'static Kernel,
    /// The parts that k is cut into.
    pub split_k: u32,
    /// Why it was picked.
    pub reason: Reason,
}

/// Why a [`Library`] has no kernel for a problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SelectError {
    /// It has no logic for the device's target.
    #[error("the library has no kernels for {target}; {}", cure(*target))]
    NoTarget {
        /// The device's target.
        target: Target,
    },
    /// None of the target's kernels accepts the problem.
    #[error(
        "no {target} kernel in the library accepts this {input} {op_a}{op_b} problem; `static-gemm select` says why each refuses"
    )]
    NoKernel {
        /// The device's target.
        target: Target,
        /// The type of A and B.
        input: Type,
        /// What is done to A.
        op_a: Op,
        /// What is done to B.
        op_b: Op,
    },
}

impl SelectError {
    const fn new(has_target: bool, target: Target, &Problem { input, op_a, op_b, .. }: &Problem) -> Self {
        if has_target { Self::NoKernel { target, input, op_a, op_b } } else { Self::NoTarget { target } }
    }
}

fn cure(target: Target) -> String {
    if targets::ENABLED_TARGETS.contains(&target) {
        "give it logic for that target, or put it over `Library::builtin()` with `Library::layered`".to_owned()
    } else if target == Target::Cpu || target.chip().is_some() {
        format!("enable the Cargo feature `{target}` of static-gemm")
    } else {
        "none are built in, so supply logic and kernels with `include_library!`".to_owned()
    }
}

impl Library {
    /// The kernels and logic of every enabled target.
    pub const fn builtin() -> &'static Self {
        &targets::BUILTIN
    }

    /// Libraries laid over each other: the first that has a kernel for a problem gives it.
    ///
    /// ```
    /// use static_gemm::Library;
    /// # static TUNED: Library = Library::layered(&[]);
    ///
    /// static LIBRARY: Library = Library::layered(&[&TUNED, Library::builtin()]);
    /// ```
    pub const fn layered(layers: &'static [&'static Self]) -> Self {
        Self { shelves: &[], layers }
    }

    /// Chooses the kernel for a problem on a device.
    pub const fn select(&self, hardware: &Hardware<'_>, problem: &Problem) -> Result<Choice, SelectError> {
        let (target, mut known) = (hardware.target, false);
        if let Some(shelf) = self.shelf(target) {
            if let Some(found) = shelf.find(hardware, problem) {
                let kernel = shelf.solutions[found.id as usize];
                return Ok(Choice { kernel, split_k: found.split_k, reason: found.reason });
            }
            known = true;
        }
        let mut at = 0;
        while at < self.layers.len() {
            match self.layers[at].select(hardware, problem) {
                Ok(choice) => return Ok(choice),
                Err(error) => known |= matches!(error, SelectError::NoKernel { .. }),
            }
            at += 1;
        }
        Err(SelectError::new(known, target, problem))
    }

    /// The kernels that a target's logic names, upper layers first. Their helpers are not among them.
    pub fn kernels(&self, target: Target) -> impl Iterator<Item = &'static Kernel> + use<> {
        let shelves = self.all_shelves().filter(move |shelf| shelf.target == target);
        shelves.flat_map(|shelf| shelf.kernels.iter().copied())
    }

    /// A target's tables in each layer that has them, upper layers first.
    pub fn logic(&self, target: Target) -> impl Iterator<Item = Logic<'static>> + use<> {
        self.all_shelves().filter(move |shelf| shelf.target == target).map(|shelf| shelf.logic)
    }

    /// The targets that it has logic for.
    pub fn targets(&self) -> impl Iterator<Item = Target> + use<> {
        self.all_shelves().map(|shelf| shelf.target).collect::<std::collections::BTreeSet<_>>().into_iter()
    }

    const fn shelf(&self, target: Target) -> Option<&'static Shelf> {
        let mut at = 0;
        while at < self.shelves.len() {
            if self.shelves[at].target.code() == target.code() {
                return Some(self.shelves[at]);
            }
            at += 1;
        }
        None
    }

    fn all_shelves(&self) -> impl Iterator<Item = &'static Shelf> + use<> {
        let library = *self;
        (0..).map_while(move |at| library.nth_shelf(at).ok())
    }
}

impl fmt::Debug for Library {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Library").field("targets", &self.targets().collect::<Vec<_>>()).finish()
    }
}
