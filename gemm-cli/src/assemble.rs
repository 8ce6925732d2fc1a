//! `static-gemm build --assembly`: turns AMD assembly, such as Tensile writes, into code objects.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use static_gemm_codegen::Toolchain;
use static_gemm_core::Target;

/// Assembles a file, or every `.s` file under a folder, to `out/<target>/<name>.co`. With `check`, compares instead.
pub fn run(path: &Path, targets: &[Target], out: &Path, check: bool) -> Result<()> {
    let (files, toolchain) = (static_gemm_logic::find_all(path, &["s"])?, Toolchain::from_env());
    ensure!(!files.is_empty(), "{} holds no .s file", path.display());
    let assemble = |name: &str, file: &Path| {
        let bytes = fs::read(file)?;
        let (source, ..) = encoding_rs::UTF_8.decode(&bytes);
        let (target, object) = toolchain.assemble(&source, file.parent().unwrap_or(file))?;
        ensure!(targets.is_empty() || targets.contains(&target), "it is for {target}, which `--target` leaves out");
        let to = out.join(target.to_string()).join(name).with_extension("co");
        if check {
            ensure!(fs::read(&to).is_ok_and(|stored| stored == object), "{} is stale; build it again", to.display());
            return Ok(());
        }
        fs::create_dir_all(to.parent().unwrap_or(out))
            .and_then(|()| fs::write(&to, object))
            .with_context(|| format!("cannot write {}", to.display()))
    };
    let failures = files
        .par_iter()
        .filter_map(|(name, file)| Some(format!("{}: {:#}", file.display(), assemble(name, file).err()?)));
    let failures: Vec<_> = failures.collect();
    ensure!(failures.is_empty(), "{}", failures.join("\n"));
    println!("{} assembly files {}", files.len(), if check { "are up to date" } else { "assembled" });
    Ok(())
}
