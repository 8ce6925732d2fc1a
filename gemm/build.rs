//! Rebuilds the built-in tables when a logic file or a kernel is edited, added or removed.

fn main() {
    println!("cargo::rerun-if-changed=logic");
    println!("cargo::rerun-if-changed=asm");
}
