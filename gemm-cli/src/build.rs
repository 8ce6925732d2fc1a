//! `static-gemm build`: compiles the kernels that logic names, and checks those compiled before.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use indicatif::ProgressBar;
use rayon::prelude::*;
use sha2::{Digest, Sha256};
use static_gemm_codegen::{Recipe, Toolchain};
use static_gemm_core::{Chip, KernelConfig, Target};
use static_gemm_logic::{Carrier, Filter, Manifest, ManifestEntry, Sources};

#[derive(clap::Args)]
pub struct Args {
    /// A logic file, or a folder of them
    #[arg(long, value_name = "PATH", required_unless_present = "assembly")]
    logic: Option<PathBuf>,
    /// Instead, assemble this AMD assembly file, or the .s files in this folder
    #[arg(long, value_name = "PATH", conflicts_with_all = ["logic", "prune", "retarget"])]
    assembly: Option<PathBuf>,
    /// Let the logic of one target serve another, as in gfx1030=gfx1031
    #[arg(long, value_name = "FROM=TO", value_delimiter = ',', value_parser = crate::select::retarget)]
    retarget: Vec<(Target, Target)>,
    /// The targets to build for [default: every GPU that the logic names]
    #[arg(long, value_delimiter = ',')]
    target: Vec<Target>,
    /// The folder of kernels. Those that are up to date are kept
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Also delete the targets' kernels that the logic does not name
    #[arg(long)]
    prune: bool,
    /// Write nothing, and fail if the folder is not what the logic and this generator give
    #[arg(long, value_name = "DEPTH", conflicts_with = "prune")]
    check: Option<Depth>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Depth {
    /// Compare the hashes of generated source, flags and objects. Needs no compiler
    Hashes,
    /// Also compile one kernel of each target again, and compare the bytes
    Sample,
    /// Also compile every kernel again
    All,
}

pub fn run(args: &Args) -> Result<()> {
    let path = args.logic.as_ref().or(args.assembly.as_ref()).context("give `--logic` or `--assembly`")?;
    if args.assembly.is_some() {
        return crate::assemble::run(path, &args.target, &args.out, args.check.is_some());
    }
    let filter = Filter { retarget: args.retarget.clone(), keep_parameters: true, ..Filter::default() };
    let sources = Sources::read(path, &filter)?;
    let named = sources.targets().into_iter().filter(|target| *target != Target::Cpu);
    let targets = if args.target.is_empty() { named.collect() } else { args.target.clone() };
    ensure!(!targets.is_empty(), "{} names no GPU target, and only those have kernels to build", path.display());
    for (at, &target) in targets.iter().enumerate() {
        let configs: Vec<_> = sources.configs(target).into_iter().collect();
        ensure!(!configs.is_empty(), "{} names no kernel for {target}", path.display());
        let mut folder = Folder::open(&args.out, target)?;
        // A twin's files are shared only if this run built them, so that they are known to be current.
        let twin = folder.chip.twin().filter(|twin| targets[..at].contains(twin));
        folder.twin = twin.map(|twin| Folder::open(&args.out, twin).map(Box::new)).transpose()?;
        let mut carrier = Carrier::new(folder.chip);
        for file in sources.tensile_files().iter().filter(|file| file.targets.contains(&target)) {
            carrier.losses(file).iter().for_each(|loss| eprintln!("note: {}: {loss}", file.name));
        }
        match args.check {
            Some(depth) => folder.check(&configs, depth)?,
            None => folder.build(&configs, args.prune)?,
        }
    }
    Ok(())
}

/// One target's compiled kernels.
pub struct Folder<'a> {
    root: &'a Path,
    chip: &'static Chip,
    manifest: Manifest,
    toolchain: Toolchain,
    /// The folder whose objects serve this chip too, with a few bytes changed.
    twin: Option<Box<Self>>,
}

impl<'a> Folder<'a> {
    pub fn open(root: &'a Path, target: Target) -> Result<Self> {
        let Some(chip) = target.chip() else {
            let known: Vec<_> = Chip::ALL.iter().map(|chip| chip.target.to_string()).collect();
            bail!("the generator has no description of {target}; it knows {}", known.join(", "));
        };
        let manifest = Manifest::read(root, target)?.unwrap_or_else(|| Manifest::new(""));
        Ok(Self { root, chip, manifest, toolchain: Toolchain::from_env(), twin: None })
    }

    /// Compiles what is missing or stale. Kernels that compile are kept even if others fail.
    pub fn build(mut self, configs: &[KernelConfig], prune: bool) -> Result<()> {
        let target = self.chip.target;
        let toolchain = self.toolchain.describe(target)?;
        let progress = ProgressBar::new(configs.len() as u64);
        let retarget = self.twin.as_ref().map(|_| self.toolchain.retargeter(self.chip)).transpose()?;
        let renew = |config: &KernelConfig| {
            let recipe = Recipe::new(config, self.chip)?;
            let current = toolchain == self.manifest.toolchain && self.verify(config, &recipe).is_ok();
            if current {
                return Ok(None);
            }
            let shared = retarget.as_ref().and_then(|retarget| self.share(config, &recipe, retarget));
            shared.map_or_else(|| self.compile(config, &recipe), Ok).map(Some)
        };
        let results: Vec<Result<_>> = configs.par_iter().map(renew).inspect(|_| progress.inc(1)).collect();
        progress.finish_and_clear();

        fs::create_dir_all(self.root.join(target.to_string()))
            .with_context(|| format!("cannot write to {}", self.root.display()))?;
        let (mut compiled, mut failures) = (0, Vec::new());
        for (config, result) in configs.iter().zip(results) {
            match result {
                Ok(Some((entry, object))) => {
                    let path = Manifest::object_path(self.root, target, &config.to_string());
                    let written = match entry.same_as {
                        None => fs::write(&path, miniz_oxide::deflate::compress_to_vec(&object, 10)),
                        Some(_) if path.exists() => fs::remove_file(&path),
                        Some(_) => Ok(()),
                    };
                    written.with_context(|| format!("cannot write {}", path.display()))?;
                    self.manifest.kernels.insert(config.to_string(), entry);
                    compiled += 1;
                }
                Ok(None) => {}
                Err(error) => failures.push(format!("{target} {config}: {error:#}")),
            }
        }
        for symbol in if prune { self.unnamed(configs) } else { Vec::new() } {
            if self.manifest.kernels.remove(&symbol).is_some_and(|entry| entry.same_as.is_none()) {
                fs::remove_file(Manifest::object_path(self.root, target, &symbol))?;
            }
        }
        self.manifest.toolchain = toolchain;
        self.manifest.write(self.root, target).context("cannot write the manifest")?;
        ensure!(failures.is_empty(), "{}", failures.join("\n"));
        eprintln!("{target}: {} kernels, {compiled} compiled", configs.len());
        Ok(())
    }

    fn check(&self, configs: &[KernelConfig], depth: Depth) -> Result<()> {
        let target = self.chip.target;
        if depth != Depth::Hashes {
            let (built_by, here) = (&self.manifest.toolchain, self.toolchain.describe(target)?);
            ensure!(*built_by == here, "{target} was built by `{built_by}`, so `{here}` cannot repeat its bytes");
        }
        let check = |(index, config): (usize, &KernelConfig)| {
            let recipe = Recipe::new(config, self.chip)?;
            let (entry, _) = self.verify(config, &recipe)?;
            if depth == Depth::All
                || depth == Depth::Sample && index == self.chip.target.code() as usize % configs.len()
            {
                ensure!(
                    self.compile(config, &recipe)?.0.object == entry.object,
                    "compiling it again gives other bytes"
                );
            }
            Ok(())
        };
        let faults =
            configs.par_iter().enumerate().filter_map(|job| Some(format!("{}: {:#}", job.1, check(job).err()?)));
        let mut faults: Vec<_> = faults.collect();
        faults.extend(self.unnamed(configs).iter().map(|symbol| format!("{symbol}: no logic names it")));
        ensure!(faults.is_empty(), "{target} is stale; run `static-gemm build --prune`\n{}", faults.join("\n"));
        println!("{target}: {} kernels are up to date", configs.len());
        Ok(())
    }

    /// The manifest's entry and the stored object, if they agree and are for this recipe.
    fn verify(&self, config: &KernelConfig, recipe: &Recipe) -> Result<(&ManifestEntry, Vec<u8>)> {
        let symbol = config.to_string();
        let entry = self.manifest.kernels.get(&symbol).context("it has not been built")?;
        ensure!(entry.recipe == recipe.hash(), "the generator now writes other source or flags");
        let deflated = fs::read(entry.stored(self.root, self.chip.target, &symbol)?.path)?;
        let inflated = miniz_oxide::inflate::decompress_to_vec_with_limit(&deflated, entry.bytes as usize);
        let mut object = inflated.ok().context("its file is damaged")?;
        for &(offset, byte) in &entry.patch {
            *object.get_mut(offset as usize).context("its patch is damaged")? = byte;
        }
        ensure!(entry.object == hash(&object), "its file is not the one in the manifest");
        Ok((entry, object))
    }

    /// The twin's object as this chip's, if the twin has one from the same source.
    fn share(
        &self,
        config: &KernelConfig,
        recipe: &Recipe,
        retarget: impl Fn(&[u8]) -> Vec<(u32, u8)>,
    ) -> Option<(ManifestEntry, Vec<u8>)> {
        let twin = self.twin.as_ref()?;
        let theirs = Recipe::new(config, twin.chip).ok().filter(|theirs| theirs.source() == recipe.source())?;
        let (entry, mut object) = twin.verify(config, &theirs).ok()?;
        let patch = retarget(&object);
        patch.iter().for_each(|&(offset, byte)| object[offset as usize] = byte);
        let (recipe, same_as) = (recipe.hash(), Some(twin.chip.target));
        Some((ManifestEntry { recipe, object: hash(&object), same_as, patch, ..entry.clone() }, object))
    }

    fn compile(&self, config: &KernelConfig, recipe: &Recipe) -> Result<(ManifestEntry, Vec<u8>)> {
        let compiled = self.toolchain.compile(recipe)?;
        for fault in compiled.faults() {
            eprintln!("warning: {} {config} will be slow: {fault}", self.chip.target);
        }
        let entry = ManifestEntry {
            recipe: recipe.hash(),
            object: hash(&compiled.object),
            bytes: compiled.object.len().try_into()?,
            registers: compiled.registers,
            shared_bytes: config.block(self.chip)?.shared_bytes,
            ..ManifestEntry::default()
        };
        Ok((entry, compiled.object))
    }

    fn unnamed(&self, configs: &[KernelConfig]) -> Vec<String> {
        let named: Vec<_> = configs.iter().map(KernelConfig::to_string).collect();
        self.manifest.kernels.keys().filter(|symbol| !named.contains(symbol)).cloned().collect()
    }
}

fn hash(object: &[u8]) -> String {
    format!("{:x}", Sha256::digest(object))
}
