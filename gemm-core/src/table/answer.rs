//! What selection returns.

use core::fmt;

use super::Logic;
use crate::KernelConfig;
use crate::named::named_enum;

named_enum! {
    /// Where a logic file's sizes and constants came from. Tensile's files count as measured.
    pub enum Source {
        /// From timing the kernels on a device.
        Measured = "measured",
        /// From the device's specification.
        Modelled = "modelled",
    }
}

/// Why a solution was chosen. It displays as a short phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// The logic lists this very size.
    Exact(Source),
    /// The cost model predicts that no other kernel is faster.
    Model {
        /// Where the model's constants came from.
        source: Source,
        /// The predicted time.
        ns: u64,
    },
    /// Of the rows whose solutions accept the problem, this m, n and k is the nearest by the table's rule.
    Nearest([u32; 3]),
    /// A decision tree said yes.
    Tree,
    /// No decision tree's solution was taken, and this is the one for that case.
    TreeFallback,
    /// The program named the kernel.
    Pinned,
}

impl Reason {
    /// Whether the logic lists this very size.
    pub const fn is_exact(&self) -> bool {
        matches!(self, Self::Exact(_))
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Exact(source) => write!(f, "exact size in {source} logic"),
            Self::Model { source, ns } => write!(f, "cost model of {source} logic, {:.1} us", ns as f64 / 1e3),
            Self::Nearest([m, n, k]) => write!(f, "nearest size, {m}x{n}x{k}"),
            Self::Pinned => f.write_str("pinned"),
            Self::Tree => f.write_str("a decision tree said yes"),
            Self::TreeFallback => f.write_str("the fallback of the decision trees"),
        }
    }
}

/// The answer of a [`Logic`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Selection {
    /// The solution's number among all those of the logic, for [`Logic::solution`].
    pub id: u32,
    /// Its position in its own file's list, from 0: the number that Tensile's size rows give.
    pub position: u32,
    /// The parts that k is cut into.
    pub split_k: u32,
    /// Why it was chosen.
    pub reason: Reason,
}

/// One solution of a [`Logic`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solution<'a> {
    /// Its file, within the folder that was compiled.
    pub file: &'a str,
    /// Its position in that file's list, from 0.
    pub position: u32,
    /// The m, n and k that a block takes at a time.
    pub tile: [u16; 3],
    /// Its name and parameters, if the file is in our own format.
    pub kernel: Option<(&'a str, KernelConfig)>,
}

impl<'a> Logic<'a> {
    /// The solution that a [`Selection::id`] stands for.
    ///
    /// # Panics
    /// If the number is not one of this logic's.
    pub const fn solution(&self, id: u32) -> Solution<'a> {
        let (file, position, tile, kernel) = match id.checked_sub(self.modelled.len() as u32) {
            Some(at) => {
                let found = self.tensile(at);
                (found.file, found.position, [found.tile_m, found.tile_n, found.tile_k], None)
            }
            None => {
                let found = self.modelled(id);
                (found.file, found.position, found.config.tile, Some((self.text(found.name), found.config)))
            }
        };
        Solution { file: self.text(self.file(file).path), position, tile, kernel }
    }

    /// How many solutions it has.
    pub const fn solution_count(&self) -> usize {
        self.modelled.len() + self.solutions.len()
    }

    /// How many sizes it lists.
    pub const fn row_count(&self) -> usize {
        self.rows.len()
    }
}
