//! OpenCL, made to answer the table of driver functions, so that streams, ordering and workspaces are written once.
//!
//! A stream is an in-order queue. Each buffer is given a range of addresses, which a launch turns back into the buffer
//! and an offset.

mod cards;
mod context;
mod functions;
pub(crate) mod memory;
mod program;

use cl3::types::{cl_event, cl_int};

pub use cards::Properties;
pub(crate) use cards::properties;
pub(crate) use context::{adopt, release};
pub(super) use functions::OpenCl;
pub(super) use program::{build, launch};

use crate::Error;

/// Turns the status of the function with this name into an error.
pub(crate) fn failed(call: &'static str) -> impl Fn(cl_int) -> Error {
    move |code| Error::driver(call, code, cl3::error_codes::error_text(code).into())
}

/// The number, or handle, that a `clGet...Info` function gave.
fn number(info: Result<Vec<u8>, cl_int>, call: &'static str) -> Result<u64, Error> {
    let bytes = info.map_err(failed(call))?;
    let narrow = || bytes.first_chunk().map_or(0, |word| u32::from_ne_bytes(*word).into());
    Ok(bytes.first_chunk().map_or_else(narrow, |word| u64::from_ne_bytes(*word)))
}

/// The string that one gave.
fn text(info: Result<Vec<u8>, cl_int>, call: &'static str) -> Result<String, Error> {
    Ok(String::from_utf8_lossy(&info.map_err(failed(call))?).trim_end_matches('\0').trim().to_owned())
}

/// The event of a command, which is released when it is dropped.
pub(crate) struct Queued(cl_event);

impl Queued {
    /// From the result of the `clEnqueue...` function with this name.
    pub fn by(call: &'static str, result: Result<cl_event, cl_int>) -> Result<Self, Error> {
        result.map(Self).map_err(failed(call))
    }

    fn wait(&self) -> Result<(), Error> {
        cl3::event::wait_for_events(&[self.0]).map_err(failed("clWaitForEvents"))
    }
}

impl Drop for Queued {
    fn drop(&mut self) {
        // SAFETY: the event is ours. The driver keeps it until its command has finished.
        let _ = unsafe { cl3::event::release_event(self.0) };
    }
}
