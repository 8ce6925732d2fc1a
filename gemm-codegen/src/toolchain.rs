//! Drives clang, and for NVIDIA ptxas, from generated source to a code object.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;
use std::{env, fs, io};

use sha2::{Digest, Sha256};
use static_gemm_core::kernel::ConfigError;
use static_gemm_core::{Chip, KernelConfig, MatrixUnit, Target};

/// Why a kernel was not compiled.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are the words of the message")]
pub enum CompileError {
    /// A compiler could not be started.
    #[error("cannot run {program:?} ({cause}); install it, or give its path in {variable}")]
    Missing { program: OsString, variable: &'static str, cause: io::Error },
    /// A compiler failed.
    #[error("{program:?} failed:\n{log}")]
    Failed { program: OsString, log: String },
    /// Assembly does not say what it is for.
    #[error("it names no AMD chip; add a line such as `.amdgcn_target \"amdgcn-amd-amdhsa--gfx1031\"`")]
    NoTarget,
    /// The scratch folder could not be used.
    #[error("cannot use a temporary folder: {0}")]
    Scratch(#[from] io::Error),
}

/// The offsets and bytes at which one object differs from another.
type Patch = Vec<(u32, u8)>;

/// All that decides a code object, but for the compilers' versions.
#[derive(Clone, Debug)]
pub struct Recipe {
    chip: &'static Chip,
    source: String,
}

/// A code object and what it uses.
#[derive(Clone, Debug)]
pub struct Compiled {
    /// An ELF file that the driver loads. For sm80 a zero byte follows it, and then PTX for later cards. For OpenCL
    /// it is the source.
    pub object: Vec<u8>,
    /// Vector registers for each thread.
    pub registers: u32,
    /// Bytes for each thread that did not fit in registers.
    pub scratch_bytes: u32,
    log: String,
}

impl Compiled {
    /// What the compiler had to do that costs speed.
    pub fn faults(&self) -> impl Iterator<Item = String> {
        let spills = (self.scratch_bytes > 0).then(|| format!("{} bytes do not fit in registers", self.scratch_bytes));
        spills.into_iter().chain(self.log.lines().filter(|line| line.contains("Performance Loss")).map(String::from))
    }
}

impl Recipe {
    /// Generates the source.
    pub fn new(config: &KernelConfig, chip: &'static Chip) -> Result<Self, ConfigError> {
        Ok(Self { chip, source: crate::source(config, chip)? })
    }

    /// The generated source.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// A hash of the source and the flags, in hexadecimal.
    pub fn hash(&self) -> String {
        let flags = [self.clang_flags(), self.ptxas_flags().unwrap_or_default()].concat().join(" ");
        format!("{:x}", Sha256::new().chain_update(&self.source).chain_update(flags).finalize())[..32].to_owned()
    }

    fn architecture(&self) -> String {
        match self.chip.target {
            Target::Sm(number) => {
                format!("sm_{number}{}", if self.chip.matrix == MatrixUnit::Hopper { "a" } else { "" })
            }
            target => target.to_string(),
        }
    }

    fn clang_flags(&self) -> Vec<String> {
        if self.chip.target.is_opencl() {
            return Vec::new();
        }
        // Kernels say where they fuse, and they read memory as whatever type suits.
        let shared = "-O3 -w -ffp-contract=off -fno-strict-aliasing -fno-gpu-flush-denormals-to-zero -fuse-cuid=none";
        // Lifetime markers turn each `break` into a second branch that later passes cannot undo. Merging the tails of
        // branches makes a wide load wait to be overwritten by the last of the narrow ones.
        let shared = format!("{shared} -Xclang -disable-lifetime-markers -mllvm -sink-common-insts=false");
        let own = match self.chip.target {
            // Drivers compile sm80's PTX, so it keeps to a version that CUDA 12.0 knows.
            Target::Sm(80) => "-x cuda --cuda-feature=+ptx80 -S -fcuda-short-ptr",
            Target::Sm(_) => "-x cuda --cuda-feature=+ptx86 -S -fcuda-short-ptr",
            // Version 4 is the one that every ROCm from 5.0 on loads.
            _ => "-x hip --no-gpu-bundle-output -mcode-object-version=4 -Rpass-analysis=kernel-resource-usage",
        };
        let flags =
            format!("{own} --offload-device-only --offload-arch={} -nogpuinc -nogpulib {shared}", self.architecture());
        flags.split(' ').map(String::from).collect()
    }

    fn ptxas_flags(&self) -> Option<Vec<String>> {
        matches!(self.chip.target, Target::Sm(_)).then(|| vec![format!("-arch={}", self.architecture()), "-v".into()])
    }
}

#[derive(Clone, Debug)]
struct Tool {
    program: OsString,
    variable: &'static str,
}

impl Tool {
    fn new(variable: &'static str, default: &str) -> Self {
        Self { program: env::var_os(variable).unwrap_or_else(|| default.into()), variable }
    }

    /// Runs it, and gives all that it printed.
    fn run(&self, prepare: impl FnOnce(&mut Command) -> &mut Command) -> Result<String, CompileError> {
        let Self { program, variable } = self.clone();
        let output = match prepare(&mut Command::new(&program)).output() {
            Ok(output) => output,
            Err(cause) => return Err(CompileError::Missing { program, variable, cause }),
        };
        let log = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        if output.status.success() { Ok(log) } else { Err(CompileError::Failed { program, log }) }
    }

    fn version(&self, marker: &str) -> Result<String, CompileError> {
        let text = self.run(|command| command.arg("--version"))?;
        Ok(text.lines().find(|line| line.contains(marker)).unwrap_or(&text).trim().to_owned())
    }
}

/// The compilers.
#[derive(Clone, Debug)]
pub struct Toolchain {
    clang: Tool,
    ptxas: Tool,
}

impl Toolchain {
    /// `clang-22` and `ptxas` on the path, unless `STATIC_GEMM_CLANG` or `STATIC_GEMM_PTXAS` names another.
    pub fn from_env() -> Self {
        Self { clang: Tool::new("STATIC_GEMM_CLANG", "clang-22"), ptxas: Tool::new("STATIC_GEMM_PTXAS", "ptxas") }
    }

    /// The versions of the compilers that a target needs.
    pub fn describe(&self, target: Target) -> Result<String, CompileError> {
        if target.is_opencl() {
            return Ok("none: the driver compiles OpenCL C 1.2".into());
        }
        let clang = self.clang.version("version")?;
        Ok(if matches!(target, Target::Sm(_)) { format!("{clang}; {}", self.ptxas.version("release")?) } else { clang })
    }

    /// What turns an object of this chip's [`Chip::twin`] into its own: a function from the object to the offsets and
    /// bytes that differ. They are the chip's number in the header and its name in the metadata.
    pub fn retargeter(&self, chip: &'static Chip) -> Result<impl Fn(&[u8]) -> Patch + use<>, CompileError> {
        const ELF_FLAGS: usize = 48;
        let empty = self.compile(&Recipe { chip, source: "__attribute__((global)) void empty() {}".into() })?.object;
        let [from, to] = [chip.twin().unwrap_or(chip.target), chip.target].map(|target| format!("amdhsa--{target}"));
        Ok(move |object: &[u8]| {
            let names = (0..object.len()).filter(|&at| object[at..].starts_with(from.as_bytes()));
            let wanted = names
                .flat_map(|at| (at..).zip(to.bytes()))
                .chain((ELF_FLAGS..).zip(empty[ELF_FLAGS..][..4].iter().copied()));
            wanted.filter(|&(at, byte)| object.get(at) != Some(&byte)).map(|(at, byte)| (at as u32, byte)).collect()
        })
    }

    /// Assembles and links AMD assembly that names its target, and gives that target too. It may include files from
    /// `folder`.
    pub fn assemble(&self, source: &str, folder: &Path) -> Result<(Target, Vec<u8>), CompileError> {
        let directive = |name: &str| {
            source.lines().find_map(|line| line.trim_start().strip_prefix(name)?.split_whitespace().next())
        };
        // As in `"amdgcn-amd-amdhsa--gfx90a:xnack-"`.
        let processor =
            directive(".amdgcn_target").and_then(|triple| Some(triple.trim_matches('"').split_once("--")?.1));
        let target = processor.and_then(|processor| processor.split(':').next()?.parse().ok());
        let (processor, target) = processor.zip(target).ok_or(CompileError::NoTarget)?;
        let wave64 = (directive(".amdhsa_wavefront_size32") == Some("0")).then_some("-mwavefrontsize64");
        let scratch = tempfile::tempdir()?;
        fs::write(scratch.path().join("kernel.s"), source)?;
        let folder = std::path::absolute(Path::new(".").join(folder))?;
        self.clang.run(|command| {
            command
                .current_dir(&scratch)
                .args(["-target", "amdgcn-amd-amdhsa", "-mcode-object-version=4"])
                .args(wave64);
            command.arg(format!("-mcpu={processor}")).arg("-I").arg(folder).args(["kernel.s", "-o", "object"])
        })?;
        Ok((target, fs::read(scratch.path().join("object"))?))
    }

    /// Compiles a recipe. The same compilers give the same bytes each time.
    pub fn compile(&self, recipe: &Recipe) -> Result<Compiled, CompileError> {
        if recipe.chip.target.is_opencl() {
            let object = recipe.source.clone().into_bytes();
            return Ok(Compiled { object, registers: 0, scratch_bytes: 0, log: String::new() });
        }
        let folder = tempfile::tempdir()?;
        fs::write(folder.path().join("kernel"), &recipe.source)?;
        let run = |tool: &Tool, flags: Vec<String>, from: &str, to: &str| {
            tool.run(|command| command.current_dir(&folder).args(flags).args([from, "-o", to]))
        };
        let (log, registers, scratch) = match recipe.ptxas_flags() {
            Some(flags) => {
                run(&self.clang, recipe.clang_flags(), "kernel", "kernel.ptx")?;
                let log = run(&self.ptxas, flags, "kernel.ptx", "object")?;
                let scratch =
                    log.split_once(" bytes stack frame").and_then(|(text, _)| text.rsplit(' ').next()?.parse().ok());
                let registers = number_after(&log, "Used ");
                (log, registers, scratch)
            }
            None => {
                let log = run(&self.clang, recipe.clang_flags(), "kernel", "object")?;
                let registers = number_after(&log, " VGPRs: ").map(|v| v + number_after(&log, " AGPRs: ").unwrap_or(0));
                let scratch = number_after(&log, "ScratchSize [bytes/lane]: ");
                (log, registers, scratch)
            }
        };
        let Some((registers, scratch_bytes)) = registers.zip(scratch) else {
            let log = format!("it did not report the kernel's resources\n{log}");
            return Err(CompileError::Failed { program: self.clang.program.clone(), log });
        };
        let mut object = fs::read(folder.path().join("object"))?;
        if recipe.chip.matrix == MatrixUnit::Ampere {
            let ptx = fs::read_to_string(folder.path().join("kernel.ptx"))?;
            let lines =
                ptx.lines().map(|line| line.split("//").next().unwrap_or("").trim()).filter(|line| !line.is_empty());
            object.push(0);
            object.extend(lines.flat_map(|line| line.bytes().chain(*b"\n")));
        }
        Ok(Compiled { object, registers, scratch_bytes, log })
    }
}

fn number_after(text: &str, label: &str) -> Option<u32> {
    text.split_once(label)?.1.split_whitespace().next()?.parse().ok()
}
