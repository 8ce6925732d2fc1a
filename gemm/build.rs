//! Tells the macro which features are on, and rebuilds when a logic file or a kernel is edited, added or removed.

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=logic");
    println!("cargo::rerun-if-changed=asm");
    println!("cargo::rerun-if-changed=reserve");
    let features = env::var("CARGO_CFG_FEATURE").unwrap_or_default();
    let out = env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?;
    fs::write(Path::new(&out).join("builtin.rs"), format!("static_gemm_macros::builtin_library!({features:?});"))
}
