//! Merges checked files into the bytes of a `Logic`.

mod boxes;
mod draft;
mod hash;
mod native;
mod tensile;
mod writer;

use std::path::PathBuf;

use static_gemm_core::table::Logic;
use static_gemm_core::{KernelConfig, Target};

use crate::{Errors, Sources};
use writer::Writer;

/// Tables, and what a library must bind their solutions to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Compiled {
    /// What `Logic` reads.
    pub bytes: Vec<u8>,
    /// Each target's kernels, once for each name.
    pub kernels: Vec<NamedKernel>,
    /// What each solution is, by `Selection::id`.
    pub solutions: Vec<SolutionOf>,
}

/// Where a solution of [`Compiled`] tables came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SolutionOf {
    /// Our own logic: the position in [`Compiled::kernels`].
    Kernel(usize),
    /// Tensile's logic.
    Tensile {
        /// The position in [`Sources::tensile_files`].
        file: usize,
        /// The position in that file's solutions.
        position: usize,
    },
}

/// A kernel that logic names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedKernel {
    /// What it runs on.
    pub target: Target,
    /// Its name in the logic.
    pub name: String,
    /// Its parameters.
    pub config: KernelConfig,
    /// The first file that names it.
    pub path: PathBuf,
    /// The line there.
    pub line: u32,
}

impl Compiled {
    /// The tables, ready to select.
    pub fn logic(&self) -> Logic<'_> {
        Logic::from_bytes(&self.bytes)
    }

    /// The kernel of a solution, if it came from our own format.
    pub fn kernel(&self, id: u32) -> Option<&NamedKernel> {
        match self.solutions.get(id as usize)? {
            SolutionOf::Kernel(at) => Some(&self.kernels[*at]),
            SolutionOf::Tensile { .. } => None,
        }
    }
}

pub(crate) fn compile(sources: &Sources, only: Option<Target>) -> Result<Compiled, Errors> {
    let mut compiled = Compiled { bytes: Vec::new(), kernels: Vec::new(), solutions: Vec::new() };
    let (mut writer, mut errors) = (Writer::default(), Errors::default());
    for target in sources.targets().into_iter().filter(|&target| only.is_none_or(|only| only == target)) {
        native::add(&sources.native, target, &mut writer, &mut compiled, &mut errors);
    }
    tensile::add(&sources.tensile, only, &mut writer, &mut compiled);
    compiled.bytes = writer.finish();
    errors.or(compiled)
}
