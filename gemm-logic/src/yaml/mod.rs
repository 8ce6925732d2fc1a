//! YAML as a compact tree whose nodes know their lines.
//!
//! It is built from libyaml's events, not through serde, so that the limits below apply while the text is being read
//! and every later error can name its line.

mod de;
mod events;
mod tree;
#[cfg(feature = "write")]
mod write;

use std::io::Read;
use std::path::Path;

pub use tree::{Node, Tree};
#[cfg(feature = "write")]
pub use write::{save, to_yaml};

use crate::error::{Error, Errors, Faults};

/// The largest file.
pub const MAX_BYTES: u64 = 256 << 20;
/// The deepest nesting of lists and maps.
pub const MAX_DEPTH: usize = 32;
/// How many values aliases may add for each one that is written out, beyond [`FREE_ALIASED`].
pub const MAX_ALIAS_GROWTH: u64 = 16;
/// How many values aliases may add to any file.
pub const FREE_ALIASED: u64 = 1_000_000;

/// The bytes of a file that is within the limit.
pub fn read(path: &Path) -> Result<Vec<u8>, Error> {
    let unreadable = |cause| Error::new(path, None, format!("cannot read it: {cause}"));
    let file = std::fs::File::open(path).map_err(unreadable)?;
    let size = file.metadata().map_err(unreadable)?.len();
    let mut bytes = Vec::new();
    if size <= MAX_BYTES {
        bytes.reserve_exact(size as usize + 1);
        file.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    }
    if size.max(bytes.len() as u64) > MAX_BYTES {
        return Err(Error::new(path, None, format!("it is over the limit of {} MiB; split it", MAX_BYTES >> 20)));
    }
    Ok(bytes)
}

/// Parses a file's bytes and hands its top node to `lower`, which may record any number of faults.
pub fn lower<T>(path: &Path, bytes: &[u8], lower: impl FnOnce(Node, &mut Faults) -> Option<T>) -> Result<T, Errors> {
    let mut faults = Faults::default();
    let value = faults.keep(Tree::parse(bytes)).and_then(|tree| lower(tree.root(), &mut faults));
    faults.finish(path, value)
}
