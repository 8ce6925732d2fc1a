//! The macros that compile a user's logic. They pass `$crate` on, so they work under any name for this crate.

/// Compiles logic files into a [`Logic`](crate::Logic), which selects and holds no kernels.
///
/// The path is a file or a folder, from the folder of your `Cargo.toml`. The files may be in our format, rocBLAS's or
/// hipBLASLt's. A fault in one is a compile error with its file and line.
///
/// ```
/// use static_gemm::{Hardware, Logic, Op, Problem, Target, Type, include_logic};
///
/// static LOGIC: Logic = include_logic!("examples/logic/tensile", retarget = [gfx1030 => gfx1031]);
///
/// let card = Hardware { target: Target::Gfx(0x1031), compute_units: 20, apu: false, name: "" };
/// let problem = Problem::tight(Type::F16, Type::F16, [Op::T, Op::N], [768, 77, 768], 1);
/// assert_eq!(LOGIC.select(&card, &problem).map(|found| found.position), Some(1));
/// ```
///
/// | option | meaning |
/// |---|---|
/// | `targets = [gfx90a, gfx942]` | Only these targets' logic, and Tensile's `fallback` files. |
/// | `filter = "gfx942/Equality/*"` | Only the files whose path ends in a match. |
/// | `retarget = [gfx1030 => gfx1031]` | The first target's logic serves the second instead. |
/// | `watch = false` | The compiler does not load the files to watch them. Your `build.rs` must, as below. |
///
/// Editing or removing a file rebuilds your crate. For adding one to do so too, have your `build.rs` print
/// `cargo::rerun-if-changed=` and the folder.
#[macro_export]
macro_rules! include_logic {
    ($($arguments:tt)*) => { $crate::__private::include_logic!($crate; $($arguments)*) };
}

/// Compiles logic files and their kernels into a [`Library`](crate::Library).
///
/// `kernels` is a folder that `static-gemm build` or `static-gemm tune` wrote. A kernel that is not there is taken from
/// the built-in library, and is a compile error if that lacks it too. The other options are those of
/// [`include_logic!`].
///
/// ```
/// use static_gemm::{Library, include_library};
///
/// static MINE: Library = include_library!(logic = "examples/logic/tuned");
/// static LIBRARY: Library = Library::layered(&[&MINE, Library::builtin()]);
/// ```
#[macro_export]
macro_rules! include_library {
    ($($arguments:tt)*) => { $crate::__private::include_library!($crate; $($arguments)*) };
}
