//! Dispatch tables as byte strings, and the one selector that reads them.

mod accept;
mod answer;
mod cheapest;
mod explain;
mod float;
mod grid;
mod hash;
#[doc(hidden)]
pub mod layout;
mod nearest;
mod options;
mod parts;
mod record;
mod select;
mod shortlist;
mod signature;
mod tree;

pub use accept::{Fact, Refusal};
pub use answer::{Reason, Selection, Solution, Source};
pub use explain::{PassedOver, Step, TableTried};
#[doc(hidden)]
pub use hash::{Hashed, Size, halves};
pub use layout::{Comparison, Logic, Quantity, Search};
#[doc(hidden)]
pub use nearest::outwards;
pub use options::{DataType, Metric, Options, Special};
pub use shortlist::{Candidate, Shortlist};
#[doc(hidden)]
pub use signature::Compared;
