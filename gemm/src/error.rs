//! Every way in which a call can fail.

use std::fmt;

use crate::{Api, DeviceId, InvalidGemm, ObjectError, SelectError};

/// Why a call failed. It displays as a sentence that names the cause and, where there is one, the cure.
///
/// `Debug` prints the same sentence, so a `main` that returns this error is readable.
#[derive(Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The description of a GEMM is wrong.
    #[error(transparent)]
    Invalid(Box<InvalidGemm>),

    /// The library has no kernel for a GEMM on that device.
    #[error(transparent)]
    Select(#[from] SelectError),

    /// The text is not the name of a device.
    #[error("`{name}` is not a device: write cpu, hip:N, cuda:N or opencl:N, where N counts from 0")]
    DeviceName {
        /// The text.
        name: Box<str>,
    },

    /// This program cannot use that kind of GPU here.
    #[error("{api} is not available: {reason}")]
    NoDriver {
        /// The kind.
        api: Api,
        /// The cause and the cure.
        reason: Box<str>,
    },

    /// The driver works, and has no such device.
    #[error("there is no device {device}: the driver finds {count}; `static-gemm devices` lists them")]
    NoDevice {
        /// The one that was asked for.
        device: DeviceId,
        /// How many of that kind there are.
        count: u32,
    },

    /// The driver reported an error.
    #[error(transparent)]
    Driver(Box<DriverError>),

    /// A kernel has no code object to load.
    #[error(transparent)]
    Object(#[from] ObjectError),

    /// The device has no room for an allocation.
    #[error("{device} is out of memory: it has no room for {bytes} more bytes")]
    OutOfMemory {
        /// The device.
        device: DeviceId,
        /// The size of the allocation.
        bytes: u128,
    },

    /// A kernel needs more scratch memory than the stream may allocate.
    #[error(
        "the kernel needs {needed} bytes of workspace and the stream's cap is {cap}: \
         raise it with `Stream::set_workspace_cap`, or plan again"
    )]
    WorkspaceCap {
        /// The bytes that the kernel needs.
        needed: u64,
        /// The bytes that the stream may allocate.
        cap: u64,
    },

    /// The two sides of a copy differ in length.
    #[error("cannot copy {from} elements over {to}: the lengths must be equal")]
    CopyLength {
        /// The source's length.
        from: usize,
        /// The destination's length.
        to: usize,
    },

    /// A range does not lie within a span.
    #[error("the range {start}..{end} does not lie within a span of {len} elements")]
    Range {
        /// The range's first element.
        start: usize,
        /// The element after its last.
        end: usize,
        /// The span's length.
        len: usize,
    },

    /// Memory of one device was given to another.
    #[error("{what} is on {found} and the work is on {expected}: copy it there with `Device::upload`")]
    WrongDevice {
        /// The operand at fault.
        what: &'static str,
        /// The device that it is on.
        found: DeviceId,
        /// The device that the work is on.
        expected: DeviceId,
    },

    /// The file that `STATIC_GEMM_LOG` names cannot be written.
    #[error("cannot write the log of GEMMs to {cause}; set STATIC_GEMM_LOG to another file, or unset it")]
    Log {
        /// The path and the system's error.
        cause: Box<str>,
    },

    /// The request has no meaning here.
    #[error("{0}")]
    Unsupported(&'static str),
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A failed call to a GPU's driver.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{call} failed with error {code} ({text}){detail}")]
#[non_exhaustive]
pub struct DriverError {
    /// The driver's name for the function.
    pub call: &'static str,
    /// The `hipError_t`, `CUresult` or OpenCL's status.
    pub code: i32,
    /// The driver's own words for that code.
    pub text: String,
    detail: String,
}

impl Error {
    pub(crate) fn driver(call: &'static str, code: i32, text: String) -> Self {
        Self::Driver(Box::new(DriverError { call, code, text, detail: String::new() }))
    }

    /// Adds to a driver's error what it was asked to do.
    #[cold]
    pub(crate) fn during(mut self, detail: fmt::Arguments<'_>) -> Self {
        if let Self::Driver(error) = &mut self {
            error.detail += &format!(" {detail}");
        }
        self
    }
}
