//! The GPU back end: one implementation over the symbols of HIP or of CUDA, which OpenCL is made to answer too.

mod context;
mod driver;
mod functions;
mod graph;
pub(crate) mod launch;
mod library;
#[cfg(feature = "opencl")]
pub(crate) mod opencl;
mod order;
mod queue;
mod stream;
mod symbols;
mod workspace;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) use context::{Allocation, Context, Current};
pub(crate) use driver::Driver;
pub(crate) use functions::Function;
pub(crate) use graph::GpuGraph;
pub(crate) use order::{Access, Usage, Uses};
pub(crate) use queue::{Launch, TensorMapSpec};
pub(crate) use stream::GpuStream;

/// No update under these locks can be left half done, so a panic elsewhere does not spoil them.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
