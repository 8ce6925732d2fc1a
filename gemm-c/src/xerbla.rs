//! Reports a wrong argument to the handler of the program, or of the BLAS that it also links.

use std::ffi::{CStr, c_char, c_int};

/// What the program defines. Each is null if it does not.
#[repr(C)]
struct Hooks {
    xerbla: Option<unsafe extern "C" fn(*const c_char, &c_int, usize)>,
    cblas_xerbla: Option<unsafe extern "C" fn(c_int, *const c_char, *const c_char, ...)>,
    /// While it is set, the reference's handler exchanges the positions that a row-major call would have exchanged.
    row_major: *mut c_int,
}

// Weak references, which stable Rust has no attribute for. `dlsym` would miss a handler that the program does not export.
#[cfg(target_os = "linux")]
std::arch::global_asm!(
    ".weak xerbla_, cblas_xerbla, RowMajorStrg",
    ".pushsection .data.rel.ro.static_gemm_hooks, \"aw\"",
    ".balign 8",
    ".globl static_gemm_hooks",
    ".hidden static_gemm_hooks",
    "static_gemm_hooks:",
    ".dc.a xerbla_, cblas_xerbla, RowMajorStrg",
    ".popsection",
);

#[cfg(target_os = "linux")]
fn hooks() -> Hooks {
    unsafe extern "C" {
        static static_gemm_hooks: Hooks;
    }
    // SAFETY: the linker has filled in the three addresses.
    unsafe { (&raw const static_gemm_hooks).read() }
}

#[cfg(not(target_os = "linux"))]
fn hooks() -> Hooks {
    Hooks { xerbla: None, cblas_xerbla: None, row_major: std::ptr::null_mut() }
}

/// Says that the argument at this position, counted from 1, is wrong.
#[cold]
pub fn report(routine: &CStr, position: c_int) {
    let hooks = hooks();
    // SAFETY: these are the handlers' signatures in the reference BLAS, and the flag is an `int`.
    unsafe {
        match (hooks.cblas_xerbla.filter(|_| routine.to_bytes().starts_with(b"cblas")), hooks.xerbla) {
            (Some(handler), _) => {
                if !hooks.row_major.is_null() {
                    hooks.row_major.write(0);
                }
                handler(position, routine.as_ptr(), c"".as_ptr());
            }
            (None, Some(handler)) => handler(routine.as_ptr(), &position, routine.count_bytes()),
            (None, None) => {
                complain(routine, &format!("argument {position} has an illegal value, so nothing was computed"))
            }
        }
    }
}

pub fn complain(routine: &CStr, message: &str) {
    use std::io::Write;
    // There is nowhere else to say it.
    _ = writeln!(std::io::stderr(), "static-gemm: {}: {message}", routine.to_string_lossy().trim_end());
}
