//! Logic bound to kernels.

mod demands;
mod include;
mod kernel;
pub(crate) mod narrow;
#[doc(hidden)]
pub mod private;
mod table;
pub mod targets;
mod tensile;

use std::fmt;

use static_gemm_core::kernel::{KernelRates, MachineRates};
use static_gemm_core::table::{Logic, Reason};
use static_gemm_core::{Hardware, Op, Problem, Target, Type};

pub use kernel::{Kernel, ObjectError, Resources};
use private::Shelf;
pub use table::Table;
pub(crate) use tensile::{Origin, TensileKernel};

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
    let feature = served_by(target).find(|&target| target == Target::Cpu || target.chip().is_some());
    if served_by(target).any(|target| targets::ENABLED_TARGETS.contains(&target)) {
        "give it logic for that target, or put it over `Library::builtin()` with `Library::layered`".to_owned()
    } else if let Some(feature) = feature.map(Target::feature) {
        format!("enable the Cargo feature `{feature}` of static-gemm")
    } else {
        "none are built in, so supply logic and kernels with `include_library!`".to_owned()
    }
}

/// The targets whose kernels a device takes, in order.
fn served_by(device: Target) -> impl Iterator<Item = Target> {
    [device].into_iter().chain(device.falls_back_to())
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
        let own = self.select_from(hardware.target, hardware, problem);
        let (Err(has_own), Some(other)) = (own, hardware.target.falls_back_to()) else {
            return match own {
                Ok(choice) => Ok(choice),
                Err(has_own) => Err(SelectError::new(has_own, hardware.target, problem)),
            };
        };
        match self.select_from(other, hardware, problem) {
            Ok(choice) => Ok(choice),
            Err(has_other) => Err(SelectError::new(has_own || has_other, hardware.target, problem)),
        }
    }

    /// The first answer of one target's shelves, or whether there are any.
    const fn select_from(&self, target: Target, hardware: &Hardware<'_>, problem: &Problem) -> Result<Choice, bool> {
        let (mut known, mut layers) = (false, self.layers);
        if let Some(shelf) = self.shelf(target) {
            if let Some(found) = shelf.find(hardware, problem) {
                let kernel = shelf.solutions[found.id as usize];
                return Ok(Choice { kernel, split_k: found.split_k, reason: found.reason });
            }
            known = true;
        }
        while let [layer, rest @ ..] = layers {
            match layer.select_from(target, hardware, problem) {
                Ok(choice) => return Ok(choice),
                Err(has_target) => (known, layers) = (known | has_target, rest),
            }
        }
        Err(known)
    }

    /// The kernels that it can select on a device of this target, in the order of [`Library::logic`]. Their helpers are
    /// not among them.
    pub fn kernels(&self, target: Target) -> impl Iterator<Item = &'static Kernel> + use<> {
        self.shelves_for(target).flat_map(|shelf| shelf.kernels.iter().copied())
    }

    /// The tables that such a device is served by: its target's own, upper layers first, and then sm80's if it runs those.
    pub fn logic(&self, target: Target) -> impl Iterator<Item = Logic<'static>> + use<> {
        self.shelves_for(target).map(|shelf| shelf.logic)
    }

    fn shelves_for(&self, device: Target) -> impl Iterator<Item = &'static Shelf> + use<> {
        let library = *self;
        served_by(device).flat_map(move |target| library.all_shelves().filter(move |shelf| shelf.target == target))
    }

    /// The constants with which the cost model weighs one of its kernels: measured ones, where it has any.
    pub fn rates(&self, kernel: &Kernel) -> Option<(KernelRates, MachineRates)> {
        self.all_shelves().into_iter().find_map(|shelf| {
            let id = shelf.solutions.iter().position(|solution| *solution == kernel)?;
            Some(shelf.logic.rates(id as u32))
        })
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
