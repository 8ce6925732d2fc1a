//! From timings to a logic file, merged with the one that is there.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use static_gemm::{KernelConfig, Target};
use static_gemm_logic::{Document, Manifest, SizeEntry, Source, Transposes};

use super::catalog::{Catalog, Known, Origin};
use super::fit::{self, Observed};
use super::journal::{Entry, Journal, Role};
use crate::measure::Machine;

/// A searched kernel makes the program larger, so it must beat the others by this factor on some shape.
const WORTH_A_KERNEL: f64 = 1.03;

/// The start of the names of a device's files, such as `sm90-nvidia-h100-80gb-hbm3-132`.
pub fn stem(machine: &Machine) -> String {
    let name =
        format!("{} {:.80} {}", machine.kernel_target(), machine.name, machine.compute_units).to_ascii_lowercase();
    name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
}

/// One device's part of the folder that `--out` names.
pub struct Output {
    folder: PathBuf,
    path: PathBuf,
    pub existing: Document,
}

pub struct Written {
    pub path: PathBuf,
    /// The folder of new kernels, if the logic needs it.
    pub kernels: Option<PathBuf>,
    /// The model's typical error before and after the fit, as a factor.
    pub errors: [f64; 2],
}

impl Output {
    /// Reads the file that is there now, so that one that cannot be merged is refused before any work.
    pub fn open(folder: &Path, machine: &Machine, any_device: bool) -> Result<Self> {
        let mut existing = Document::new(machine.kernel_target(), Source::Measured);
        if !any_device {
            existing.device = Some(machine.name.clone()).filter(|name| !name.is_empty());
            existing.compute_units = Some(machine.compute_units);
        }
        let stem = if any_device { format!("{}-measured", machine.kernel_target()) } else { stem(machine) };
        let path = folder.join(stem + ".yaml");
        if path.try_exists()? {
            let found = Document::read(&path)
                .with_context(|| format!("cannot merge with {}: mend it or move it away", path.display()))?;
            let scope =
                |document: &Document| (document.targets.clone(), document.device.clone(), document.compute_units);
            ensure!(
                scope(&found) == scope(&existing),
                "{} is for other devices than its name says: rename it",
                path.display()
            );
            existing = Document { source: Source::Measured, ..found };
        }
        existing.measured_on = Some(machine.to_string());
        Ok(Self { folder: folder.to_owned(), path, existing })
    }

    pub fn kernels(&self) -> PathBuf {
        self.folder.join("kernels")
    }

    /// Where a search compiles to.
    pub fn candidates(&self) -> PathBuf {
        self.folder.join(".candidates")
    }

    pub fn write(&self, catalog: &Catalog, journal: &Journal, fit_deadline: Instant) -> Result<Written> {
        let (machine, kept) = (journal.machine(), worth_keeping(catalog, journal));
        let mut document =
            Document { kernels: kept.iter().map(|known| known.entry.clone()).collect(), ..self.existing.clone() };
        let places: HashMap<_, _> = kept.iter().enumerate().map(|(at, known)| (&*known.symbol, at)).collect();
        let observe = |entry: &Entry| {
            let problem = entry.shape.problem();
            let known = entry.times().filter_map(|(symbol, split_k, us)| Some((*places.get(symbol)?, split_k, us)));
            let runs =
                known.filter(|&(at, split_k, _)| kept[at].entry.config.accepts(&problem, split_k).is_ok()).collect();
            Observed { problem, runs }
        };
        let with_role = |last| journal.entries().filter(|entry| entry.role <= last).map(observe).collect::<Vec<_>>();

        let rates = document.machine.insert(catalog.machine);
        let errors =
            fit::fit(&mut document.kernels, rates, machine.compute_units, &with_role(Role::Fitted), fit_deadline);
        document.sizes = merged_sizes(&document, &with_role(Role::Tuned));

        let new: Vec<_> = kept
            .iter()
            .copied()
            .filter(|known| known.folder.is_some() && machine.kernel_target() != Target::Cpu)
            .collect();
        self.adopt(new.iter().copied(), machine.kernel_target()).context("cannot copy the new kernels")?;
        Document::parse(&self.path, document.to_yaml().as_bytes())
            .context("the new logic is not valid, so the old was kept")?;
        document.write(&self.path).with_context(|| format!("cannot write {}", self.path.display()))?;
        Ok(Written { path: self.path.clone(), kernels: (!new.is_empty()).then(|| self.kernels()), errors })
    }

    /// Copies the objects of searched kernels to where `include_library!` will look.
    fn adopt<'a>(&self, kernels: impl Iterator<Item = &'a Known>, target: Target) -> Result<()> {
        let (from, to) = (self.candidates(), self.kernels());
        let configs = kernels.filter(|known| known.folder.as_ref() == Some(&from)).map(|known| known.entry.config);
        let symbols: BTreeSet<_> =
            configs.flat_map(|config| config.helpers().chain([config])).map(|config| config.to_string()).collect();
        let Some(candidates) = Manifest::read(&from, target)?.filter(|_| !symbols.is_empty()) else { return Ok(()) };
        let mut manifest = Manifest::read(&to, target)?.unwrap_or_else(|| Manifest::new(&candidates.toolchain));
        std::fs::create_dir_all(to.join(target.to_string()))?;
        for (symbol, entry) in candidates.kernels.into_iter().filter(|(symbol, _)| symbols.contains(symbol)) {
            std::fs::copy(Manifest::object_path(&from, target, &symbol), Manifest::object_path(&to, target, &symbol))?;
            manifest.kernels.insert(symbol, entry);
        }
        Ok(manifest.write(&to, target)?)
    }
}

/// The kernels of the file, the embedded ones of each type that was timed, and the searched ones that win somewhere.
pub fn worth_keeping<'a>(catalog: &'a Catalog, journal: &Journal) -> Vec<&'a Known> {
    let sound = || catalog.kernels.iter().filter(|known| !journal.is_broken(known));
    let by_symbol: HashMap<_, _> = sound().map(|known| (&*known.symbol, known)).collect();
    let winner = |entry: &Entry| {
        let times = entry.times().filter_map(|(symbol, _, us)| Some((*by_symbol.get(symbol)?, us)));
        let handicapped =
            times.map(|(known, us)| (known, if known.origin == Origin::Searched { us * WORTH_A_KERNEL } else { us }));
        handicapped.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(known, _)| known.entry.config)
    };
    let winners: BTreeSet<KernelConfig> =
        journal.entries().filter(|entry| entry.role == Role::Tuned).filter_map(winner).collect();
    let types: BTreeSet<_> = journal.entries().map(|entry| entry.shape.input).collect();
    let is_kept = |known: &&Known| match known.origin {
        Origin::Kept => true,
        Origin::Embedded => types.contains(&known.entry.config.input),
        Origin::Searched => known.build != 0 && winners.contains(&known.entry.config),
    };
    sound().filter(is_kept).collect()
}

/// The document's sizes whose kernels remain, with a new one for each size that was tuned.
fn merged_sizes(document: &Document, tuned: &[Observed]) -> Vec<SizeEntry> {
    let positions = document.kernel_positions();
    let key = |size: &SizeEntry| {
        Some((
            document.kernels[*positions.get(&*size.kernel)?].config.input,
            size.op,
            size.size,
            size.batch,
            size.precision,
        ))
    };
    let mut sizes: BTreeMap<_, _> = document.sizes.iter().filter_map(|size| Some((key(size)?, size.clone()))).collect();

    // Shapes that differ only in leading dimensions or epilogue share a size, which takes the run that suits them all.
    let mut totals = BTreeMap::<_, BTreeMap<_, (usize, f64)>>::new();
    for Observed { problem, runs } in tuned {
        let size = [problem.m, problem.n, problem.k].map(|size| size as u32);
        let totals = totals
            .entry((
                problem.input,
                Transposes::of(problem.op_a, problem.op_b),
                size,
                problem.batch as u32,
                problem.precision,
            ))
            .or_default();
        for &(kernel, split_k, us) in runs {
            let total = totals.entry((kernel, split_k)).or_default();
            *total = (total.0 + 1, total.1 + us);
        }
    }
    for (key @ (input, op, size, batch, precision), totals) in totals {
        let mut totals: Vec<_> = totals.into_iter().collect();
        totals.sort_by(|(_, a), (_, b)| b.0.cmp(&a.0).then(a.1.total_cmp(&b.1)));
        let best = totals.into_iter().find_map(|((kernel, split_k), (count, us))| {
            let (kernel, us) = (&document.kernels[kernel], Some((us / count as f64 * 1e3).round() / 1e3));
            let entry = SizeEntry { kernel: kernel.name.clone(), op, size, batch, precision, split_k, us };
            kernel.config.accepts(&entry.problem(input), split_k).is_ok().then_some(entry)
        });
        sizes.extend(best.map(|best| (key, best)));
    }
    sizes.into_values().collect()
}
