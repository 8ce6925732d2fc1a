//! Turns logic YAML into the dispatch tables of `static-gemm`.
//!
//! [`Sources`] finds and checks the files, and [`Sources::compile`] lowers them to the bytes that the selector reads.
//! [`Document`] and [`Manifest`] are the two kinds of file that the project itself writes.

mod build;
mod error;
mod files;
mod filter;
mod manifest;
mod native;
mod objects;
mod tensile;
mod yaml;

pub use build::{Compiled, NamedKernel, SolutionOf};
pub use error::{Error, Errors, did_you_mean};
pub use files::{Sources, find_all};
pub use filter::Filter;
pub use manifest::{Manifest, ManifestEntry, StoredObject};
pub use native::{Document, KernelEntry, SizeEntry, Transposes};
pub use objects::{BoundKernel, Carrier, CodeObjects};
pub use static_gemm_core::table::Source;
pub use tensile::{Dialect, ProblemType, TensileFile, TensileSolution};
