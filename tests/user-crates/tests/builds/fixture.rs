//! A user's crate, written out and built with Cargo. All share one target folder, so dependencies are built once.

use std::path::{Path, PathBuf};
use std::process::Command;

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap().to_owned()
}

pub fn scratch() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("crates à part")
}

/// Leaves a file alone if it is right already, so that Cargo does not build it again.
pub fn write(path: &Path, content: impl AsRef<[u8]>) {
    if !std::fs::read(path).is_ok_and(|old| old == content.as_ref()) {
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }
}

pub fn holds(program: &Path, text: &str) -> bool {
    String::from_utf8_lossy(&std::fs::read(program).unwrap()).contains(text)
}

pub fn output(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success(), "{command:?}: {printed}{}", String::from_utf8_lossy(&output.stderr));
    printed
}

/// The one member of a workspace of its own, which calls the library `gemm`.
pub struct Fixture {
    workspace: PathBuf,
}

impl Fixture {
    pub fn new(name: &str, library: &Path, options: &str) -> Self {
        Self::calling_it("gemm", name, library, options)
    }

    /// The same with another name for the library.
    pub fn calling_it(alias: &str, name: &str, library: &Path, options: &str) -> Self {
        let fixture = Self { workspace: scratch().join(name) };
        write(
            &fixture.workspace.join("Cargo.toml"),
            "[workspace]\nmembers = [\"member\"]\nresolver = \"3\"\n[profile.dev]\ndebug = false\n",
        );
        std::fs::copy(repository().join("Cargo.lock"), fixture.workspace.join("Cargo.lock")).unwrap();
        let dependency = format!("package = \"static-gemm\"\npath = {library:?}\n{}", options.replace(", ", "\n"));
        fixture.write(
            "Cargo.toml",
            format!("[package]\nname = \"{name}\"\nedition = \"2024\"\n[dependencies.{alias}]\n{dependency}\n"),
        );
        fixture
    }

    pub fn path(&self, within: &str) -> PathBuf {
        self.workspace.join("member").join(within)
    }

    pub fn write(&self, within: &str, content: impl AsRef<[u8]>) {
        write(&self.path(within), content);
    }

    /// Gives what Cargo prints.
    pub fn cargo(&self, arguments: &[&str]) -> String {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.arg("--offline").args(arguments).current_dir(&self.workspace);
        cargo.env("CARGO_TARGET_DIR", scratch().join("target"));
        output(cargo.env_remove("RUSTFLAGS").env_remove("CARGO_ENCODED_RUSTFLAGS"))
    }

    /// Builds a program and gives its path.
    pub fn build(&self, program: &str, arguments: &[&str]) -> PathBuf {
        self.cargo(&[&["build", "--bin", program], arguments].concat());
        let triple = arguments.iter().skip_while(|&&argument| argument != "--target").nth(1).unwrap_or(&"");
        let profile = if arguments.contains(&"--release") { "release" } else { "debug" };
        scratch()
            .join("target")
            .join(triple)
            .join(profile)
            .join(program)
            .with_extension(std::env::consts::EXE_EXTENSION)
    }

    /// Builds a program and gives what it prints.
    pub fn run(&self, program: &str) -> String {
        output(&mut Command::new(self.build(program, &[])))
    }
}
