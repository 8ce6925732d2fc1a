//! A kernel that is part of the program.

use std::fmt;

use static_gemm_core::kernel::KernelRefusal;
use static_gemm_core::{KernelConfig, Problem, Target};

use super::Origin;

/// What a compiled kernel uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Resources {
    /// Vector registers for each thread.
    pub registers: u32,
    /// Shared memory (LDS) for each block.
    pub shared_bytes: u32,
    /// The size of its code object.
    pub object_bytes: u32,
}

/// A code object as the program holds it.
#[derive(Clone, Copy)]
pub struct Object {
    /// Raw deflate.
    pub deflated: &'static [u8],
    /// The bytes to replace after inflating, where the object is shared with another target.
    pub patch: &'static [(u32, u8)],
    /// From the manifest.
    pub resources: Resources,
}

/// A kernel in a [`Library`](crate::Library). Each is a static of its own, so a program holds only those it can reach.
pub struct Kernel {
    pub(super) name: &'static str,
    pub(super) target: Target,
    pub(super) config: KernelConfig,
    pub(super) helpers: &'static [&'static Kernel],
    pub(super) object: Option<Object>,
    pub(crate) origin: Origin,
}

/// Why a kernel has no code object to load.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ObjectError {
    /// It is a CPU kernel, or its logic was compiled in before it was built.
    #[error("{0} has no code object; run `static-gemm build` for its logic, then rebuild this program")]
    Missing(&'static Kernel),
    /// The stored bytes are not what the manifest describes.
    #[error("the code object of {0} does not match its manifest; run `static-gemm build`, then rebuild this program")]
    Damaged(&'static Kernel),
}

impl Kernel {
    /// Its name in the logic. For a helper, and for Tensile's logic, that is its symbol.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// Its parameters, which display as its symbol.
    pub const fn config(&self) -> &KernelConfig {
        &self.config
    }

    /// Whether it can compute `problem` with k cut into `split_k` parts.
    #[inline]
    pub fn accepts(&self, problem: &Problem, split_k: u32) -> Result<(), KernelRefusal> {
        match self.origin {
            Origin::Tensile(tensile) => (tensile.code.accepts)(tensile, &self.config, problem, split_k),
            Origin::Ours | Origin::Carried => self.config.accepts(problem, split_k),
        }
    }

    /// What it runs on.
    pub const fn target(&self) -> Target {
        self.target
    }

    /// The kernels that a launch of this one may need.
    pub const fn helpers(&self) -> &'static [&'static Kernel] {
        self.helpers
    }

    /// The helper with this config.
    pub fn helper(&self, config: &KernelConfig) -> Option<&'static Kernel> {
        self.helpers.iter().copied().find(|helper| helper.config == *config)
    }

    /// What it uses, if it has a code object.
    pub const fn resources(&self) -> Option<Resources> {
        match (&self.object, self.origin) {
            (Some(object), _) => Some(object.resources),
            (None, Origin::Tensile(tensile)) => Some(tensile.resources),
            (None, _) => None,
        }
    }

    /// Its code object, as the driver loads it.
    #[cfg(feature = "gpu")]
    pub fn object(&'static self) -> Result<Vec<u8>, ObjectError> {
        if let Origin::Tensile(tensile) = self.origin {
            return Ok(tensile.object.to_vec());
        }
        let object = self.object.as_ref().ok_or(ObjectError::Missing(self))?;
        let size = object.resources.object_bytes as usize;
        let inflated = miniz_oxide::inflate::decompress_to_vec_with_limit(object.deflated, size);
        let mut bytes = inflated.ok().filter(|bytes| bytes.len() == size).ok_or(ObjectError::Damaged(self))?;
        for &(offset, byte) in object.patch {
            *bytes.get_mut(offset as usize).ok_or(ObjectError::Damaged(self))? = byte;
        }
        Ok(bytes)
    }
}

impl PartialEq for Kernel {
    fn eq(&self, other: &Self) -> bool {
        (self.target, self.config, self.name) == (other.target, other.config, other.name)
    }
}

impl Eq for Kernel {}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} kernel `{}`", self.target, self.name)
    }
}

impl fmt::Debug for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} ({})", self.config)
    }
}
