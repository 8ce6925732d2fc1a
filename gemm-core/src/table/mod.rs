//! Dispatch tables as byte strings, and the one selector that reads them.

mod hash;
#[doc(hidden)]
pub mod layout;
mod select;

#[doc(hidden)]
pub use hash::{Hashed, Size, hash, shard_of};
pub use layout::Logic;
pub use select::{Reason, Selection, Source};
