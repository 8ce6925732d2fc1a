//! How failures, and panics, reach C.

use std::any::Any;
use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use static_gemm::Error;

/// What a function returns. After anything but success, `static_gemm_last_error` gives the cause and the cure.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Success = 0,
    /// An argument is wrong. Nothing was written.
    InvalidArgument = 1,
    /// There is no such device, or no driver for it.
    NoDevice = 2,
    /// This build has no kernel for that device or that GEMM.
    Unsupported = 3,
    OutOfMemory = 4,
    /// The GPU's driver reported an error.
    DriverError = 5,
    /// A bug in the library.
    InternalError = 6,
}

/// It is boxed so that a `Result` of it fits a register.
pub struct Failure(Box<(Status, String)>);

impl Failure {
    fn new(status: Status, message: String) -> Self {
        Self(Box::new((status, message)))
    }

    pub fn status(&self) -> Status {
        self.0.0
    }

    pub fn message(&self) -> &str {
        &self.0.1
    }
}

#[cold]
pub fn invalid(message: impl ToString) -> Failure {
    Failure::new(Status::InvalidArgument, message.to_string())
}

impl From<Error> for Failure {
    #[cold]
    fn from(error: Error) -> Self {
        let status = match error {
            Error::NoDriver { .. } | Error::NoDevice { .. } => Status::NoDevice,
            Error::Select(_) | Error::Unsupported(_) => Status::Unsupported,
            Error::OutOfMemory { .. } | Error::WorkspaceCap { .. } => Status::OutOfMemory,
            Error::Driver(_) => Status::DriverError,
            _ => Status::InvalidArgument,
        };
        Self::new(status, error.to_string())
    }
}

#[cold]
fn panicked(payload: Box<dyn Any + Send>) -> Failure {
    let text = payload.downcast_ref::<&str>().copied().or(payload.downcast_ref::<String>().map(String::as_str));
    Failure::new(Status::InternalError, format!("a bug in static-gemm: {}", text.unwrap_or("a panic")))
}

thread_local!(static LAST_ERROR: RefCell<CString> = RefCell::default());

#[cold]
fn record(failure: &Failure) {
    // A thread that is ending can no longer ask.
    _ = LAST_ERROR.try_with(|last| last.replace(CString::new(failure.message().replace('\0', "")).unwrap_or_default()));
}

/// Runs the body of an exported function. A failure, or a panic, becomes the thread's last error.
#[inline(always)]
pub fn attempt(body: impl FnOnce() -> Result<(), Failure>) -> Result<(), Failure> {
    catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|payload| Err(panicked(payload))).inspect_err(record)
}

#[inline(always)]
pub fn status_of(body: impl FnOnce() -> Result<(), Failure>) -> Status {
    attempt(body).map_or_else(|failure| failure.status(), |()| Status::Success)
}

/// The message of this thread's latest failure, or an empty string. It stays valid until the thread's next failure.
#[unsafe(no_mangle)]
pub extern "C" fn static_gemm_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status_and_a_message() {
        assert_eq!(status_of(|| panic!("index {}", 7)), Status::InternalError);
        // SAFETY: the message is a C string, and nothing fails in between.
        assert_eq!(unsafe { std::ffi::CStr::from_ptr(static_gemm_last_error()) }, c"a bug in static-gemm: index 7");
    }
}
