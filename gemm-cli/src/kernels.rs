//! `static-gemm kernels`: lists the embedded kernels, and writes out their code.

use std::fs;
use std::io::{Write, stdout};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use static_gemm::{Kernel, Library, Target};

#[derive(clap::Args)]
pub struct Args {
    /// Such as cpu, gfx1030 or sm90
    #[arg(long)]
    target: Target,
    /// Write each code object, and the source that it was compiled from, into this folder
    #[arg(long, value_name = "DIR")]
    extract: Option<PathBuf>,
    /// Print CSV
    #[arg(long)]
    csv: bool,
}

pub fn run(&Args { target, ref extract, csv }: &Args) -> Result<()> {
    let mut kernels: Vec<_> = Library::builtin().kernels(target).collect();
    ensure!(!kernels.is_empty(), "no kernels are embedded for {target}");
    for helper in kernels.clone().iter().flat_map(|kernel| kernel.helpers()) {
        if !kernels.contains(helper) {
            kernels.push(helper);
        }
    }
    if let Some(folder) = extract {
        fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
        kernels.iter().try_for_each(|kernel| write_out(kernel, folder))?;
    }

    let header = ["name", "symbol", "threads", "registers", "shared_bytes", "object_bytes"].map(String::from);
    let rows: Vec<_> = [header].into_iter().chain(kernels.iter().map(|kernel| row(kernel))).collect();
    if csv {
        let mut writer = csv::Writer::from_writer(stdout());
        rows.iter().try_for_each(|row| writer.write_record(row))?;
        return Ok(writer.flush()?);
    }
    let [name_width, symbol_width] = [0, 1].map(|column| rows.iter().map(|row| row[column].len()).max().unwrap_or(0));
    for [name, symbol, threads, registers, shared, object] in rows {
        writeln!(
            stdout(),
            "{name:name_width$}  {symbol:symbol_width$} {threads:>8} {registers:>10} {shared:>13} {object:>13}"
        )?;
    }
    Ok(())
}

fn row(kernel: &Kernel) -> [String; 6] {
    let threads = kernel.target().chip().and_then(|chip| kernel.config().block(chip).ok()).map(|block| block.threads);
    let used = kernel.resources();
    let figures = [threads, used.map(|r| r.registers), used.map(|r| r.shared_bytes), used.map(|r| r.object_bytes)];
    let [threads, registers, shared, object] = figures.map(|figure| figure.map(|n| n.to_string()).unwrap_or_default());
    [kernel.name().into(), kernel.config().to_string(), threads, registers, shared, object]
}

fn write_out(kernel: &'static Kernel, folder: &Path) -> Result<()> {
    let chip = kernel.target().chip().context("the CPU's kernels are ordinary Rust, and have no code objects")?;
    let (object, source) = (kernel.object()?, static_gemm_codegen::source(kernel.config(), chip)?.into_bytes());
    let files = match chip.target {
        Target::Gfx(_) => vec![("co", object), ("hip", source)],
        Target::Sm(_) => vec![("cubin", object), ("cu", source)],
        _ => vec![("cl", object)],
    };
    for (extension, bytes) in files {
        let path = folder.join(format!("{}.{extension}", kernel.config()));
        fs::write(&path, bytes).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}
