//! A stand-in for `libamdhip64`, whose devices are simulated by `gfx-sim`.
//!
//! Queued work runs only when something waits for it, so a missing wait gives a wrong answer. A kernel's fault is
//! printed, and that wait fails with `hipErrorLaunchFailure`.
//!
//! | variable | meaning |
//! |---|---|
//! | `HIP_STAND_IN_DEVICES` | the devices' architectures, such as `gfx1036,gfx90a:sramecc+:xnack-` |
//! | `HIP_STAND_IN_LOG` | a file that gets a line for each kernel run: the target and the symbol |
//! | `HIP_STAND_IN_SABOTAGE` | such as `skip:a,abort:b,hang:c`: what to do in place of a kernel whose symbol has that text |
//! | `HIP_STAND_IN_PROFILE` | if set, each run prints its instruction, memory and bank conflict counts |
//!
//! Two functions serve tests that load the library themselves:
//!
//! - `standInFail(name: *const c_char, status: c_int)` makes the next call of that function fail;
//! - `standInLive() -> usize` counts the live allocations, streams, events, modules and graphs.

mod exports;
mod runtime;
mod streams;

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// Where Cargo puts the shared library for a test that depends on this crate.
///
/// # Panics
/// If the running program's own path is unknown.
pub fn library() -> PathBuf {
    env::current_exe().expect("a test knows its path").with_file_name(format!("{DLL_PREFIX}hip_stand_in{DLL_SUFFIX}"))
}

/// Writes a copy of the library that, like ROCm 5, lacks `hipGetDevicePropertiesR0600`.
pub fn write_rocm5(path: &Path) -> io::Result<()> {
    const NAME: &[u8] = b"PropertiesR0600\0";
    let mut bytes = fs::read(library())?;
    for at in 0..bytes.len() {
        if bytes[at..].starts_with(NAME) {
            bytes[at] = b'_';
        }
    }
    fs::write(path, bytes)
}
