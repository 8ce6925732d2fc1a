//! Builds C programs against the library, installed as the manual says.

use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// A test's own folder, which is also a prefix with the library in it.
pub struct Prefix(pub PathBuf);

/// What a command that must succeed prints, on stdout and then on stderr.
pub fn output(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success(), "{command:?}: {}\n{text}", output.status);
    text
}

impl Prefix {
    /// Installs one of the two libraries: `so` or `a`.
    pub fn with(test: &str, extension: &str) -> Self {
        let (source, root) = (Path::new(env!("CARGO_MANIFEST_DIR")), Path::new(env!("CARGO_TARGET_TMPDIR")).join(test));
        _ = fs::remove_dir_all(&root);
        fs::create_dir_all(root.join("lib/pkgconfig")).unwrap();
        fs::copy(source.join("static-gemm.pc"), root.join("lib/pkgconfig/static-gemm.pc")).unwrap();
        symlink(source.join("include"), root.join("include")).unwrap();
        let library = format!("libstatic_gemm_c.{extension}");
        symlink(env::current_exe().unwrap().with_file_name(&library), root.join("lib").join(library)).unwrap();
        Self(root)
    }

    /// Compiles a file of this package, and gives the command that runs it.
    pub fn compile(&self, file: &str, flags: &[&str]) -> Command {
        // Asked from within the prefix, pkg-config gives paths that have no spaces.
        let mut ask = Command::new("pkg-config");
        let found =
            output(ask.current_dir(&self.0).args(["--cflags", "--libs", "--static", "lib/pkgconfig/static-gemm.pc"]));
        let (source, program) = (Path::new(env!("CARGO_MANIFEST_DIR")).join(file), self.0.join("program"));
        let mut cc = Command::new("cc");
        cc.current_dir(&self.0)
            .args(["-Wall", "-Wextra", "-Werror", "-Wl,--gc-sections", "-o"])
            .arg(&program)
            .arg(source);
        output(cc.args(found.split_whitespace()).args(flags));
        let mut command = Command::new(program);
        command.env("LD_LIBRARY_PATH", self.0.join("lib"));
        command
    }
}
