//! The conformance suite of `static-gemm`, which `static-gemm check` runs.
//!
//! It forces each kernel of a library in turn, through the public API, and compares every element with a reference.
//! A [`Suite`] runs it all, and a [`Trial`] checks one [`Case`] of your own.
//!
//! ```
//! use static_gemm::{Device, Library};
//! use static_gemm_check::{Level, Suite};
//!
//! let suite = Suite { level: Level::Quick, kernels: vec!["f64".into()], ..Suite::new(Device::cpu(), Library::builtin()) };
//! let report = suite.run(&|_| {});
//! assert!(report.is_success(), "{report}");
//! ```

mod call;
mod case;
mod cases;
mod data;
mod hopper;
mod large;
mod mismatch;
mod placement;
mod report;
mod scenarios;
mod suite;
#[cfg(test)]
mod tests;
mod trial;
mod types;
mod wanted;

pub use call::Call;
pub use case::{Along, Case, Spacing};
pub use data::Data;
pub use mismatch::Mismatch;
pub use report::{Event, Outcome, Report, Verdict};
pub use static_gemm::{AnyInput, with_types};
pub use suite::{Level, Suite};
pub use trial::Trial;
pub use types::{decode, encode, poison, rounded};
pub use wanted::{activated, allowed_error, product_error};
