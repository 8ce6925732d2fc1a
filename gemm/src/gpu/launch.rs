//! Turns a call into launches.

use super::GpuStream;
use crate::call::Call;
use crate::{Error, Kernel};

pub(crate) fn run(_queue: &GpuStream, _kernel: &'static Kernel, _split_k: u32, _call: &Call) -> Result<(), Error> {
    Err(Error::Unsupported("this build cannot launch GPU kernels"))
}
